import { flag, integer, option, type ValuesOf } from '../toolkit.ts';

export const OPTIONS = {
  'floaters-always-snap': option('ruling', true, flag('Floaters may snap fire on any order, not only First Fire')),
  'charge-doubles': option('ruling', false, flag('Charge doubles a Thruster’s move')),
  'charge-shoots': option('ruling', false, flag('A Thruster on Charge may fire during its move')),
  'shokk-landed-thrusters': option('ruling', false, flag('A Shokk Attack Gun may target a landed Thruster')),
  'barrages-hit-flyers': option('house', false, flag('Barrages can hit flyers in the air')),
  'thrusters-hold-objectives': option('house', false, flag('A flying Thruster can take an objective')),
  'free-ground-moves': option('house', false, flag('On the bot’s table, ground units move any distance, on any order')),
  'six-always-hits': option('house', false, flag('A 6 hits when 7+ is needed, with no second roll')),
  'passenger-save': option(
    'house',
    4,
    integer('What a stand needs to get out of a transport lost on the ground', 1, 7),
  ),
  'soft-cover': option('house', 1, integer('The penalty to hit a unit in soft cover', 0, 3)),
  'hard-cover': option('house', 2, integer('The penalty to hit a unit in hard cover', 0, 3)),
  'fire-arc': option('house', 180, integer('The forward arc, in degrees, of all but troops', 10, 360)),
  'contact-range': option('house', 3, integer('How near, in cm, two units are in base contact', 1, 20)),
  'combat-dice': option('house', 2, integer('The dice that each model rolls in close combat', 1, 4)),
  'break-percent': option('house', 50, integer('The share of its models that a unit loses to break', 1, 100)),
  'gas-bag-up-to': option('house', 3, integer('The highest roll on the airship table that does nothing', 0, 6)),
  'gondola-up-to': option('house', 5, integer('The highest roll on the airship table that allows a save', 0, 6)),
  'wreck-dice': option('house', 3, integer('The dice, in cm, that a falling airship drifts', 1, 6)),
  'wreck-size': option('house', 6, integer('How many cm across an airship’s wreck is', 0, 30)),
  'shokk-stray': option('house', 5, integer('How near, in cm, a stray Shokk attack must land to a model', 0, 30)),
  'special-hit': option('house', 4, integer('What a special attack needs to hit, unless typed', 1, 6)),
  'special-range': option('house', 50, integer('A special attack’s range in cm, unless typed', 1, 300)),
  'chaos-cards': option('house', 2, integer('The Chaos Cards that a new Warp Palace holds', 0, 20)),
  'objective-range': option('house', 15, integer('How near, in cm, a unit must be to take an objective', 1, 100)),
  'objective-points': option('house', 5, integer('Victory points for each objective held', 0, 100)),
  replacements: option('house', 1, integer('The lost models that a unit gets back between campaign games', 0, 20)),
  'points-to-win': option('house', 35, integer('Victory points that win at the end of a turn', 1, 1000)),
};

export type Options = ValuesOf<typeof OPTIONS>;
