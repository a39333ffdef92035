import { describe, expect, test } from 'vitest';
import { ifUnanswered } from '../../src/formats/questions.ts';
import { muster } from '../../src/formats/rosters/muster.ts';
import { shippedWith } from '../../src/formats/shipped.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { tgw } from '../../src/rules/tgw/index.ts';
import { atOnce } from '../../src/threads/steps.ts';
import { Sandbox } from '../support/sandbox.ts';
import { decksOf } from '../support/shipped.ts';
import { answered, merged, read, SAVED_AS, written } from './support.ts';

const TABLE = [
  ['kind', 'name', 'count', 'seat', 'weapon', 'range', 'strength', 'cover'],
  ['troops', 'Jäger, 1st', 2, 'Blue', 'Pom-pom', '', '', 'yes'],
  ['aircraft', 'Camel', '', 'Red', '', '', '', ''],
  ['weapon', 'Pom-pom', '', '', '', 36.5, 5, ''],
];
const ROWS = [
  { kind: 'troops', input: { name: 'Jäger, 1st', count: 2, seat: 'Blue', weapon: 'Pom-pom', cover: true } },
  { kind: 'aircraft', input: { name: 'Camel', seat: 'Red' } },
  { kind: 'weapon', input: { name: 'Pom-pom', range: 36.5, strength: 5 } },
];

const bare = (rows) => rows.map(({ kind, input }) => ({ kind, input }));
const rowsIn = async (content, rules = 'tgw') => bare((await read('roster', await content, { rules })).content.rows);

function mustered(rules, rows, user = 'umpire', seat = undefined) {
  const game = new Sandbox(rules, { decks: decksOf(rules) });
  game.change({ user }, (session) => atOnce(muster(session, rows, seat)));
  return game;
}
const unitsOf = ({ state }) => state.units.map(({ seat, name }) => `${seat} ${name}`);

test.each(Object.entries(SAVED_AS))('a roster saved with %s', async (_, save) => {
  expect(await rowsIn(save(TABLE))).toEqual(ROWS);
});

test('a roster may be a list, or have no header', async () => {
  const camels = { kind: 'aircraft', input: { name: 'Camel', count: 3 } };
  expect(await rowsIn('3x Camel; troops: Rifles, models: 8')).toEqual([
    camels,
    { kind: 'troops', input: { name: 'Rifles', models: 8 } },
  ]);
  expect(await rowsIn('Aircraft;Camel;3')).toEqual([camels]);
  expect(await rowsIn('Type,Unit,Qty\naircraft,Camel,3')).toEqual([camels]);
  const whole = written({ kind: 'roster', rules: 'tgw', rows: ROWS }).toString();
  expect(await rowsIn(whole.slice(whole.indexOf('\n') + 1))).toEqual(ROWS);
});

test.each([
  'Our squadron\n\n- 3x Camel\n- 1x Pup',
  'Name\n3x Camel\n1x Pup',
  'Camel,3\nPup,1',
  '3 Camel\n1 Pup',
  'Aircraft,Qty,Points\nCamel,3x,90\nSpad,0,0\nPup,1,25\n,4,115',
  'Name,Kind\n3x Camel,aircraft\n1x Pup,aircraft',
])('%j is three Camels and a Pup', async (text) => {
  expect(await rowsIn(text)).toEqual([
    { kind: 'aircraft', input: { name: 'Camel', count: 3 } },
    { kind: 'aircraft', input: { name: 'Pup', count: 1 } },
  ]);
});

test('Type may head the profiles, and a tick means yes', async () => {
  expect(await rowsIn('Name,Type,Ace\nRed 1,Two-seater,✓')).toEqual([
    { kind: 'aircraft', input: { name: 'Red 1', profile: 'Two-seater', ace: true } },
  ]);
});

test.each(['Name,Number\nCamel,2\nPup,1', 'Camel,2,4\nPup,1,0'])(
  '%j takes its counts from the column that is chosen',
  async (text) => {
    const { content } = await read('roster', text, { rules: 'tgw', answers: { count: 'B', column1: 'no' } });
    expect(content.rows.map(({ input }) => input)).toEqual([
      { name: 'Camel', count: 2 },
      { name: 'Pup', count: 1 },
    ]);
  },
);

test.each([
  ['awi', 'Regiment,Type,Q,Men\nLegion,Cavalry,3,12', { name: 'Legion', arm: 'horse', quality: 3, figures: 12 }],
  [
    'cdtob',
    'Callsign,Aircraft,Pilot quality,Arrives on\nAnvil,Stuka,Green,4',
    { type: 'Stuka', pilot: 'green', arrives: 4 },
  ],
  ['awi', 'Unit,Morale grade\nRangers,4', { quality: 4 }],
  ['cdtob', 'Unit,Stands,Troop quality\nRifles,3,Green', { count: 3, quality: 'green' }],
  [
    'epic',
    'Detachment,Unit type,Army,In reserve\nTalons,Interceptor,Blue,Y',
    { profile: 'Interceptor', seat: 'Blue', reserve: true },
  ],
  ['tgw', 'Name,Class,Victories\nHale,Two-seater,6', { profile: 'Two-seater', kills: 6 }],
])('for %s, a club’s own headings are read where their cells fit: %j', async (rules, text, input) => {
  expect(await rowsIn(text, rules)).toMatchObject([{ input }]);
});

test('the owner of the models may or may not be a seat', async () => {
  const seats = async (answer) =>
    (await answered('roster', 'Name,Owner\nCamel,Ben\nPup,Ben', answer, { rules: 'tgw' })).content.rows[0].input.seat;
  expect([await seats('no'), await seats('1-seat')]).toEqual([undefined, 'Ben']);
});

test('headings may be abbreviated, and any column may name the kind', async () => {
  expect(await rowsIn('Name,A/C,No.,Alt,Spd\nDog,Avro Lancaster,1,8,7\nEule,Ju-88,1,10,9', 'bomber')).toEqual([
    { kind: 'lancaster', input: { name: 'Dog', count: 1, height: 8, speed: 7 } },
    { kind: 'ju88', input: { name: 'Eule', count: 1, height: 10, speed: 9 } },
  ]);
});

test('in a list, an option needs no colon', async () => {
  const list = 'Ours\n\n1st Foot, quality 3, 24 figures\nLegion x2 (quality 2, 6 figures)\nGuards: quality 5';
  expect((await rowsIn(list, 'awi')).map(({ input }) => input)).toEqual([
    { name: '1st Foot', quality: 3, figures: 24 },
    { name: 'Legion', count: 2, quality: 2, figures: 6 },
    { name: 'Guards', quality: 5 },
  ]);
});

test('a listed word that the rules could use is asked about', async () => {
  const { content } = await answered('roster', '2x Legion, quality 2, horse', '1-arm', { rules: 'awi' });
  expect(content.rows[0].input.arm).toBe('horse');
});

test('rows that could be units or only profiles are asked about', async () => {
  const sheet = 'Name,Type,Move,Save,CAF,Morale,Models\nGasbag,Floater,20cm,4+,+2,3,1';
  const rowsIf = async (answer) => (await answered('roster', sheet, answer, { rules: 'epic' })).content.rows;
  const profile = { kind: 'profile', input: { name: 'Gasbag', move: 20 } };
  expect(await rowsIf('no')).toMatchObject([profile]);
  expect(await rowsIf('yes')).toMatchObject([profile, { kind: 'unit', input: { name: 'Gasbag', profile: 'Gasbag' } }]);
});

test('in a list, a profile may follow the name in brackets', async () => {
  expect((await rowsIn('2x Razor (Interceptor)\nOx (old) (Dropship)', 'epic')).map(({ input }) => input)).toEqual([
    { name: 'Razor', count: 2, profile: 'Interceptor' },
    { name: 'Ox (old)', profile: 'Dropship' },
  ]);
});

test('one column may hold kinds in some rows and options in others', async () => {
  expect(await rowsIn('Name,Role,Rating,Attached to\nLegion,Horse,3,\nTarleton,Leader,,Legion', 'awi')).toEqual([
    { kind: 'unit', input: { name: 'Legion', arm: 'horse', quality: 3 } },
    { kind: 'leader', input: { name: 'Tarleton', with: 'Legion' } },
  ]);
});

test('a column that the rules could use is asked about, and bookkeeping is not', async () => {
  const text = 'Name,Egg rack,Points\nCamel,4,45';
  const asked = await answered('roster', text, '1-bombs', { rules: 'tgw' });
  expect(asked.question).toBe('For WW1 aircraft, should the rules use “Egg rack”?');
  expect(asked.content.rows).toMatchObject([{ input: { bombs: 4 }, details: [{ label: 'Points' }] }]);
  expect((await answered('roster', text, 'no', { rules: 'tgw' })).content.rows[0].details).toHaveLength(2);
});

test('the parts of a file can be taken together, each of its own kind', async () => {
  const json = '{"aircraft": [{"name": "Camel"}], "targets": [{"name": "Railhead"}]}';
  const { content } = await answered('roster', json, '*', { rules: 'tgw' });
  expect(content.rows.map(({ kind }) => kind)).toEqual(['aircraft', 'target']);
});

test('a point that may mark thousands is asked about', async () => {
  const { content } = await answered('roster', 'kind;name;bombs\naircraft type;Heavy;2.000 lb', 'yes', {
    rules: 'cdtob',
  });
  expect(content.rows[0].input.bombs).toBe(2000);
});

test('a merged cell gives its seat to each row beside it', async () => {
  const rows = [
    ['seat', 'name'],
    ['Red', 'Camel'],
    [null, 'Pup'],
    ['Blue', 'Pfalz'],
    [null, 'Albatros'],
  ];
  expect((await rowsIn(merged(rows, 'A2:A3', 'A4:A5'))).map(({ input }) => input.seat)).toEqual([
    'Red',
    'Red',
    'Blue',
    'Blue',
  ]);
});

test('an army builder’s list is its units alone, and its headings may give kinds and seats', async () => {
  const list =
    '++ Patrol [70pts] ++\n\n+ Aircraft +\nCamel [45pts]\n. Twin guns\n\n+ Troops +\nRifles [25pts]\n\n++ Total: [70pts] ++';
  expect((await read('roster', list, { rules: 'tgw' })).content.rows).toMatchObject([
    {
      kind: 'aircraft',
      input: { name: 'Camel' },
      details: [
        { label: 'Points', value: '45' },
        { label: 'Extra', value: 'Twin guns' },
      ],
    },
    { kind: 'troops', input: { name: 'Rifles' } },
  ]);
  expect((await rowsIn('Red:\nCamel\n\nBlue:\nPfalz')).map(({ input }) => input.seat)).toEqual(['Red', 'Blue']);
});

test('a refusal names the rules that a roster was taken to be for', async () => {
  await expect(read('roster', 'name,speed\nFrigate,30')).rejects.toThrow(/^As a roster for .*Bomber.*: Row 2/);
});

test('inches are not taken for centimetres', async () => {
  await expect(rowsIn('kind,name,range,dice,hit\nweapon,Gun,24″,1,4', 'epic')).rejects.toThrow(
    'Row 2: These rules measure in cm',
  );
});

test.each([
  ['kind,name,range (cm),strength\nweapon,Gun,90,5', /Row 2: These rules measure in inches/],
  ['kind,name,bombs\naircraft,Camel,many', /Row 2: bombs must be a whole number/],
  ['kind,name\nsubmarine,U-9', /Row 2: There is no kind called “submarine”/],
  ['kind,name\naircraft,Camel\n\naircraft,camel', /Row 4: There is already a unit called “camel”/],
  ['kind,name,weapon\ntroops,Rifles,Death ray', /Row 2: .*Death ray/],
  ['kind,name,count\naircraft,A,200\naircraft,B,200', /Row 3: A game can hold at most 300 units/],
])('%j is refused', async (text, message) => {
  await expect(rowsIn(text)).rejects.toThrow(message);
});

test('the umpire musters every side of a roster, and a player only their own', () => {
  expect(unitsOf(mustered(tgw, ROWS))).toEqual(['Blue Jäger, 1st 1', 'Blue Jäger, 1st 2', 'Red Camel']);
  expect(unitsOf(mustered(tgw, ROWS, 'Red'))).toEqual(['Red Camel']);
  expect(() => mustered(tgw, ROWS, 'Red', 'Blue')).toThrow('Only Blue or the umpire');
});

test('one side’s roster goes to whoever brings it', () => {
  expect(unitsOf(mustered(tgw, [ROWS[1]], 'Blue'))).toEqual(['Blue Camel']);
});

describe.each(ruleSets.filter(({ records }) => records.roster))('$name', (rules) => {
  test('its sample is recognised unaided, and exports unchanged', async () => {
    const rows = bare(shippedWith(rules).roster);
    const { content } = await read(undefined, written({ kind: 'roster', rules: rules.name, rows }));
    expect(content.rules).toBe(rules.name);
    expect(bare(content.rows)).toEqual(rows);
  });

  test('a game’s units, exported and imported, make the same roster', async () => {
    const exported = (game) =>
      written({ kind: 'roster', rules: rules.name, rows: rules.records.roster.rows(game.table('umpire')) });
    const first = mustered(rules, shippedWith(rules).roster);
    const second = mustered(rules, await rowsIn(exported(first), rules.name));
    expect(first.state.units.length).toBeGreaterThan(1);
    expect(unitsOf(second).sort()).toEqual(unitsOf(first).sort());
    expect(exported(second).toString()).toBe(exported(first).toString());
  });

  test('the order of its rows does not matter', () => {
    const { roster } = shippedWith(rules);
    expect(unitsOf(mustered(rules, roster.toReversed())).sort()).toEqual(unitsOf(mustered(rules, roster)).sort());
  });

  test('each player can bring the same roster', () => {
    const game = new Sandbox(rules, { decks: decksOf(rules) });
    const { roster } = shippedWith(rules);
    const seats = new Set(roster.flatMap(({ input }) => input.seat ?? []));
    for (const user of seats) game.change({ user }, (session) => atOnce(muster(session, roster)));
    expect(unitsOf(game).sort()).toEqual(unitsOf(mustered(rules, roster)).sort());
  });
});

describe('for any game', () => {
  const FREE = { rules: 'free' };
  const namesIn = ({ content }) => content.rows.map(({ input }) => input.name);

  test('columns that no rules know raise the question of which rules, with free play first', async () => {
    const fleet = 'Name,Seat,Class,Guns,"Hull (secret, lost at 0)",Fuel (-2 a turn)\nFlagship,Britain,Cruiser,6,14,40';
    const { id, options } = await read('roster', fleet).catch(ifUnanswered);
    expect([id, options[0].value]).toEqual(['rules', 'free']);
    const [{ input }] = (await answered('roster', fleet, 'free')).content.rows;
    expect(input['secret-tracks']).toMatch(/^Hull.*14$/);
  });

  test('a side that is written once may stand for the rows below', async () => {
    const seats = async (answer) =>
      (
        await answered('roster', 'Side,Unit,Men\nRed,A,4\n,B,5\nBlue,C,3\n,D,2\n,Total,14', answer, FREE)
      ).content.rows.map(({ input }) => input.seat);
    expect(await seats('yes')).toEqual(['Red', 'Red', 'Blue', 'Blue']);
    expect(await seats('no')).toEqual(['Red', undefined, 'Blue', undefined]);
  });

  test('a list inside each entry may be the units', async () => {
    const corps = '- name: Left\n  side: Red\n  units: [{name: Foot, men: 6}, {name: Horse, men: 3}]\n- name: Train';
    const units = await answered('roster', corps, 'yes', FREE);
    expect(namesIn(units)).toEqual(['Foot', 'Horse', 'Train']);
    expect(units.content.rows[1]).toMatchObject({
      input: { seat: 'Red', tracks: 'men: 3' },
      details: [{ value: 'Left' }],
    });
    expect(namesIn(await answered('roster', corps, 'no', FREE))).toEqual(['Left', 'Train']);
  });

  test.each([
    'Platoon - 500 pts\n\nRifles - 120 pts\nTank - 200 pts',
    'Foot - 320 pts\nRifles - 120 pts\nTank - 200 pts',
    '+ Foot +\n\nRifles [120pts]: Bayonets, Grenades\n\n+ Armour +\n\nTank [200pts]\n. Crew: 4\n\nMade with Lister',
  ])('points tell the units of %j from its titles', async (list) => {
    expect(namesIn(await answered('roster', list, 'yes', FREE))).toEqual(['Rifles', 'Tank']);
  });

  test('a total with no figures is no unit', async () => {
    expect(namesIn(await read('roster', 'Ship,Guns\nAjax,74\nNaiad,38\nTotal,', FREE))).toEqual(['Ajax', 'Naiad']);
  });

  test('a track may be written as a spreadsheet does, and a set-up hex is no track', async () => {
    expect(await rowsIn('Unit,Attack,Move,Setup\nGuards,8.00E+00,１２,0412', 'free')).toEqual([
      { kind: 'unit', input: { name: 'Guards', tracks: 'Attack: 8; Move: 12', at: '0412' } },
    ]);
  });
});

test('a count among a unit’s details is asked about', async () => {
  const list = 'Line, 24 figures, x3\nGuard, 18 figures\nJaeger, 6 figures';
  const { question, content } = await answered('roster', list, 'yes', { rules: 'free' });
  expect(question).toBe('Is “x3” in row 1 a count?');
  expect(content.rows[0].input).toMatchObject({ name: 'Line', count: 3 });
  expect(content.rows[0].details).toBeUndefined();
  const armed = await read('roster', 'Name,Weapons\nHood,Turret (x4)\nKent,Turret (x2)', { rules: 'free' });
  expect(armed.content.rows[0].details).toEqual([{ label: 'Weapons', value: 'Turret (x4)' }]);
});
