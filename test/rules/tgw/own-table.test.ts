import { describe, expect, it } from 'vitest';
import { tgw } from '../../../src/rules/tgw/index.ts';
import { Sandbox } from '../../support/sandbox.ts';

/** Red's Camel and Brisfit face Blue's Albatros and rifles. */
function table(options = {}) {
  const game = new Sandbox(tgw, { options });
  game.do('Red', 'add', { name: 'Camel', bombs: 2 });
  game.do('Red', 'add', { name: 'Brisfit', profile: 'two-seater' });
  game.do('Blue', 'add', { name: 'Albatros' });
  game.do('Blue', 'troops', { name: 'Rifles', models: 3 });
  const camel = (name, input = {}) => game.do('Red', name, { aircraft: 'Camel', ...input });
  const hit = (kind, rolled) => game.do('Red', 'damage', { aircraft: 'Camel', hit: kind, rolled });
  const round = () => game.done('Red') + game.done('Blue');
  return { game, camel, hit, round };
}
const BOMB = { weapon: 'bomb', rolled: 'hit 2' };

describe('attacks', () => {
  it('count the bombs, duds included', () => {
    const { camel, round } = table();
    camel('speed', { speed: 18 });
    expect(camel('drop', { weapon: 'bomb', rolled: 'hit misfire' })).toContain('Camel: 1 bomb left');
    round();
    camel('drop', BOMB);
    round();
    expect(() => camel('drop', BOMB)).toThrow('Camel has no bombs left');
  });

  it('use the speed that the game holds, and never a typed one instead', () => {
    const { camel } = table();
    expect(() => camel('drop', BOMB)).toThrow(/no speed yet/);
    camel('speed', { speed: 26 });
    expect(() => camel('drop', BOMB)).toThrow(/At 26″ Camel is flying fast/);
    expect(() => camel('drop', { ...BOMB, speed: 18 })).toThrow(/speed as 26″, not 18″/);
    expect(() => camel('strafe', { guns: 4 })).toThrow(/guns as 2, not 4/);
  });

  it('give each crewman one action a turn', () => {
    const { game, round } = table();
    const brisfit = (name, input) => game.do('Red', name, { aircraft: 'Brisfit', speed: 18, ...input });
    brisfit('drop', BOMB);
    expect(() => brisfit('strafe', { by: 'observer' })).toThrow(/observer has already acted/);
    expect(brisfit('strafe', { rolled: '1 1' })).toContain('Brisfit’s pilot misses');
    expect(() => brisfit('drop', BOMB)).toThrow(/whole crew has already acted/);
    expect(() => brisfit('speed', { speed: 30 })).toThrow(/its move for this turn is over/);
    round();
    expect(brisfit('dogfight', { range: 5, angle: 170, rolled: '1 1' })).toContain('Brisfit’s observer misses');
  });

  it('offer the crewman and the units that have yet to act, and then the other side’s', () => {
    const { game } = table();
    const strafe = () => game.do('Red', 'strafe', { aircraft: 'Brisfit', speed: 18, rolled: '1 1' }).match(/\[.*\]/g);
    expect(strafe()).toEqual(['[Drop a bomb]', '[Fire at an aircraft]', '[Strafe]', '[Move Camel]', '[End my turn]']);
    expect(strafe()).toEqual(['[Move Camel]', '[End my turn]']);
    expect(game.done('Red').match(/\[.*\]/g)).toEqual(['[Move Albatros]', '[Fire Rifles]']);
  });

  it('are for the owner alone', () => {
    expect(() => table().game.do('Blue', 'speed', { aircraft: 'Camel', speed: 18 })).toThrow(/belongs to Red/);
  });

  it('remove models, and pin troops for their next turn', () => {
    const { game, camel } = table();
    camel('strafe', { speed: 18, target: 'Rifles', rolled: '5 1 1 1 3' });
    game.do('Red', 'drop', { ...BOMB, aircraft: 'Brisfit', speed: 18 });
    game.do('Red', 'blast', { weapon: 'bomb', target: 'Rifles', under: 1, rolled: '1 6 6' });
    expect(game.done('Red')).toContain('Rifles (Blue) · pinned');
    const fire = () => game.do('Blue', 'ground-fire', { unit: 'Rifles', target: 'Camel', range: 12, rolled: '1 1' });
    expect(fire).toThrow(/pinned/);
    game.done('Blue');
    expect(fire()).toContain('2 shots at Strength 3, hitting on 4+');
    expect(fire).toThrow(/already fired/);
  });

  it('make an ace at the fifth kill, who then hits on one less', () => {
    const { game, camel, round } = table();
    game.correct('Camel', 'kills', 4);
    const kill = camel('dogfight', { speed: 18, target: 'Albatros', range: 6, rolled: '4 3 3 3 6 6' });
    expect(kill).toMatch(/Camel shoots down Albatros[\s\S]*5 kills, an ace from now on/);
    round();
    expect(camel('dogfight', { range: 6, odds: true })).toContain('hitting on 3+');
  });
});

describe('damage', () => {
  it('makes an evading pilot fly straight for one turn', () => {
    const { game, camel, hit, round } = table();
    game.done('Red');
    hit('glancing', '1');
    hit('glancing', '2');
    expect(game.done('Blue')).toContain('must fly straight');
    expect(() => camel('speed', { speed: 18, turns: 1 })).toThrow(/may not turn.*evading/);
    camel('speed', { speed: 18 });
    expect(camel('drop', BOMB)).toContain('on the mark');
    round();
    expect(camel('speed', { speed: 18, turns: 3 })).toContain('Up to 3 turns');
  });

  it('bars every attack for a turn after a penetrating 1, even when the table ends its turn together', () => {
    const { game, camel, hit } = table();
    camel('speed', { speed: 18 });
    hit('penetrating', '1');
    game.done();
    camel('speed', { speed: 18 });
    expect(() => camel('drop', BOMB)).toThrow(/evading/);
    expect(() => camel('strafe')).toThrow(/evading/);
    game.done();
    expect(camel('drop', BOMB)).toContain('on the mark');
  });

  it('takes a turn away for each aileron hit, down to none', () => {
    const { camel, hit } = table();
    hit('glancing', '3');
    expect(hit('glancing', '3')).toContain('2 turns fewer');
    expect(() => camel('speed', { speed: 18, turns: 2 })).toThrow(/may make 1 turn.*ailerons/);
    expect(camel('speed', { speed: 30 })).toContain('It may not turn');
  });

  it('keeps the lowest engine limit', () => {
    const { camel, hit, round } = table();
    camel('speed', { speed: 24 });
    hit('penetrating', '4');
    hit('glancing', '4');
    round();
    expect(() => camel('drop', BOMB)).toThrow(/at most 18″/);
    expect(() => camel('speed', { speed: 19 })).toThrow(/at most 18″.*engine/);
  });

  it('rolls for each turn with a damaged rudder, and a failure uses the turn', () => {
    const { camel, hit } = table();
    expect(() => camel('rudder')).toThrow(/sound/);
    hit('penetrating', '3');
    expect(camel('speed', { speed: 18, turns: 2, rolled: '3 4' })).toContain('1 turn made of 2');
    expect(() => camel('speed', { speed: 18 })).toThrow(/already moved/);
    expect(camel('rudder', { rolled: '1' })).toContain('fails to turn');
    expect(() => camel('rudder')).toThrow(/0 turns left/);
  });

  it('crashes a doomed aircraft before anything else moves', () => {
    const { game, camel, hit } = table({ 'crash-on-the-spot': true });
    expect(() => camel('crash')).toThrow(/not going down/);
    hit('penetrating', '5');
    expect(() => hit('glancing', '1')).toThrow(/cannot be attacked/);
    expect(game.done('Blue')).toContain('[Crash Camel]');
    const next = () => game.do('Red', 'speed', { aircraft: 'Brisfit', speed: 12 });
    expect(next).toThrow(/Camel must crash before/);
    expect(camel('crash', { rolled: 'hit 1 2 3' })).toContain('crashes on the spot');
    expect(next()).toContain('Brisfit flies 12″');
    expect(() => camel('crash')).toThrow(/already crashed/);
  });
});

describe('leaving the table', () => {
  it('allows a drop but no guns, puts it out of reach, and brings it back slowly', () => {
    const { game, camel } = table();
    camel('speed', { speed: 18, leaves: true });
    expect(() => camel('strafe')).toThrow(/off the table/);
    expect(camel('drop', BOMB)).toContain('on the mark');
    expect(game.done('Red')).toContain('returns where it left');
    expect(() => game.do('Blue', 'ground-fire', { unit: 'Rifles', target: 'Camel', range: 1 })).toThrow(/out of reach/);
    expect(() => camel('drop', BOMB)).toThrow(/off the table/);
    expect(() => camel('speed', { speed: 19 })).toThrow(/returns to the table at slow speed/);
    expect(camel('speed', { speed: 18 })).toContain('returns and flies');
  });

  it('allows no drop either, as an option', () => {
    const { camel } = table({ 'drop-when-leaving': false });
    camel('speed', { speed: 18, leaves: true });
    expect(() => camel('drop', BOMB)).toThrow(/off the table/);
  });
});

describe('runways', () => {
  it('bar attacks on landing and taking off, and rearm after a whole turn parked', () => {
    const { game, camel, round } = table();
    camel('drop', { ...BOMB, speed: 18 });
    round();
    camel('land', { speed: 12 });
    expect(() => camel('drop', BOMB)).toThrow(/lands or takes off/);
    expect(round()).not.toContain('rearmed');
    expect(round()).toContain('Camel is rearmed');
    camel('take-off', { speed: 18 });
    expect(() => camel('strafe')).toThrow(/lands or takes off/);
    expect(game.unit('Camel').left.bomb).toBe(2);
  });

  it('leave a parked aircraft with its armour but no height, and no crash', () => {
    const { game, camel } = table();
    camel('land', { speed: 12 });
    const fire = { unit: 'Rifles', target: 'Camel', range: 24, rolled: '4 1 1 6 6' };
    expect(game.do('Blue', 'ground-fire', fire)).toContain('Fire from Rifles destroys Camel');
    expect(game.unit('Camel').where).toBe('crashed');
  });

  it('say that a parked aircraft is destroyed, not that it will crash', () => {
    const { camel, hit } = table();
    camel('land', { speed: 12 });
    expect(hit('glancing', '6')).toMatch(/destroyed where it stands(?![\s\S]*crash)/i);
  });
});

describe('profiles and rosters', () => {
  function armed() {
    const { game } = table();
    game.do('Red', 'weapon', { name: 'Davis gun', type: 'machine-gun', range: 30, strength: 7 });
    game.do('Red', 'profile', { name: 'Gunbus', 'rear-guns': 1, gun: 'davis', grenades: 3 });
    game.do('Red', 'add', { name: 'Vickers', count: 2, profile: 'gunbus', kills: 5 });
    game.do('Blue', 'target', { name: 'Dump', models: 2 });
    return game;
  }

  it('fires a club’s own weapon from its own aircraft', () => {
    const shot = { aircraft: 'Vickers 2', by: 'observer', speed: 18, range: 30, odds: true };
    expect(armed().do('Red', 'dogfight', shot)).toContain('Davis gun: 1 shot at Strength 7, hitting on 6+');
  });

  it('fires the observer’s gun rather than the pilot’s pistol, unless it does not bear', () => {
    const shot = (more) => armed().do('Red', 'dogfight', { aircraft: 'Vickers 1', speed: 18, range: 5, ...more });
    expect(shot({})).toMatch(/observer[\s\S]*Davis gun: 1 shot/);
    expect(shot({ angle: 0 })).toMatch(/pilot[\s\S]*Pistol: 1 shot/);
    expect(() => shot({ angle: 0, weapon: 'Davis gun' })).toThrow(/180° astern/);
  });

  it('keeps artillery from firing upward', () => {
    const { game } = table();
    game.do('Blue', 'weapon', { name: 'Howitzer', type: 'artillery', range: 72, strength: 8 });
    const fire = { weapon: 'howitzer', target: 'Camel', range: 1, 'target-speed': 18 };
    expect(() => game.do('Red', 'ground-fire', fire)).toThrow(/Only small arms and machine guns/);
  });

  it('takes stand-in numbers from the options', () => {
    const { camel } = table({ 'lmg-strength': 5 });
    expect(camel('dogfight', { speed: 18, range: 6, odds: true })).toContain('28.7% Shot down');
  });

  it('exports rows that build the same roster again', () => {
    const game = armed();
    const copy = new Sandbox(tgw);
    for (const { kind, input } of tgw.records.roster.rows(game.table()))
      copy.do('umpire', tgw.records.roster.kinds.find((each) => each.kind === kind).action, input);
    expect(copy.state).toEqual(game.state);
  });

  it('carries pilots, their weapons and troops’ losses into the next game, but not the dead', () => {
    const game = armed();
    game.correct('Camel', 'doom', 'pilot-killed');
    game.do('Blue', 'losses', { unit: 'Rifles', models: 1 });
    const next = new Sandbox(tgw, { veterans: game.survivors() });
    expect(game.survivors()[0]).toMatchObject({ lost: true, summary: 'shot down, with 0 kills' });
    expect(next.unit('Camel')).toBeUndefined();
    expect(next.unit('Vickers 1')).toMatchObject({ kills: 5, ace: true, fit: { gun: 'Davis gun' } });
    expect(next.unit('Rifles').models).toBe(2);
  });

  it('corrects the turns tried and the use of a runway', () => {
    const { game, camel, hit } = table();
    hit('penetrating', '3');
    camel('speed', { speed: 18 });
    game.correct('Camel', 'turns-made', 3);
    expect(() => camel('rudder')).toThrow(/0 turns left/);
    game.correct('Camel', 'used-runway', 'yes');
    expect(() => camel('strafe')).toThrow(/lands or takes off/);
  });

  it('shows and corrects what it tracks', () => {
    const { game } = table();
    const values = {
      speed: 20,
      bombs: 1,
      ailerons: 1,
      rudder: 'yes',
      'top-speed': 24,
      evasion: 'straight',
      'pilot-acted': 'yes',
    };
    for (const [what, value] of Object.entries(values)) game.correct('Camel', what, value);
    expect(tgw.records.describe(game.unit('Camel'), game.table())).toMatch(
      /20″ \(medium\).*1 bomb left.*at most 24″.*1 turn fewer.*rudder.*evading.*pilot has acted/,
    );
  });
});
