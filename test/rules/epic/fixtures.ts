import { waveThrough } from '../../../src/engine/orders/own-table.ts';
import { epic } from '../../../src/rules/epic/index.ts';
import { Sandbox } from '../../support/sandbox.ts';

/** A scenario file with Blue in the west and Red in the east. */
export const scenarioFile = (units, more = {}) => ({
  rules: 'epic',
  title: 'Trial',
  summary: 'A trial.',
  turns: 3,
  sides: [
    { name: 'Blue', edge: 'west' },
    { name: 'Red', edge: 'east' },
  ],
  units: units.map(([seat, name, profile, at, rest]) => ({ seat, name, profile, at, ...rest })),
  ...more,
  table: { width: 200, depth: 100, unit: 'cm', ...more.table },
});

export const menagerie = epic.map.schema.parse(
  scenarioFile(
    [
      ['Blue', 'Lift', 'Dropship', undefined, { models: 2 }],
      ['Blue', 'Foot', 'Infantry', undefined, { aboard: 'Lift' }],
      ['Blue', 'Jump', 'Jump troops', undefined, { aboard: 'Lift' }],
      ['Blue', 'Blimp', 'Airship', '60,50', { elevation: 'low' }],
      ['Blue', 'Gunners', 'Warp gunners', '20,20'],
      ['Blue', 'Seer', 'Seer', '90,60'],
      ['Blue', 'Guns', 'Field guns', '30,90'],
      ['Red', 'Palace', 'Sky palace', '120,50'],
      ['Red', 'Towers', 'Sky tower', '110,30', { elevation: 'ground' }],
      ['Red', 'Giant', 'Titan', '140,60'],
      ['Red', 'Darts', 'Skimmer', '110,70'],
      ['Red', 'Jets', 'Strike fighter', '200,0'],
      ['Red', 'Oracle', 'Seer', '110,50'],
    ],
    {
      weapons: [
        { name: 'Gale', range: 60, dice: 2, hit: 2, effect: 'redirect', 'anti-air': true },
        { name: 'Lock', range: 30, dice: 1, hit: 6, effect: 'ground', nature: 'non-physical' },
      ],
      profiles: [{ name: 'Seer', type: 'infantry', move: 10, weapons: 'Gale; Lock' }],
      table: {
        terrain: [{ kind: 'wood', at: '80,80', radius: 25 }],
        places: [{ name: 'Mast', at: '100,45', objective: true }],
      },
    },
  ),
);

/** A game on the players' own table. Each unit is `[seat, name, profile, options]`. */
export function ownTable(units, options = {}) {
  const game = new Sandbox(epic, { options });
  for (const [seat, name, profile, rest] of units) game.do(seat, 'add', { name, profile, ...rest });
  return game;
}

/** Seals the listed orders, leaving the other units with counters, and lets this seat move first. */
export function beginTurn(game, first, orders = {}) {
  for (const { seat } of game.game.waiting) game.do(seat, 'ready', { orders: orders[seat], confirm: true });
  const winner = game.game.waiting[0].seat;
  game.do(winner, 'start', { first: winner === first });
  return game;
}

export const wave = (game) => game.change({ user: 'umpire' }, waveThrough);

/** The umpire waves steps through until this one is in hand. */
export function reach(game, kind) {
  const { turn } = game.game.board;
  while (game.state.agenda[0].kind !== kind) {
    if (game.game.board.turn > turn) throw new Error(`The turn ended with no ${kind} step`);
    wave(game);
  }
  return game;
}

export const nextTurn = (game, first, orders) => beginTurn(reach(game, 'orders'), first, orders);

/** A game on the bot's table, with both sides' orders sealed and Blue to move. */
export function underWay(units, orders, { standing = {}, seed = 1, options, ...more } = {}) {
  const game = new Sandbox(epic, { scenario: epic.map.schema.parse(scenarioFile(units, more)), seed, options });
  game.do('Blue', 'standing', { initiative: 'first' });
  game.do('Red', 'standing', { initiative: 'second', ...standing });
  for (const seat of ['Blue', 'Red']) game.do(seat, 'ready', { orders: orders[seat], confirm: true });
  return game;
}

// A gun that cannot miss, against aircraft with no save, makes the order of events plain.
export const SURE = {
  weapons: [
    { name: 'Sure gun', range: 45, dice: 1, hit: 1, 'anti-air': true, 'all-round': true },
    { name: 'Gale', range: 45, dice: 1, hit: 1, 'anti-air': true, 'all-round': true, effect: 'redirect' },
  ],
  profiles: [
    { name: 'Kite', type: 'thruster', move: 100, weapons: 'Sure gun' },
    { name: 'Post', type: 'vehicle', move: 5, weapons: 'Sure gun' },
    { name: 'Giant', type: 'titan', move: 5, weapons: 'Sure gun; Sure gun' },
    { name: 'Fan', type: 'vehicle', move: 5, weapons: 'Gale' },
  ],
};
export const RUN = [
  ['Blue', 'Kite', 'Kite', '0,50'],
  ['Red', 'Post', 'Post', '80,50'],
];
export const run = (order, more, units = RUN) =>
  underWay(units, { Blue: 'Kite = advance', Red: `Post = ${order}` }, { ...SURE, ...more });
export const go = (game, input, seat = 'Blue') => game.do(seat, 'go', { confirm: true, ...input });
export const PASS = { unit: 'Kite', path: '100' };
