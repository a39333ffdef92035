import { describe, expect, test } from 'vitest';
import { cdtob } from '../../../src/rules/cdtob/index.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { waiting } from './tables.ts';

function battle(options = {}) {
  const game = new Sandbox(cdtob, { options });
  game.do('Blue', 'add aircraft', { name: 'Hunter', type: 'Hs-129 (30mm)' });
  game.do('Blue', 'add aircraft', { name: 'Stuka', count: 2 });
  game.do('Blue', 'add stand', { name: 'Grenadiers', count: 2 });
  game.do('Red', 'add stand', { name: 'T-34', count: 3, armour: 5, weight: 2 });
  game.do('Red', 'add stand', { name: 'Rifles' });
  game.do('Red', 'add flak', { name: 'Quad Maxim; 37mm M1939' });
  return game;
}

/** Blue places these, and each keeps to its point. */
function inbound(game, ...names) {
  for (const aircraft of names) game.do('Blue', 'place', { aircraft });
  for (const aircraft of names) game.do('Blue', 'strike', { aircraft, rolled: '1' });
  return game;
}

/** The same, and Red says that no gun bears. */
function unopposed(game, ...names) {
  inbound(game, ...names);
  for (const aircraft of names) game.do('Red', 'declare', { aircraft, fact: 'unopposed' });
  return game;
}

const status = (game, name) => cdtob.records.describe(game.unit(name), game.table());

describe('a strike on named units', () => {
  test('remembers the penalty, the shots and the losses', () => {
    const game = battle();
    inbound(game, 'Hunter', 'Stuka 1');
    game.do('Red', 'flak', { aircraft: 'Hunter', guns: 'maxim at 6', rolled: '4 2' });
    expect(game.do('Red', 'flak', { aircraft: 'Hunter', guns: '37mm at 10', rolled: '1' })).toContain('at −3');
    expect(status(game, 'Hunter')).toContain('primary point · flak −3');
    expect(() => game.do('Red', 'flak', { aircraft: 'Stuka 1', guns: 'Quad Maxim at 6' })).toThrow('one shot');
    expect(() => game.do('Blue', 'attack', { aircraft: 'Hunter', penalty: 0 })).toThrow('penalty as 3');

    const text = game.do('Blue', 'attack', {
      aircraft: 'Hunter',
      stands: 'Rifles, T-34',
      near: 'Grenadiers 1',
      rolled: '1 6 4',
    });
    expect(text).toContain('1 hit: T-34 1 eliminated');
    expect(status(game, 'T-34 2')).toContain('suppressed');
    expect(status(game, 'T-34 3')).not.toContain('suppressed');
    expect(status(game, 'Grenadiers 2')).toContain('−2 morale');
    expect(game.unit('Hunter').kills).toBe(1);
    expect(() => game.do('Blue', 'attack', { aircraft: 'Hunter' })).toThrow('one sortie');
    expect(() => game.do('Blue', 'attack', { aircraft: 'Stuka 1', stands: 'T-34 1' })).toThrow('eliminated');
  });

  test('the −2 counts once, lasts the turn, and a pin lasts the next', () => {
    const game = unopposed(battle(), 'Stuka 1', 'Stuka 2');
    for (const aircraft of ['Stuka 1', 'Stuka 2'])
      game.do('Blue', 'attack', { aircraft, stands: 'Rifles', near: 'none', rolled: '10' });
    expect(game.do('Red', 'morale', { company: 'Rifles', rolled: '7' })).toMatch(/pinned.*Holds on 6/s);
    expect(() => game.do('Red', 'morale', { company: 'Rifles' })).toThrow('have tested');
    expect(game.done()).toContain('No longer suppressed: Rifles');
    game.do('Blue', 'pass');
    expect(game.do('Red', 'morale', { company: 'Rifles', rolled: '8' })).toContain('Rifles hold');
    expect(() => game.do('Red', 'moving', { stands: 'Rifles' })).toThrow('pinned');
    game.done();
    expect(game.do('Red', 'moving', { stands: 'Rifles' })).toContain('Movement orders');
  });

  test('both attacks may go at the closest, and friends are hit like anyone else', () => {
    const game = unopposed(battle(), 'Hunter', 'Stuka 1');
    game.do('Blue', 'attack', { aircraft: 'Hunter', stands: 'T-34', near: 'none', split: false, rolled: '6 6' });
    expect(status(game, 'T-34 2')).not.toContain('suppressed');
    expect(
      game.do('Blue', 'attack', { aircraft: 'Stuka 1', stands: 'Grenadiers 1', near: 'none', rolled: '1 9' }),
    ).toContain('Friendly fire');
    expect(game.unit('Stuka 1').kills).toBe(0);
  });

  test('an attack must say what it hits when the game tracks the enemy’s stands', () => {
    const game = unopposed(battle(), 'Hunter', 'Stuka 1');
    expect(() => game.do('Blue', 'attack', { aircraft: 'Hunter' })).toThrow(
      expect.objectContaining({
        message: expect.stringContaining('with stands:'),
        choices: [expect.objectContaining({ form: ['stands', 'near', 'split', 'rolled'] })],
      }),
    );
    expect(game.do('Blue', 'attack', { aircraft: 'Hunter', targets: 0, near: 'none' })).toContain(
      'nothing that it can hurt',
    );
    expect(game.do('Blue', 'attack', { aircraft: 'Stuka 1', targets: 1, near: 'none' })).toContain(
      'No stand was named',
    );
  });

  test('an attack needs no names when only guns are tracked', () => {
    const game = new Sandbox(cdtob);
    game.do('Blue', 'add aircraft', { name: 'Stuka' });
    game.do('Red', 'add flak', { name: '37mm' });
    unopposed(game, 'Stuka');
    expect(() => game.do('Blue', 'attack', { aircraft: 'Stuka' })).toThrow('how many stands');
    expect(game.do('Blue', 'attack', { aircraft: 'Stuka', targets: 1, rolled: '7' })).toContain('1 hit');
  });

  test('a company name that both sides use means the enemy’s', () => {
    const game = battle();
    for (const seat of ['Blue', 'Red']) game.do(seat, 'add stand', { name: `${seat} HQ`, company: 'Staff' });
    unopposed(game, 'Stuka 1');
    game.do('Blue', 'attack', { aircraft: 'Stuka 1', stands: 'Staff', near: 'none', rolled: '1 10' });
    expect([game.unit('Blue HQ').fate, game.unit('Red HQ').fate]).toEqual(['in play', 'eliminated']);
  });

  test('a tracked gun spends its shot even when it is given by its kind', () => {
    const game = inbound(battle(), 'Hunter', 'Stuka 1');
    const fire = (aircraft, guns, rolled) => game.do('Red', 'flak', { aircraft, guns, rolled });
    expect(fire('Hunter', 'quad mg at 6', '5')).toContain('Quad Maxim: 5');
    expect(() => fire('Stuka 1', 'quad mg at 6')).toThrow('has had its one shot');
    game.do('Red', 'add flak', { name: 'Oerlikon', gun: '20mm', count: 2 });
    expect(() => fire('Hunter', '20mm at 6')).toThrow('could be Oerlikon 1 or Oerlikon 2');
    expect(fire('Hunter', '2x 20mm at 6', '5 6')).toMatch(/Oerlikon 1: 5.*Oerlikon 2: 6/);
  });

  test('the odds on a dozen named stands are exact', () => {
    const game = battle();
    game.do('Red', 'add stand', { name: 'Crowd', count: 11 });
    // A Regular stand survives 1 − 0.7 × 0.4 of the time, and the T-34 1 − 0.5 × 0.4: 1 − 0.72¹¹ × 0.8.
    expect(game.do('Blue', 'attack', { aircraft: 'Stuka 1', stands: 'Crowd, T-34 1', odds: true })).toMatch(
      /97.8% At least one stand eliminated.*Exact/s,
    );
  });

  test('an anti-armour attack on infantry only forces a morale test', () => {
    const game = unopposed(battle(), 'Hunter');
    expect(game.do('Blue', 'attack', { aircraft: 'Hunter', stands: 'Rifles', near: 'none' })).toContain('test morale');
    expect(game.unit('Rifles').marks).toContain('must-test');
    expect(game.last.rolls.open).toBeUndefined();
  });

  test('an abort lasts the turn and spares the later guns; a loss lasts the game', () => {
    const game = inbound(battle(), 'Stuka 1', 'Stuka 2');
    game.do('Red', 'flak', { aircraft: 'Stuka 1', guns: 'Quad Maxim at 6, 37mm M1939 at 10', rolled: '9' });
    game.do('Red', 'flak', { aircraft: 'Stuka 2', guns: '37mm M1939 at 10', rolled: '10 7' });
    expect(() => game.do('Blue', 'attack', { aircraft: 'Stuka 1' })).toThrow('driven off');
    game.done();
    unopposed(game, 'Stuka 1');
    expect(game.do('Blue', 'attack', { aircraft: 'Stuka 1', stands: 'Rifles', near: 'none', rolled: '7 1' })).toContain(
      '1 hit',
    );
    expect(() => game.do('Blue', 'attack', { aircraft: 'Stuka 2' })).toThrow('shot down');
  });

  test.each([
    ['Red', 'attack', { aircraft: 'Hunter' }, 'belongs to Blue'],
    ['Blue', 'flak', { aircraft: 'Hunter', guns: 'Quad Maxim at 6' }, 'belongs to Red'],
    ['Red', 'flak', { aircraft: 'Hunter', guns: 'Quad Maxim at 6, Quad Maxim at 7' }, 'listed twice'],
    ['Red', 'flak', { aircraft: 'Hunter', guns: 'Rifles at 6' }, 'no anti-aircraft gun'],
    ['Blue', 'attack', { aircraft: 'Hunter', stands: 'T-34', armour: 1 }, 'armour as 5'],
    ['Blue', 'attack', { aircraft: 'Hunter', stands: 'T-34', spotted: true }, 'no FAC'],
    ['Blue', 'smoke', {}, 'no marking battery'],
    ['Red', 'add flak', { name: '88mm' }, 'over 56 mm'],
    ['Blue', 'result', { stand: 'Rifles', result: 'eliminated' }, 'by:'],
  ])('%s may not %s %o', (seat, name, input, why) =>
    expect(() => unopposed(battle(), 'Hunter').do(seat, name, input)).toThrow(why),
  );

  test('guns never fire at friends, nor with movement orders', () => {
    const game = battle();
    game.do('Red', 'add aircraft', { name: 'Il-2' });
    game.do('Red', 'conditions', { superiority: 'Blue' });
    game.do('Red', 'place', { aircraft: 'Il-2' });
    inbound(game, 'Hunter');
    game.do('Red', 'strike', { aircraft: 'Il-2', rolled: '1' });
    expect(() => game.do('Red', 'flak', { aircraft: 'Il-2', guns: 'Quad Maxim at 6' })).toThrow('their own aircraft');
    game.do('Red', 'moving', { stands: 'Quad Maxim' });
    expect(() => game.do('Red', 'flak', { aircraft: 'Hunter', guns: 'Quad Maxim at 6' })).toThrow('movement orders');
  });

  test.each([false, true])('flak spends ground fire: %s', (spends) => {
    const game = inbound(battle({ 'flak-spends-fire': spends }), 'Hunter');
    game.do('Red', 'flak', { aircraft: 'Hunter', guns: 'Quad Maxim at 6', rolled: '5' });
    const shoot = () => game.do('umpire', 'result', { stand: 'Grenadiers 1', result: 'eliminated', by: 'Quad Maxim' });
    if (spends) expect(shoot).toThrow('uses up its ground fire');
    else expect(shoot()).toContain('eliminated by Quad Maxim');
  });

  test('cover and weather bar attacks', () => {
    const game = battle();
    for (const tank of ['T-34 1', 'T-34 2', 'T-34 3']) game.correct(tank, 'ground', 'edge');
    game.do('Blue', 'place', { aircraft: 'Hunter', mission: 'strafe' });
    game.do('Blue', 'place', { aircraft: 'Stuka 1' });
    for (const aircraft of ['Hunter', 'Stuka 1']) game.do('Blue', 'strike', { aircraft, rolled: '1' });
    game.do('Red', 'moving', { stands: 'Quad Maxim, 37mm M1939' });
    game.do('Blue', 'add stand', { name: 'ALO', controller: true });
    expect(() => game.do('Blue', 'attack', { aircraft: 'Stuka 1', stands: 'T-34 1' })).toThrow('edge of cover');
    expect(
      game.do('Blue', 'attack', { aircraft: 'Stuka 1', stands: 'T-34 1', near: 'none', spotted: true, rolled: '6' }),
    ).toContain('Needs 5');
    expect(
      game.do('Blue', 'attack', { aircraft: 'Hunter', strafing: true, stands: 'Rifles', near: 'none', rolled: '6 6' }),
    ).toContain('Strafing');
    game.do('Red', 'conditions', { visibility: 19 });
    expect(() => game.do('Blue', 'strike', { aircraft: 'Stuka 2' })).toThrow('at least 20″');
  });

  test('smoke needs the marking battery, once a turn, and clears', () => {
    const game = battle();
    game.do('Blue', 'conditions', { battery: 'Corps guns' });
    expect(game.do('Blue', 'smoke', { dedicated: false, caller: 'regular', rolled: '3' })).toContain(
      'Corps guns mark the point',
    );
    expect(() => game.do('Blue', 'smoke')).toThrow('one request');
    expect(game.do('Blue', 'redirect', { aircraft: 'Hunter', smoke: true, rolled: '9' })).toContain('primary');
    expect(() => game.do('Blue', 'redirect', { aircraft: 'Hunter' })).toThrow('rolled already');
    game.do('Red', 'flak', { aircraft: 'Hunter', guns: '37mm at 1', rolled: '9' });
    game.done();
    expect(() => game.do('Blue', 'redirect', { aircraft: 'Hunter', smoke: true })).toThrow('no smoke');
  });
});

describe('arrivals and placement', () => {
  function sky() {
    const game = new Sandbox(cdtob);
    game.do('Red', 'add aircraft', { name: 'Spitfire; Typhoon', arrives: 5 });
    game.do('Blue', 'add aircraft', { name: 'Bf-109; Stuka; Storch', arrives: 5, until: 1 });
    return game;
  }
  const place = (game, aircraft, more) => game.do('umpire', 'place', { aircraft, ...more });

  test('an aircraft comes only by its roll, in its turns', () => {
    const game = sky();
    expect(game.do('Red', 'arrivals', { rolled: '6 5 6 6 6' })).toContain('Typhoon arrives for Red');
    expect(() => place(game, 'Spitfire')).toThrow('has not arrived');
    expect(() => game.do('Red', 'arrivals')).toThrow('have been rolled');
    game.do('Red', 'strike', { aircraft: 'Typhoon' });
    game.do('Red', 'attack', { aircraft: 'Typhoon', targets: 0 });
    expect(game.done()).toContain('Leaving the table: Typhoon');
    expect(game.do('Red', 'arrivals', { rolled: '6 6' })).toContain('No aircraft arrive');
  });

  test('fighters go before attack aircraft, and the side with air superiority goes second', () => {
    const game = sky();
    game.do('Red', 'conditions', { superiority: 'Red' });
    game.do('Red', 'arrivals', { rolled: '1 1 1 1 6' });
    const order = ['Bf-109', 'Spitfire', 'Stuka', 'Typhoon'];
    for (const [index, name] of order.slice(0, 2).entries()) {
      for (const later of order.slice(index + 1)) expect(() => place(game, later)).toThrow(`place ${name}`);
      expect(() => game.do('Blue', 'strike', { aircraft: 'Stuka' })).toThrow(`place ${name}`);
      place(game, name);
    }
    expect(game.game.waiting[0].question).toContain('(Blue’s first)');
    for (const aircraft of ['Stuka', 'Typhoon']) place(game, aircraft, { mission: 'home' });
    expect(() => game.do('Red', 'attack', { aircraft: 'Spitfire' })).toThrow('placed to patrol');
    expect(() => game.do('Blue', 'flak', { aircraft: 'Spitfire', guns: '37mm at 1', strafing: true })).toThrow(
      'mission as patrol',
    );
  });

  test('without air superiority the winner of the initiative places first', () => {
    const game = sky();
    game.do('Red', 'arrivals', { rolled: '1 6 1 6 6' });
    expect(() => place(game, 'Spitfire')).toThrow('initiative');
    game.do('Red', 'initiative', { rolled: '3 8' });
    expect(waiting(game)).toBe('Blue fighters');
  });

  test('fighters fight once, both at the same time', () => {
    const game = sky();
    game.do('Red', 'arrivals', { rolled: '1 6 1 6 6' });
    game.do('Red', 'initiative', { rolled: '8 3' });
    for (const name of ['Spitfire', 'Bf-109']) place(game, name);
    expect(waiting(game)).toBe('Blue fight');
    const duel = { fighter: 'Spitfire', enemy: 'Bf-109' };
    expect(() => game.do('Red', 'fighters', { ...duel, range: 25 })).toThrow('do not overlap');
    game.do('Red', 'fighters', { ...duel, rolled: '7 10 10 6' });
    expect([game.unit('Spitfire').lost, game.unit('Bf-109').lost]).toEqual([false, true]);
    expect(() => game.do('Red', 'fighters', duel)).toThrow('one sortie');
  });

  test('any enemy fighter stops a spotter calling fire', () => {
    const [clear, hunted] = [sky(), sky()];
    clear.do('Red', 'arrivals', { rolled: '6 6 1 6 1' });
    place(clear, 'Storch');
    const target = { range: 2, target: 'personnel', posture: 'still', battery: 'supporting' };
    expect(clear.do('Blue', 'call-fire', { spotter: 'Storch', ...target, rolled: '3' })).toContain('answers');
    expect(hunted.do('Red', 'arrivals', { rolled: '1 6 1 6 1' })).toContain('It is evading Spitfire');
    expect(() => hunted.do('Blue', 'call-fire', { spotter: 'Storch' })).toThrow('gone home');
  });
});

describe('types of your own', () => {
  test.each([
    [{ bombs: 1000 }, 'fighter-bomber'],
    [{ rockets: 8 }, 'fighter-bomber'],
    [{ bombs: 999, rockets: 7 }, 'light'],
    [{ bombs: 2000, penetration: 6 }, 'anti-armour'],
    [{}, 'strafer'],
    [{ class: 'fighter' }, 'fighter'],
  ])('a load of %o is %s', (load, role) => {
    const game = new Sandbox(cdtob);
    game.do('Red', 'profile aircraft', { name: '__proto__', ...load });
    game.do('Red', 'add aircraft', { name: 'Mine', type: '__proto__' });
    expect(game.unit('Mine').profile.role).toBe(role);
  });

  test('they work without units too', () => {
    const game = new Sandbox(cdtob);
    game.do('Red', 'profile aircraft', { name: 'One-gun', guns: 1 });
    game.do('Red', 'profile gun', { name: 'Flakvierling', calibre: 20, barrels: 4 });
    expect(() => game.do('Red', 'attack', { aircraft: 'One-gun' })).toThrow('two guns');
    expect(game.do('Red', 'flak', { aircraft: 'Stuka', guns: 'Flakvierling at 15', rolled: '4 3' })).toContain('at −3');
  });

  test('a roster includes the type of an aircraft that came from an earlier game', () => {
    const first = new Sandbox(cdtob);
    first.do('Red', 'profile aircraft', { name: 'Pe-2', bombs: 1300 });
    first.do('Red', 'add aircraft', { name: 'Pe-2', count: 2 });
    const rows = cdtob.records.roster.rows(new Sandbox(cdtob, { veterans: first.survivors() }).table());
    expect(rows.map(({ kind, input }) => `${kind} ${input.name}`)).toEqual([
      'aircraft type Pe-2',
      'aircraft Pe-2 1',
      'aircraft Pe-2 2',
    ]);
  });

  test('a roster’s rows build the same game again', () => {
    const game = battle();
    game.do('Red', 'profile aircraft', { name: 'Odd', penetration: 3, bob: 4, attacks: 1, build: 'fragile' });
    game.do('Red', 'profile gun', { name: 'Bofors', calibre: 40 });
    game.do('Red', 'add aircraft', { name: 'Odd', arrives: 4, from: 2, pilot: 'elite' });
    game.do('Red', 'add flak', { name: 'Bofors', type: 'soft', morale: 9 });
    const again = new Sandbox(cdtob);
    for (const { kind, input } of cdtob.records.roster.rows(game.table())) {
      again.do('umpire', cdtob.records.roster.kinds.find((each) => each.kind === kind).action, input);
    }
    const named = ({ state }) =>
      state.units.map(({ id, ...unit }) => unit).sort((a, b) => a.name.localeCompare(b.name));
    expect(named(again)).toEqual(named(game));
    expect(again.state.gunProfiles).toEqual(game.state.gunProfiles);
  });
});

test('corrections put back a shot, a sortie and a lost stand', () => {
  const game = inbound(battle(), 'Hunter');
  game.do('Red', 'flak', { aircraft: 'Hunter', guns: '37mm M1939 at 6', rolled: '10 10' });
  game.do('Red', 'result', { stand: 'T-34 1', result: 'eliminated' });
  game.correct('37mm M1939', 'fired', 'no');
  game.correct('Hunter', 'shot-down', 'no');
  game.correct('Hunter', 'sortie-end', 'none');
  game.correct('Hunter', 'penalty', 1);
  game.correct('T-34 1', 'fate', 'in play');
  game.correct('T-34 1', 'armour', 7);
  game.do('Red', 'flak', { aircraft: 'Hunter', guns: '37mm M1939 at 6, Quad Maxim at 11', rolled: '1' });
  expect(game.do('Blue', 'attack', { aircraft: 'Hunter', stands: 'T-34 1', near: 'none', rolled: '4 4' })).toMatch(
    /Needs 3.*side armour 7/,
  );
});
