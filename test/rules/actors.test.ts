import { describe, expect, test } from 'vitest';
import { Refusal } from '../../src/report/refusal.ts';
import { awi } from '../../src/rules/awi/index.ts';
import { bomber } from '../../src/rules/bomber/index.ts';
import { cdtob } from '../../src/rules/cdtob/index.ts';
import { epic } from '../../src/rules/epic/index.ts';
import { tgw } from '../../src/rules/tgw/index.ts';
import { Club } from '../support/club.ts';
import { quick, Sandbox } from '../support/sandbox.ts';
import { decksOf, scenarioOf } from '../support/shipped.ts';

function played(rules, ...orders) {
  const game = new Sandbox(rules, { decks: decksOf(rules) });
  for (const [seat, name, input] of orders) game.do(seat, name, input);
  return game;
}

function refusalOf(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  throw new Error('It was not refused');
}

const offered = (work) => refusalOf(work).choices.map(({ label }) => label);

test('through Discord, a missing firer is refused, filled in or asked for', async () => {
  const club = await Club.open();
  const shot = async () => (await club.run('bob', '/tgw dogfight target:Camel range:30')).text;
  const fire = async () => (await club.run('bob', '/tgw dogfight target:Camel range:4')).text;
  await club.script(`alice: /game new rules:tgw\nalice: /game join\nbob: /game join\nalice: /tgw add name:Camel`);
  expect(await fire()).toContain('You have no aircraft that can do that. Only Red or the umpire');
  await club.script(`bob: /tgw add name:Fokker; Pfalz
    bob: /tgw speed aircraft:Fokker speed:18\nbob: /tgw speed aircraft:Pfalz speed:18`);
  expect(await shot()).toContain('The range is 30″');
  expect(await fire()).toContain('That could be Fokker or Pfalz');
  expect((await club.press('bob', ['Pfalz'])).text).toMatch(/Pfalz .*Camel/);
  await club.script('alice: /tgw add name:Pup');
  expect((await club.run('bob', '/tgw dogfight target:Pup range:4')).text).toMatch(/Fokker .*Pup/);
  expect((await club.head()).game.board.state.units.flatMap(({ thisTurn }) => thisTurn.acted)).toHaveLength(2);
});

describe('an attack that names only its target', () => {
  test('is rolled for an untracked firer by the target’s seat or the umpire', () => {
    for (const user of ['Red', 'umpire']) {
      const game = played(tgw, ['Red', 'add', { name: 'Camel' }]);
      const said = game.do(user, 'dogfight', { target: 'Camel', range: 6, guns: 2, rolled: '4 3 3 3 6 6' });
      expect(said).toContain('The gunner shoots down Camel');
    }
  });

  test('cannot have more guns than the firer, and its odds name the firer', () => {
    const game = played(tgw, ['Red', 'add', { name: 'Camel' }], ['Blue', 'add', { name: 'Fokker' }]);
    const shot = { target: 'Camel', range: 4 };
    game.do('Blue', 'speed', { speed: 18 });
    expect(() => game.do('Blue', 'dogfight', { ...shot, guns: 4 })).toThrow('guns as 2, not 4');
    game.do('Blue', 'dogfight', { ...shot, odds: true });
    expect(game.consulted.choices[0].input.aircraft).toBe(game.unit('Fokker').id);
  });

  test('needs a bomb for a blast, and resolves it once on a unit whoever rolls', () => {
    for (const first of ['Red', 'Blue']) {
      const game = played(tgw, ['Red', 'add', { name: 'Camel', bombs: 2 }], ['Blue', 'troops', { name: 'Rifles' }]);
      const blast = (seat, weapon = 'bomb') => game.do(seat, 'blast', { weapon, target: 'Rifles', under: 1 });
      expect(() => blast('Red')).toThrow('Camel has no bomb this turn');
      game.do('Red', 'speed', { speed: 18 });
      game.do('Red', 'drop', { aircraft: 'Camel', weapon: 'bomb', rolled: 'hit 2' });
      expect(() => blast('Red', 'crash')).toThrow('Camel has no crash this turn');
      expect(blast(first)).toContain('Rifles');
      expect(() => blast('Red')).toThrow('Camel has no bomb this turn');
    }
  });

  test('takes a CDTOB type to mean an aircraft that has arrived', () => {
    const game = played(
      cdtob,
      ['Blue', 'add stand', { name: 'Rifles' }],
      ['Red', 'add aircraft', { name: 'Tiffy', type: 'Typhoon', arrives: 5 }],
    );
    const attack = () => game.do('Red', 'attack', { aircraft: 'Typhoon', stands: 'Rifles' });
    expect(attack).toThrow('Tiffy has not arrived');
    game.do('Red', 'arrivals', { rolled: '1' });
    game.do('Red', 'strike', { aircraft: 'Tiffy' });
    expect(attack()).toContain('Tiffy');
    expect(attack).toThrow('has made its one sortie');
  });

  test('asks which CDTOB gun of a kind fires, and never invents one', () => {
    const game = played(
      cdtob,
      ['Red', 'add aircraft', { name: 'Tiffy', type: 'Typhoon' }],
      ['Blue', 'add flak', { name: 'Left; Right', gun: '37mm' }],
    );
    game.do('Red', 'strike', { aircraft: 'Tiffy' });
    const flak = (guns) => () => game.do('Blue', 'flak', { aircraft: 'Tiffy', guns });
    expect(flak('quad 20mm at 3')).toThrow('You have no gun that fits “quad 20mm”');
    const { choices } = refusalOf(flak('37mm at 5'));
    expect(choices.map(({ label }) => label)).toEqual(['Left', 'Right']);
    game.give('Blue', choices[1]);
    expect([game.unit('Left').marks, game.unit('Right').marks]).toEqual([[], ['fired']]);
  });

  test('does not pass over an Epic unit that only lacks its order', () => {
    const game = played(
      epic,
      ['Blue', 'add', { name: 'Hawk', profile: 'Strike fighter' }],
      ['Red', 'add', { name: 'Left; Right', profile: 'Flak battery' }],
      ['Red', 'order', { unit: 'Left', order: 'first-fire' }],
    );
    expect(offered(() => game.do('Red', 'fire', { target: 'Hawk', range: 30 }))).toEqual(['Left', 'Right']);
  });

  test('is made by the AWI unit that has an action', () => {
    const game = played(
      awi,
      ['Red', 'add', { name: 'Line', count: 2, quality: 4 }],
      ['Blue', 'add', { name: 'Militia', quality: 1 }],
    );
    expect(() => game.do('Red', 'shoot', { target: 'Militia' })).toThrow(/Line 1 has not rolled.*\nLine 2 has not/);
    game.do('Red', 'activate', { unit: 'Line 2', rolled: '1 1 1 1 1 1' });
    expect(game.do('Red', 'shoot', { target: 'Militia', range: 6, cover: false })).toContain('Line 2 fires at Militia');
  });

  test('offers a choice of Lancasters', () => {
    const game = played(
      bomber,
      ['Red', 'add lancaster', { name: 'Apple; Beer', speed: 6, height: 5 }],
      ['Blue', 'add ju88', { name: 'Hunter', speed: 6, height: 5 }],
    );
    expect(offered(() => game.do('Red', 'spot', { fighter: 'Hunter', bearing: 'astern', odds: true }))).toEqual([
      'Apple',
      'Beer',
    ]);
  });
});

test('a weapon that another seat carries cannot be redefined', () => {
  const game = played(tgw, ['Red', 'troops', { name: 'Maxim', weapon: 'HMG' }]);
  const blunt = (user) => game.do(user, 'weapon', { name: 'HMG', range: 1, strength: 1 });
  expect(() => blunt('Blue')).toThrow('only Red or the umpire can change it');
  expect(blunt('umpire')).toContain('HMG is defined');
  expect(blunt('Blue')).toContain('HMG is defined');
});

describe('an option is used or refused by name', () => {
  test.each([
    [tgw, 'drop', { weapon: 'bomb', speed: 18 }, { altitude: 3 }],
    [tgw, 'drop', { weapon: 'bomb', speed: 18 }, { by: 'observer' }],
    [cdtob, 'attack', { aircraft: 'Typhoon' }, { spotted: true }],
    [cdtob, 'attack', { aircraft: 'Typhoon' }, { split: false }],
    [cdtob, 'attack', { aircraft: 'Typhoon', targets: 0 }, { quality: 'green' }],
    [cdtob, 'call-fire', {}, { target: 'vehicle' }],
    [cdtob, 'redirect', {}, { strafing: true }],
    [cdtob, 'smoke', {}, { seat: 'Red' }],
    [bomber, 'move', { speed: 6, height: 5 }, { turns: 9 }],
    [bomber, 'bomb', { distance: 2, height: 5 }, { at: 'C4' }],
    [bomber, 'deploy', {}, { at: 'A1' }],
    [bomber, 'spot', { gunners: '4', pilot: 4 }, { bearing: 'astern' }],
  ])('in quick roll %#', (rules, name, input, extra) => {
    expect(quick(rules, name, input)).not.toBe('');
    expect(() => quick(rules, name, { ...input, ...extra })).toThrow(new RegExp(`\\b${Object.keys(extra)[0]}[:”]`));
  });

  test.each([
    [cdtob, 'column'],
    [tgw, 'dogfight'],
  ])('/game done on map %# ends only the seat that it names', (rules, scenario) => {
    const game = new Sandbox(rules, { scenario: scenarioOf(rules, scenario) });
    const done = (seat) => game.give('umpire', { command: 'game done', input: { seat } });
    const ends = ({ kind }) => kind === 'attack' || kind === 'move';
    while (!ends(game.game.waiting[0])) {
      const [prompt] = game.game.waiting;
      game.answer(prompt, game.botAnswer(prompt, game.random));
    }
    const [{ seat, id }] = game.game.waiting;
    const other = game.game.seats.find(({ name }) => name !== seat).name;
    expect(() => done(other)).toThrow(`not ${other}’s`);
    done(seat);
    expect(game.game.waiting[0].id).not.toBe(id);
  });

  test('/game done on the own table ends only the seat that it names', () => {
    const game = played(cdtob);
    game.give('umpire', { command: 'game done', input: { seat: 'Red' } });
    expect(game.game.waiting.map(({ seat }) => seat)).toEqual(['Blue']);
  });
});
