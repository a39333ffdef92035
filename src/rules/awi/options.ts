import { decimal, flag, integer, oneOf } from '../../engine/contract/inputs.ts';
import { option, type ValuesOf } from '../../engine/contract/options.ts';

export const OPTIONS = {
  'die-per-two': option('author', false, flag('A unit loses a die for every two DP, not for every one')),
  gentle: option('ruling', false, flag('Sixes are ignored until a unit has gentle-until DP')),
  'gentle-until': option('ruling', 3, integer('The DP at which sixes start to count in a gentle game', 1, 6)),
  retire: option(
    'ruling',
    'when-pressed',
    oneOf('When more sixes than passes retires a unit. Pressed: it has DP or an enemy close', [
      'when-pressed',
      'always',
      'never',
    ]),
  ),
  'roll-ahead': option('ruling', false, flag('A side rolls for all its units first, then spends in any order')),
  close: option('house', 12, decimal('Inches within which an enemy is close', 0, 48)),
  'blocked-dp': option('house', 1, integer('DP for a unit that has no room to retire', 0, 6)),
  'foot-move': option('house', 6, decimal('Inches that foot move in one action', 1, 24)),
  'horse-move': option('house', 10, decimal('Inches that horse move in one action', 1, 24)),
  'guns-move': option('house', 4, decimal('Inches that guns move in one action', 1, 24)),
  'leader-move': option('house', 18, decimal('Inches that a leader may ride to join a unit', 1, 96)),
  'rough-cost': option('house', 2, decimal('Inches of a move that each inch of rough ground costs', 1, 4)),
  'musket-range': option('house', 8, decimal('Inches that foot and horse shoot', 1, 48)),
  'gun-range': option('house', 24, decimal('Inches that guns shoot', 1, 96)),
  arc: option('house', 45, integer('Degrees each side of ahead that are a unit’s front', 10, 180)),
  'volley-dice': option('house', 2, integer('Dice in a volley', 1, 12)),
  'figures-per-die': option(
    'house',
    0,
    integer('Figures to each die of a volley; 0 for size to have no effect', 0, 30),
  ),
  'hit-on': option('house', 5, integer('The least face that gives a DP in the open', 2, 6)),
  'cover-hit-on': option('house', 6, integer('The least face that gives a DP in cover', 2, 6)),
  'defensive-volley': option('house', true, flag('A unit charged from its front shoots first, once a turn')),
  'charge-bonus': option('house', 1, integer('Added in melee for charging', 0, 6)),
  'flank-bonus': option('house', 2, integer('Added in melee for attacking a flank or the rear', 0, 6)),
  'disorder-penalty': option('house', 1, integer('Taken off in melee for disorder', 0, 6)),
  'dp-per-penalty': option('house', 2, integer('The DP that take 1 off in melee', 1, 6)),
  'loser-dp': option('house', 2, integer('DP for losing a melee', 0, 6)),
  'tie-dp': option('house', 1, integer('DP to each side for a drawn melee', 0, 6)),
  'break-at': option('house', 50, integer('The percentage of its units whose loss beats a side', 1, 100)),
  'objective-points': option('house', 3, integer('Points for each objective held at the end', 0, 20)),
  'unit-points': option('house', 1, integer('Points for each enemy unit destroyed', 0, 20)),
  'objective-range': option('house', 4, decimal('Inches within which a unit holds an objective', 1, 24)),
  'pbi-steps': option('house', 4, integer('A PBI platoon loses a die for each 1/this of its bases lost', 1, 6)),
  'dba-losses-per-die': option('house', 1, integer('Elements that a DBA army loses for each die lost', 1, 12)),
  'dba-least-quality': option('house', 2, integer('The lowest quality of a DBA group', 1, 5)),
  'dba-most-quality': option('house', 4, integer('The highest quality of a DBA group', 1, 5)),
};

export type AwiOptions = ValuesOf<typeof OPTIONS>;
