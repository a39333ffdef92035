import { readFileSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../src/dice/random.ts';
import { waveThrough } from '../../../src/engine/orders/own-table.ts';
import { runTerminal } from '../../../src/practice/terminal.ts';
import { Refusal } from '../../../src/report/refusal.ts';
import { cdtob } from '../../../src/rules/cdtob/index.ts';
import { Club, temporaryFolder } from '../../support/club.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { waiting } from './tables.ts';

/** Blue is air side A. Aircraft always arrive, unless `more` says otherwise. */
function table({ blue = 'Stuka', red, gun = '37mm', more = () => {}, ...settings } = {}) {
  const game = new Sandbox(cdtob, settings);
  game.do('Red', 'conditions', { superiority: 'Red' });
  game.do('Red', 'add stand', { name: 'Rifles', count: 2 });
  game.do('Blue', 'add stand', { name: 'Grenadiers' });
  if (gun) game.do('Red', 'add flak', { name: 'Gun', gun });
  game.do('Blue', 'add aircraft', { name: blue, arrives: 10 });
  if (red) game.do('Red', 'add aircraft', { name: red, arrives: 10 });
  more(game);
  game.do('Red', 'arrivals');
  return game;
}
const labels = (game) => game.choices().map(({ label }) => label);
const tap = (game, seat, label) =>
  game.give(
    seat,
    game.choices().find((choice) => choice.label.includes(label)),
  );
const strike = (game, input) => game.do('Blue', 'strike', { aircraft: 'Stuka', rolled: '1', ...input });
const bomb = (game, input) =>
  game.do('Blue', 'attack', { aircraft: 'Stuka', stands: 'Rifles 1', near: 'none', ...input });
const SEEN = { range: 2, target: 'personnel', posture: 'still', battery: 'supporting' };
const SMOKE = { dedicated: false, caller: 'regular' };

describe('nothing compulsory is skipped', () => {
  test('redirection, then the defender’s flak, then the attack', () => {
    const game = table();
    expect(() => bomb(game)).toThrow('Blue to roll for Stuka’s point');
    expect(() => game.do('Red', 'flak', { aircraft: 'Stuka', guns: 'Gun at 5' })).toThrow('Blue to roll');
    strike(game);
    expect(() => bomb(game)).toThrow('Red to fire every gun');
    expect(() => tap(game, 'Blue', 'No gun')).toThrow('Red to fire every gun');
    game.do('Blue', 'flak', { aircraft: 'Stuka', guns: 'mg at 50' });
    expect(() => game.done('Red')).toThrow('Red to fire every gun');
    tap(game, 'Red', 'No gun');
    expect(() => game.done('Blue')).toThrow('Blue to attack');
    expect(bomb(game, { rolled: '8' })).toContain('misses');
  });

  test('every aircraft is redirected before any flak, and shot at before any attack', () => {
    const game = table({ blue: 'Stuka; Typhoon' });
    strike(game);
    expect(() => game.do('Red', 'flak', { aircraft: 'Stuka', guns: 'Gun at 5' })).toThrow('Typhoon’s point');
    strike(game, { aircraft: 'Typhoon' });
    tap(game, 'Red', 'No gun');
    expect(() => bomb(game)).toThrow('bears on Typhoon');
  });

  test('a turn ends once, when both are done, with its morale tests', () => {
    const game = table({ gun: null });
    strike(game);
    expect(() => game.do('Red', 'morale', { company: 'Rifles' })).toThrow('Blue to attack');
    bomb(game, { rolled: '1 10' });
    game.done('Red');
    expect(() => game.done('Red')).toThrow('waiting for Blue');
    expect(game.done('Blue')).toContain('Holds on 6 or less');
    expect(game.game.board.turn).toBe(2);
  });

  test('a morale test that holds is still shown', () => {
    const game = table({ gun: null, more: (game) => game.do('Red', 'add stand', { name: 'Guard', morale: 15 }) });
    strike(game);
    bomb(game, { stands: 'Guard', rolled: '1 4' });
    game.done();
    const test = game.facts.find(({ report }) => report?.headline === 'Guard holds');
    expect(test).toBeDefined();
    expect(test.routine).toBeFalsy();
  });

  test('a spotter is shot at before it calls, and must see its target', () => {
    const game = table({ blue: 'Storch' });
    const call = (input) => game.do('Blue', 'call-fire', { spotter: 'Storch', ...input });
    expect(() => call(SEEN)).toThrow('Place Storch first');
    game.do('Blue', 'place');
    expect(() => call(SEEN)).toThrow('Red to fire');
    expect(game.do('Red', 'flak', { aircraft: 'Storch', guns: 'Gun at 20', rolled: '3' })).toContain('stays');
    expect(() => call({})).toThrow('Give all four');
    expect(() => call({ ...SEEN, range: 2.1 })).toThrow('cannot see');
    expect(call({ ...SEEN, rolled: '3' })).toContain('answers');
  });

  test('a fighter on call stops a spotter, or stays away', () => {
    const spotted = () => {
      const more = (game) => game.do('Red', 'add aircraft', { name: 'Spitfire' });
      const game = table({ blue: 'Storch', gun: null, more });
      game.do('Blue', 'place');
      return game;
    };
    const [hunted, clear] = [spotted(), spotted()];
    tap(hunted, 'Red', 'Send up Spitfire');
    expect(() => hunted.do('Blue', 'call-fire', { spotter: 'Storch', ...SEEN })).toThrow('evades');
    tap(clear, 'Red', 'Nothing stops');
    clear.do('Blue', 'call-fire', { spotter: 'Storch', ...SEEN });
    expect(() => clear.do('Red', 'place')).toThrow('too late');
  });

  test('the side that would lose can wave a step through', () => {
    const game = table();
    game.change({ user: 'Blue' }, waveThrough);
    expect(waiting(game)).toBe('Blue redirect');
    game.change({ user: 'Red' }, waveThrough);
    expect(waiting(game)).toBe('Red flak');
  });
});

describe('facts', () => {
  function patrolled(blue = 'Stuka') {
    const game = table({ blue, red: 'Spitfire', gun: null });
    if (game.unit('Bf-109')) tap(game, 'Blue', 'patrols');
    game.do('Red', 'place');
    return game;
  }

  test('patrols are asked about, and cannot be invented', () => {
    const game = patrolled();
    expect(() => strike(game)).toThrow('Give enemy-fighters:');
    expect(() => strike(game, { 'enemy-fighters': 1 })).toThrow('outnumber yours 1 to 0');
    expect(() => strike(game, { 'enemy-fighters': 1, 'own-fighters': 1 })).toThrow('Blue has 0 fighters');
    expect(() => strike(game, { 'enemy-fighters': 2 })).toThrow('Red has 1 fighter');
    expect(strike(patrolled('Stuka; Bf-109'), { 'enemy-fighters': 1, 'own-fighters': 1 })).toContain('primary');
    expect(() => strike(table(), { patrolled: true })).toThrow('no fighter on patrol');
  });

  test('the defender says whether a stray is under a patrol', () => {
    const game = patrolled();
    strike(game, { 'enemy-fighters': 0, rolled: '9' });
    tap(game, 'Red', 'Our patrols bar');
    expect(() => bomb(game)).toThrow('turned back');
  });

  test.each([
    ['smoke', (game) => game.do('Blue', 'conditions', { battery: 'Corps' })],
    ['controller', (game) => game.do('Blue', 'add stand', { name: 'ALO', controller: true })],
  ])('%s is asked about, and holds the point on 9 but not 10', (fact, more) => {
    const guided = () => {
      const game = table({ more });
      if (fact === 'smoke') game.do('Blue', 'smoke', { ...SMOKE, rolled: '1' });
      return game;
    };
    expect(() => strike(table(), { [fact]: true })).toThrow(/no smoke|no FAC/);
    expect(() => strike(guided())).toThrow(`Give ${fact}:`);
    expect(guided().choices()[0]).toMatchObject({ input: { [fact]: false }, form: [fact, 'rolled'] });
    expect(strike(guided(), { [fact]: false, rolled: '9' })).toContain('alternative');
    expect(strike(guided(), { [fact]: true, rolled: '9' })).toContain('primary');
    expect(strike(guided(), { [fact]: true, rolled: '10' })).toContain('alternative');
  });

  test('smoke comes too late once aircraft are placed', () => {
    const game = table({ more: (game) => game.do('Blue', 'conditions', { battery: 'Corps' }) });
    strike(game);
    expect(() => game.do('Blue', 'smoke')).toThrow('too late');
  });

  test('companies near a strike are asked about', () => {
    const game = table({ gun: null });
    strike(game);
    expect(game.choices()[0].input).not.toHaveProperty('near');
    expect(() => bomb(game, { near: undefined })).toThrow('within 12″');
    bomb(game, { stands: 'none', near: 'Grenadiers' });
    expect([game.unit('Grenadiers').marks, game.unit('Rifles 1').marks]).toEqual([['near-strike'], []]);
  });

  test('patrols that were placed apart cannot cover one point', () => {
    const placed = (how) => {
      const game = table({ blue: 'Bf-109; Stuka', red: 'Spitfire' });
      tap(game, 'Blue', 'patrols');
      tap(game, 'Red', how);
      return game;
    };
    const escorted = { 'enemy-fighters': 1, 'own-fighters': 1 };
    expect(() => strike(placed('no overlap'), escorted)).toThrow('No enemy patrol overlaps Spitfire');
    expect(strike(placed('no overlap'), { 'enemy-fighters': 0, 'own-fighters': 1 })).toContain('primary');
    expect(strike(placed('overlapping'), escorted)).toContain('primary');
  });

  test('one player cannot change the sky once aircraft have arrived', () => {
    const game = table();
    expect(() => game.do('Red', 'conditions', { visibility: 19 })).toThrow('Aircraft are over the table');
    expect(() => game.do('Blue', 'conditions', { superiority: 'Blue' })).toThrow('Aircraft are over the table');
    expect(game.do('Blue', 'conditions', { superiority: 'Red', battery: 'Corps' })).toContain('Corps');
    expect(game.do('umpire', 'conditions', { visibility: 19 })).toContain('Stuka turns for home');
  });

  test('an aircraft on call is redirected even if the enemy player tracks no units', () => {
    const game = new Sandbox(cdtob);
    game.do('Blue', 'add aircraft', { name: 'Stuka' });
    expect(() => game.do('Blue', 'attack', { aircraft: 'Stuka', targets: 2 })).toThrow('until Blue places it');
    strike(game);
    expect(game.do('Blue', 'attack', { aircraft: 'Stuka', targets: 2, rolled: '7 8' })).toContain('1 hit');
  });

  test('patrols that were placed overlapping fight as the turn ends', () => {
    const game = table({ blue: 'Bf-109', red: 'Spitfire' });
    tap(game, 'Blue', 'patrols');
    expect(labels(game)).toContain('Patrol with no overlap');
    tap(game, 'Red', 'overlapping Bf-109');
    expect(game.done()).toContain('two dice and keeps the lower');
  });
});

describe('what is left unsaid is asked, and what was said holds', () => {
  const fire = (game, guns, more) => game.do('Red', 'flak', { aircraft: 'Stuka', guns, ...more });
  function twoGuns(blue = 'Stuka') {
    const game = table({ blue, more: (game) => game.do('Red', 'add flak', { name: 'Bofors', gun: '40mm' }) });
    for (const aircraft of blue.split('; ')) strike(game, { aircraft });
    return game;
  }

  test('a gun that is left off the list must still fire, or be said not to bear', () => {
    const [fired, silent] = [twoGuns(), twoGuns()];
    for (const game of [fired, silent]) {
      fire(game, 'Gun at 5', { rolled: '2' });
      expect(() => bomb(game)).toThrow('whether Bofors can fire');
    }
    expect(fired.choices()[0].input.guns).toBe('Bofors at ?');
    fire(fired, 'Bofors at 20', { rolled: '1' });
    expect(bomb(fired, { rolled: '5' })).toContain('Needs 4 or less');
    tap(silent, 'Red', 'No other gun');
    expect(bomb(silent, { rolled: '6' })).toContain('Needs 5 or less');
  });

  test('a gun has one range, and one that is moving has no shot at the next aircraft either', () => {
    const game = twoGuns('Stuka; Typhoon');
    expect(() => fire(game, 'Gun at 25, Gun at 5')).toThrow('listed twice');
    fire(game, 'Gun at 5 moving, Bofors at 21');
    expect(() => fire(game, 'Gun at 5', { aircraft: 'Typhoon' })).toThrow('movement orders');
  });

  test('no gun is kept back until an attack has been seen', () => {
    const game = twoGuns('Stuka; Typhoon');
    tap(game, 'Red', 'No gun');
    tap(game, 'Red', 'No gun');
    bomb(game, { rolled: '8' });
    expect(() => fire(game, 'Gun at 5', { aircraft: 'Typhoon' })).toThrow('too late');
  });

  test('flak at a stray does not settle that no patrol bars it', () => {
    const game = table({ red: 'Spitfire' });
    game.do('Red', 'place');
    strike(game, { 'enemy-fighters': 0, rolled: '9' });
    expect(game.choices()[0].form).toContain('patrolled');
    expect(() => fire(game, 'Gun at 5')).toThrow('whether your patrols bar');
    expect(() => fire(game, 'Gun at 5', { patrolled: true })).toThrow('draws no flak');
    expect(fire(game, 'Gun at 5', { patrolled: false, rolled: '3' })).toContain('at −3');
  });

  test('an attack is told how many stands it has, and who is near, even if they are not named', () => {
    const game = table({ gun: null });
    strike(game);
    const attack = (input) => game.do('Blue', 'attack', { aircraft: 'Stuka', cover: 'medium', ...input });
    expect(() => attack({})).toThrow('what is in Stuka’s square');
    expect(() => attack({ targets: 2 })).toThrow('within 12″');
    attack({ targets: 2, near: 'Grenadiers' });
    expect(game.do('Blue', 'morale', { company: 'Grenadiers', rolled: '7' })).toContain('Holds on 6 or less');
  });

  test('a battery’s link is asked for: a dedicated one answers on 5', () => {
    const game = table({
      blue: 'Storch; Stuka',
      gun: null,
      more: (game) => game.do('Blue', 'conditions', { battery: 'Corps' }),
    });
    game.do('Blue', 'place', { aircraft: 'Storch' });
    expect(game.choices()[0].form).toContain('rolled');
    const call = (battery) => game.do('Blue', 'call-fire', { spotter: 'Storch', ...SEEN, battery, rolled: '5' });
    expect(() => call(undefined)).toThrow('battery:');
    expect(call('dedicated')).toContain('the battery answers');
    expect(game.choices()[0].form).toContain('rolled');
    expect(() => game.do('Blue', 'smoke', { rolled: '5' })).toThrow('dedicated:');
    expect(game.do('Blue', 'smoke', { ...SMOKE, dedicated: true, rolled: '5' })).toContain('with smoke');
  });

  test('a roll that names no aircraft counts for the one that owes it', () => {
    const spotting = table({ blue: 'Storch', gun: null });
    spotting.do('Blue', 'place');
    expect(spotting.do('Blue', 'call-fire', { ...SEEN, rolled: '4' })).toContain('Storch calls fire');
    expect(spotting.unit('Storch').sortie.end).toBe('acted');
    const game = table({ blue: 'Bf-109; Stuka', red: 'Spitfire', gun: null });
    tap(game, 'Blue', 'patrols');
    game.do('Red', 'place');
    expect(game.do('Blue', 'redirect', { 'enemy-fighters': 0, rolled: '8' })).toContain('Stuka goes for the primary');
    bomb(game);
    game.do('Blue', 'fighters', { rolled: '7 7 6 7' });
    expect([game.unit('Spitfire').lost, game.unit('Bf-109').lost]).toEqual([true, false]);
    expect(game.do('Blue', 'redirect')).toContain('A quick roll');
  });

  test('patrols that covered one point must fight, and patrols that are apart cannot', () => {
    const attacked = (patrols) => {
      const game = table({ blue: 'Bf-109; Stuka', red: 'Spitfire', gun: null });
      tap(game, 'Blue', 'patrols');
      game.do('Red', 'place');
      strike(game, { 'enemy-fighters': patrols, 'own-fighters': patrols });
      bomb(game);
      return game;
    };
    const [over, apart] = [attacked(1), attacked(0)];
    expect(labels(over)).toEqual(['Fight Spitfire', 'Wave it through']);
    expect(() => over.do('Blue', 'declare', { aircraft: 'Bf-109', fact: 'clear' })).toThrow('must fight');
    tap(apart, 'Blue', 'No overlap');
    expect(() => apart.do('Red', 'fighters', { enemy: 'Bf-109' })).toThrow('No enemy patrol overlaps Bf-109');
  });
});

describe('boundaries', () => {
  test.each([
    ['mg', 10],
    ['20mm', 15],
    ['30mm', 15],
    ['31mm', 20],
    ['56mm', 20],
  ])('a %s reaches %i″', (gun, reach) => {
    const fire = (guns, rolled) => {
      const game = table({ gun });
      strike(game);
      return game.do('Red', 'flak', { aircraft: 'Stuka', guns, rolled });
    };
    expect(fire(`Gun at ${reach}`, '5')).toContain('Gun: 5');
    expect(fire(`Gun at ${reach + 0.1}`)).toContain('out of range');
    expect(fire(`Gun at ${reach} masked`)).toContain('masks it');
  });

  test.each([
    ['Stuka', '20mm Flakvierling', '4 3', 'at −3'],
    ['Stuka', '37mm Flakzwilling', '4', 'no penalty'],
    ['Stuka', '37mm', '8', 'no penalty'],
    ['Stuka', '37mm', '9', 'aborts'],
    ['Stuka', '37mm', '10 6', 'aborts'],
    ['Stuka', '37mm', '10 7', 'shot down'],
    ['Stuka', 'twin mg', '9 7', 'no penalty'],
    ['Stuka', 'twin mg', '9 6', 'aborts'],
    ['Il-2', '25mm', '9 7', 'no penalty'],
    ['Il-2', '26mm', '9', 'aborts'],
  ])('%s under a %s, on %s: %s', (aircraft, gun, rolled, result) => {
    const game = table({ blue: aircraft, gun });
    strike(game, { aircraft });
    expect(game.do('Red', 'flak', { aircraft, guns: 'Gun at 5', rolled })).toContain(result);
  });

  test('visibility of 20″, an alternative at 24″, an 8 for the point and a 7 to hit', () => {
    const seeing = (visibility) => table({ gun: null, more: (game) => game.do('Red', 'conditions', { visibility }) });
    expect(waiting(seeing(19.9))).toBe('Red fire,Blue fire');
    const game = seeing(20);
    expect(() => strike(game, { distance: 24.1 })).toThrow('within 24″');
    expect(strike(game, { distance: 24, rolled: '8' })).toContain('primary');
    expect(bomb(game, { stands: 'Rifles', rolled: '7 8 1' })).toContain('1 hit');
  });

  test('an anti-armour aircraft may not strafe with a vehicle in the open', () => {
    const more = (game) => game.do('Red', 'add stand', { name: 'T-34', armour: 5 });
    expect(labels(table({ blue: 'Ju-87G' }))).toContain('Ju-87G strafes');
    expect(() => strike(table({ blue: 'Ju-87G', more }), { aircraft: 'Ju-87G', strafing: true })).toThrow('T-34 is');
  });
});

test('the sequence follows units that come and go', () => {
  const game = table();
  strike(game);
  game.remove('Gun');
  expect(waiting(game)).toBe('Blue strike');
  game.do('Red', 'add flak', { name: '40mm' });
  expect(waiting(game)).toBe('Red flak');
  game.remove('Stuka');
  expect(waiting(game)).toBe('Red fire,Blue fire');
});

test('a game with no agenda joins the sequence where it had got to', () => {
  const game = table();
  strike(game);
  game.arrange((state) => Object.assign(state, { agenda: [] }));
  expect(() => bomb(game)).toThrow('Red to fire');
});

test('a player who is alone is never held up', async () => {
  const club = await Club.open();
  await club.script(`
    alice: /game new rules:cdtob
    alice: /game join
    alice: /cdtob add aircraft name:Stuka; Bf-109 arrives:10
    alice: /cdtob add aircraft name:Typhoon
    alice: /cdtob attack aircraft:Stuka targets:1
    alice: /cdtob attack aircraft:Typhoon targets:1
    alice: /game done`);
  expect((await club.head()).game.board.turn).toBe(2);
});

test('a turn of two fighters and two attackers takes ten inputs', async () => {
  const script = 'examples/cdtob-own-table.txt';
  const [, turn] = readFileSync(script, 'utf8').split(/^# The turn.*$/m);
  const { discord } = await Club.open();
  const streams = { input: new PassThrough(), output: new PassThrough().resume() };
  expect(await runTerminal(discord, { script, picturesFolder: temporaryFolder(), ...streams })).toBe(0);
  // A form counts once, with the tap that opens it.
  expect(turn.match(/^\w+: (press |\/)/gm)).toHaveLength(10);
});

describe('whatever two players type, in whatever order', () => {
  const FLEET = { Blue: ['Bf-109', 'Stuka', 'Storch', 'Ju-87G'], Red: ['Spitfire', 'Typhoon', 'Il-2'] };
  const ALL = Object.values(FLEET).flat();

  function typed(pick, seat) {
    const [aircraft, enemy] = [pick(FLEET[seat]), pick(FLEET[seat === 'Red' ? 'Blue' : 'Red'])];
    const [name, input, optional = {}] = pick([
      ['arrivals', {}],
      ['initiative', {}],
      ['place', { aircraft }, { mission: pick(['strafe', 'home', 'patrol']) }],
      ['strike', { aircraft }, { 'enemy-fighters': pick([0, 1]), 'own-fighters': 1, smoke: pick([true, false]) }],
      ['flak', { aircraft: pick(ALL), guns: `${seat} gun at 5` }],
      ['attack', { aircraft, stands: pick(['Red foot', 'Blue foot']) }, { near: 'none' }],
      ['call-fire', { spotter: aircraft, ...SEEN }],
      ['smoke', SMOKE],
      ['fighters', { enemy }],
      ['moving', { stands: `${seat} gun` }],
      ['morale', { company: `${seat} foot` }],
      ['pass', {}],
    ]);
    const kept = Object.entries(optional).filter(() => pick([true, true, false]));
    return { command: `cdtob ${name}`, input: { ...input, ...Object.fromEntries(kept) } };
  }

  const aircraftOf = ({ units }) => units.filter(({ sortie }) => sortie);
  const strikes = ({ sortie }) => ['attack', 'strafe'].includes(sortie.mission);
  const hasShot = ({ gun, fate, marks }) => gun && fate === 'in play' && !marks.some((is) => /fired|moving/.test(is));

  function check(before, after, seen) {
    const sky = aircraftOf(after);
    for (const { id, seat, sortie, profile, lost } of sky) {
      const was = before.units.find((unit) => unit.id === id);
      const guns = before.units.some((unit) => unit.seat !== seat && hasShot(unit));
      if (was.lost) expect({ lost, sortie }).toEqual({ lost: true, sortie: was.sortie });
      if (sortie.end === 'acted' && !was.sortie?.end && sortie.mission !== 'patrol') {
        seen.add(sortie.mission);
        expect(was.sortie.shotAt || !guns).toBe(true);
        if (sortie.mission !== 'spot') expect(was.sortie.point).not.toBeNull();
      }
      if (strikes({ sortie }) && sortie.shotAt)
        expect(sky.filter(strikes).every((each) => each.sortie.point)).toBe(true);
      if (sortie.mission === 'patrol') expect([sortie.shotAt, sortie.point]).toEqual([false, null]);
      if (profile.role === 'fighter' && sortie.mission !== 'home')
        expect(
          sky.some((each) => each.seat !== seat && each.sortie.mission === 'spot' && each.sortie.end === 'acted'),
        ).toBe(false);
      if (sortie.mission && sortie.mission !== 'home' && !was.sortie?.mission)
        expect(
          aircraftOf(before).some((each) => strikes(each) && (each.sortie.shotAt || each.sortie.end === 'acted')),
        ).toBe(false);
    }
    for (const { marks = [] } of after.units) expect(marks.includes('fired') && marks.includes('moving')).toBe(false);
  }

  test('the record is one that the rules could reach, and the game goes on', () => {
    const seen = new Set();
    for (let seed = 1; seed <= 12; seed++) {
      const random = seededRandom(seed);
      const pick = (items) => items[random(items.length) - 1];
      const game = new Sandbox(cdtob, { seed, umpire: false, options: { 'real-dice': seed % 2 === 0 } });
      for (const [seat, names] of Object.entries(FLEET)) {
        for (const name of names) game.do(seat, 'add aircraft', { name, arrives: pick([undefined, 4, 8]) });
        game.do(seat, 'add stand', { name: `${seat} foot`, count: 6 });
        game.do(seat, 'add flak', { name: `${seat} gun`, gun: '37mm' });
        game.do(seat, 'conditions', { battery: 'Corps' });
      }
      for (let given = 0; given < 400; given++) {
        const [{ state: before, turn }, prompt, seat] = [
          game.game.board,
          pick(game.game.waiting),
          pick(['Red', 'Blue']),
        ];
        const tapped = pick(game.choices(prompt).filter(({ command }) => command.startsWith('cdtob')));
        const order = pick([tapped, typed(pick, seat), typed(pick, seat), { command: 'game done', input: {} }]);
        try {
          game.give(seat, order);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
        if (game.game.board.turn === turn) check(before, game.state, seen);
        else {
          expect(game.game.board.turn).toBe(turn + 1);
          expect(aircraftOf(before).filter((each) => strikes(each) && !each.sortie.end)).toEqual([]);
        }
      }
      expect(game.game.board.turn).toBeGreaterThan(1);
    }
    expect([...seen]).toEqual(expect.arrayContaining(['attack', 'strafe']));
  });
});
