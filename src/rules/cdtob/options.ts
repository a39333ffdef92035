import { decimal, flag, integer, type Option, oneOf, option, type ValuesOf } from '../toolkit.ts';

const result = (least: number, what: string): Option<number> =>
  option('house', least, integer(`Lowest hit result at which ${what}`, 1, 20));
const cover = (penalty: number, what: string): Option<number> =>
  option('house', penalty, integer(`Taken off the hit number against personnel in ${what}`, 0, 10));
const request = (face: number, what: string): Option<number> => option('house', face, integer(what, 0, 10));
const sight = (inches: number, what: string): Option<number> =>
  option('house', inches, integer(`Spotting distance in inches: ${what}`, 0, 200));

export const OPTIONS = {
  penetration: option('author', 'cd', oneOf('The penetration column: CD, or Bob’s own ratings', ['cd', 'bob'])),
  'divert-under-patrol': option('ruling', true, flag('The alternative point may lie under the defender’s own patrol')),
  'flak-spends-fire': option('ruling', false, flag('A gun that fires flak loses its ground fire that turn')),
  'strict-saves': option('ruling', false, flag('Armoured aircraft save against triple and quad machine guns too')),
  'natural-rolls': option('ruling', false, flag('A 1 always hits and a 10 always misses')),
  'bu-181-penetration': option('house', 11, integer('The Bü-181’s CD penetration, which the author left blank', 0, 30)),

  'result-1-harmless': option('house', true, flag('A natural 1 for a hit result does nothing')),
  'result-10-eliminates': option('house', true, flag('A natural 10 for a hit result eliminates')),
  'green-forced-back': result(2, 'Green troops and soft vehicles are forced back'),
  'green-eliminated': result(6, 'Green troops and soft vehicles are eliminated'),
  'trained-forced-back': result(3, 'Trained troops are forced back'),
  'trained-eliminated': result(7, 'Trained troops are eliminated'),
  'regular-forced-back': result(4, 'Regular troops are forced back'),
  'regular-eliminated': result(7, 'Regular troops are eliminated'),
  'experienced-forced-back': result(5, 'Experienced troops are forced back'),
  'experienced-eliminated': result(8, 'Experienced troops are eliminated'),
  'veteran-forced-back': result(6, 'Veteran troops are forced back'),
  'veteran-eliminated': result(8, 'Veteran troops are eliminated'),
  'elite-forced-back': result(7, 'Elite troops are forced back'),
  'elite-eliminated': result(9, 'Elite troops are eliminated'),
  'medium-cover': cover(2, 'medium cover'),
  'hard-cover': cover(3, 'hard cover'),
  'fortified-cover': cover(5, 'fortifications'),
  'weak-afv-bonus': option('house', 1, integer('Added to HE’s hit number against a weak AFV', 0, 10)),

  'organic-answers': request(5, 'An organic battery answers on this or less'),
  'supporting-answers': request(3, 'A supporting battery answers on this or less'),
  'dedicated-answers': request(5, 'A dedicated battery answers on this or less'),
  'caller-skill': request(1, 'Added for a Veteran or Elite caller, and taken off for Green or Trained'),
  'caller-suppressed': request(2, 'Taken off for a suppressed caller'),
  'smoke-reach': option('house', 1, decimal('Inches from smoke within which a target point is marked', 0, 12)),
  'barrage-square': option(
    'house',
    2,
    decimal('The side of the square that a spotter’s barrage hits, in inches', 0, 12),
  ),

  'cover-edge': option('house', 1, decimal('How deep the edge of cover is, in inches', 0, 12)),
  'forced-back': option('house', 6, decimal('Inches that a stand is forced back', 0, 36)),
  'fall-back-margin': option('house', 3, integer('Failing morale by this much forces a company back', 1, 20)),
  'rout-margin': option('house', 5, integer('Failing morale by this much routs a company', 1, 20)),
  'spot-personnel-concealed': sight(3, 'concealed personnel'),
  'spot-personnel-still': sight(12, 'personnel still in the open'),
  'spot-personnel-firing': sight(24, 'personnel firing from concealment'),
  'spot-personnel-exposed': sight(36, 'personnel moving or firing in the open'),
  'spot-vehicle-concealed': sight(12, 'a concealed vehicle'),
  'spot-vehicle-still': sight(24, 'a vehicle still in the open'),
  'spot-vehicle-firing': sight(36, 'a vehicle firing from concealment'),
  'spot-vehicle-exposed': sight(60, 'a vehicle moving or firing in the open'),

  'objective-reach': option('house', 3, decimal('Inches within which a stand holds an objective', 0, 24)),
  'objective-points': option('house', 3, integer('Points for an objective held at the end', 0, 100)),
  'stand-points': option('house', 1, integer('Points for each stand that the enemy loses', 0, 100)),
  'aircraft-points': option('house', 2, integer('Points for each aircraft that the enemy loses', 0, 100)),
  'ground-fire': option('house', false, flag('On the bot’s table, move freely and enter your own ground fire')),
};

export type Options = ValuesOf<typeof OPTIONS>;
