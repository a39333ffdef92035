import { expect, test } from 'vitest';
import { pick, seededRandom } from '../../src/dice/random.ts';
import { Refusal } from '../../src/report/refusal.ts';
import { example } from '../../src/rules/example/index.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { Sandbox } from '../support/sandbox.ts';
import { decksOf } from '../support/shipped.ts';

const TRIES = 600;
const SEEDS = 12;

/** Red's forces on the players' own table. */
const FORCES = {
  tgw: [
    ['add', { name: 'Camel' }],
    ['speed', { aircraft: 'Camel', speed: 18 }],
    ['troops', { name: 'Rifles' }],
    ['target', { name: 'Dump' }],
  ],
  bomber: [
    ['add lancaster', { name: 'Apple', speed: 6, height: 5 }],
    ['add ju88', { name: 'Hunter', speed: 6, height: 5 }],
  ],
  cdtob: [
    ['add aircraft', { name: 'Tiffy', type: 'Typhoon' }],
    ['add aircraft', { name: 'Spit', type: 'Spitfire' }],
    ['add stand', { name: 'Rifles' }],
    ['add flak', { name: 'Bofors', gun: '40mm' }],
  ],
  epic: [
    ['add', { name: 'Hawk', profile: 'Strike fighter' }],
    ['add', { name: 'Blimp', profile: 'Airship' }],
    ['add', { name: 'Foot', profile: 'Infantry' }],
  ],
  awi: [
    ['add', { name: 'Line', quality: 4 }],
    ['add-leader', { name: 'Ashby' }],
    ['add-command', { name: 'Wing', system: 'dba', size: 4, quality: 3 }],
  ],
  free: [
    ['unit add', { name: 'Raider', tracks: 'hull 12 lost at 0' }],
    ['unit add', { name: 'Tender', hidden: true }],
  ],
};

/** Units of Blue's that are lost, grounded, still to arrive or without actions. */
const HELPLESS = {
  tgw: [
    ['add', { name: 'Fokker' }],
    ['damage', { aircraft: 'Fokker', hit: 'glancing', rolled: '5 6' }],
    ['troops', { name: 'Maxim', models: 1, weapon: 'HMG' }],
    ['losses', { unit: 'Maxim', models: 1 }],
  ],
  bomber: [['add ju88', { name: 'Grounded' }]],
  cdtob: [
    ['add aircraft', { name: 'Late', type: 'Stuka', arrives: 5, from: 2 }],
    ['add flak', { name: 'Wreck', gun: '37mm' }],
    ['result', { stand: 'Wreck', result: 'eliminated' }],
  ],
  epic: [
    ['add', { name: 'Wreck', profile: 'Flak battery', models: 1 }],
    ['casualties', { unit: 'Wreck', models: 1 }],
  ],
  awi: [['add', { name: 'Militia', quality: 1 }]],
};

/** A step in the sequence of play, which takes no unit and which any player may call for the whole table. */
const FOR_THE_TABLE = ['bomber chit'];

function randomValue(field, suggested, names, random) {
  if (field.type === 'flag') return random(2) === 1;
  if (field.choices) return pick(random, field.choices);
  if (field.type !== 'text') return field.least + random(Math.min(field.most - field.least, 12) + 1) - 1;
  if (field.seat) return pick(random, ['Red', 'Blue']);
  const words = [...suggested, ...(field.suggestions ?? [])];
  return pick(random, field.unit || words.length === 0 || random(2) === 1 ? names : words);
}

function randomInput({ inputs, suggest }, table, random) {
  const names = table.view.units.map(({ name }) => name);
  const fields = Object.entries(inputs).filter(([name]) => name !== 'odds' && name !== 'rolled');
  const rarity = 2 + random(4);
  const given = fields.filter(([, field]) => field.required || random(field.unit ? 2 : rarity) === 1);
  return Object.fromEntries(
    given.map(([name, field]) => [name, randomValue(field, suggest?.[name]?.(table, {}) ?? [], names, random)]),
  );
}

/** A rule set with no entry in `FORCES` gets one of each unit that needs nothing but a name. */
function forcesOf({ name, actions }) {
  const required = ({ inputs }) => Object.keys(inputs).filter((option) => inputs[option].required);
  const adds = actions.filter((action) => action.setUp && required(action).join() === 'name');
  return FORCES[name] ?? adds.map((action, index) => [action.name, { name: `Unit ${index}` }]);
}

const SWEEPS = [...new Set([...ruleSets, example])]
  .filter((rules) => forcesOf(rules).length > 0)
  .flatMap((rules) => [
    [rules.name, 'no unit', rules, []],
    ...(HELPLESS[rules.name] ? [[rules.name, 'no unit able to act', rules, HELPLESS[rules.name]]] : []),
  ]);

/** Whether the order was taken, and whether it changed Red's units. The game is left as it was. */
function tryOrder(game, order) {
  const start = game.game;
  const reds = ({ board }) => JSON.stringify(board.state.units.filter(({ seat }) => seat === 'Red'));
  try {
    game.give('Blue', order);
    return { taken: true, harms: reds(game.game) !== reds(start) };
  } catch (error) {
    if (error instanceof Refusal) return { taken: false, harms: false };
    throw error;
  } finally {
    game.game = start;
  }
}

test.each(SWEEPS)('in %s, a seat with %s changes none of another seat’s', (_name, _what, rules, blues) => {
  const [game, ...otherDice] = Array.from({ length: SEEDS }, (_, seed) => {
    const each = new Sandbox(rules, { decks: decksOf(rules), seed });
    for (const [action, input] of forcesOf(rules)) each.do('Red', action, input);
    for (const [action, input] of blues) each.do('Blue', action, input);
    return each;
  });
  const [table, random] = [game.table('Blue'), seededRandom(12)];
  const culprits = {};
  let taken = 0;
  for (const [command, action] of rules.commands)
    for (let attempt = 0; attempt < TRIES && !FOR_THE_TABLE.includes(command); attempt++) {
      const order = { command, input: randomInput(action, table, random) };
      const first = tryOrder(game, order);
      taken += Number(first.taken);
      // Most shots miss, so a roll that counts in the game is made again with other dice.
      const rolled = first.taken && !game.consulted && action.kind === 'resolver';
      if (first.harms || (rolled && otherDice.some((each) => tryOrder(each, order).harms)))
        culprits[command] = order.input;
    }
  expect(culprits).toEqual({});
  expect(taken).toBeGreaterThan(100);
});
