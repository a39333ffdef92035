import { flag, integer, type Option, oneOf, option, type ValuesOf } from '../toolkit.ts';

const house = (value: number, description: string, least: number, most: number): Option<number> =>
  option('house', value, integer(description, least, most));
const points = (value: number, description: string): Option<number> => house(value, description, -50, 50);

export const OPTIONS = {
  'ju88-top-speed': option('ruling', 13, integer('A JU88’s top speed: the rules give both 13 and 12', 12, 13)),
  'lancaster-fuel': option('ruling', 215, integer('Fuel in a Lancaster at the start', 20, 999)),
  'flak-cap': option('ruling', 0, integer('The most cards from one battery, such as 3; 0 for no limit', 0, 12)),
  'photo-dodge': option('ruling', 'forbidden', oneOf('A dodge before the photograph', ['forbidden', 'forfeits'])),
  'orders-at-once': option('table', false, flag('All give their orders at once, and they are played in chit order')),
  'umpire-look': option('table', false, flag('The umpire sees each card before it is dealt, and may change it')),
  'look-seconds': option('table', 120, integer('Seconds before such a card is dealt as drawn', 10, 86_400)),
  'lancaster-crew': house(2334455, 'The seven ratings of a Lancaster’s crew, as digits', 1111111, 9999999),
  'ju88-crew': house(234, 'The three ratings of a JU88’s crew, as digits', 111, 999),
  'stall-drop': house(2, 'Levels lost in each move of an uncontrolled dive', 1, 13),
  'glide-drop': house(2, 'Levels lost in each move without fuel', 1, 11),
  'lancaster-structure': house(4, 'Structure cards that destroy a Lancaster', 1, 20),
  'ju88-structure': house(3, 'Structure cards that destroy a JU88', 1, 20),
  'lancaster-engines': house(3, 'Lost engines that destroy a Lancaster', 1, 4),
  'ju88-engines': house(2, 'Lost engines that destroy a JU88', 1, 2),
  'engine-penalty': house(2, 'Top speed and ceiling lost with each engine', 0, 5),
  'undercarriage-penalty': house(1, 'Taken from the pilot’s ability to land on a damaged undercarriage', 0, 5),
  'cloud-flak': house(1, 'Taken from each flak roll in cloud', 0, 6),
  'cloud-flick': house(2, 'Added to the flick of the bombs in cloud', 0, 6),
  'bomb-divisor': house(12, 'A stick misses by D6 × flick ÷ this; higher is more accurate', 6, 60),
  'points-factory': points(3, 'Points for a stick on a factory'),
  'points-rail-yard': points(2, 'Points for a stick on a rail yard'),
  'points-housing': points(0, 'Points for a stick on housing'),
  'points-church': points(-3, 'Points for a stick on a church'),
  'points-hospital': points(-3, 'Points for a stick on a hospital'),
  'points-photograph': points(2, 'Points for the photograph'),
  'points-return': points(5, 'Points for getting home after bombing'),
  'points-lancaster': points(5, 'Points for shooting down a rival’s Lancaster'),
  'points-ju88': points(3, 'Points for shooting down a JU88'),
  'tour-length': house(30, 'Operations in a crew’s tour, in a campaign', 1, 100),
};

export type Options = ValuesOf<typeof OPTIONS>;
