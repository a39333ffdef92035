import { expect, test } from 'vitest';
import { ruleSets } from '../../commands/rule-sets.ts';
import { pick, seededRandom } from '../../src/dice/random.ts';
import { DieWanted } from '../../src/dice/typed.ts';
import { Refusal } from '../../src/report/refusal.ts';
import { Sandbox } from '../support/sandbox.ts';
import { decksOf } from '../support/shipped.ts';

const TRIES = 300;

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
  const given = fields.filter(([, field]) => field.required || random(field.unit ? 2 : 4) === 1);
  return Object.fromEntries(
    given.map(([name, field]) => [name, randomValue(field, suggest?.[name]?.(table, {}) ?? [], names, random)]),
  );
}

const SWEEPS = ruleSets
  .filter(({ actions }) => actions.length > 0)
  .flatMap((rules) => [
    [rules.name, 'no unit', rules, []],
    [rules.name, 'no unit able to act', rules, HELPLESS[rules.name]],
  ]);

test.each(SWEEPS)('in %s, a seat with %s changes none of another seat’s', (name, _what, rules, blues) => {
  const game = new Sandbox(rules, { decks: decksOf(rules) });
  for (const [action, input] of FORCES[name]) game.do('Red', action, input);
  for (const [action, input] of blues) game.do('Blue', action, input);
  const [start, table, random] = [game.game, game.table('Blue'), seededRandom(12)];
  const reds = () => JSON.stringify(game.state.units.filter(({ seat }) => seat === 'Red'));
  const before = reds();
  const culprits = new Map();
  let accepted = 0;
  for (const [command, action] of rules.commands)
    for (let attempt = 0; attempt < TRIES && !FOR_THE_TABLE.includes(command); attempt++) {
      const input = randomInput(action, table, random);
      try {
        game.give('Blue', { command, input });
        accepted++;
      } catch (error) {
        if (!(error instanceof Refusal || error instanceof DieWanted)) throw error;
      }
      if (game.game !== start && reds() !== before) culprits.set(command, input);
      game.game = start;
    }
  expect(Object.fromEntries(culprits)).toEqual({});
  expect(accepted).toBeGreaterThan(TRIES);
});
