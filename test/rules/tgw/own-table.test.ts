import { describe, expect, it } from 'vitest';
import { waveThrough } from '../../../src/engine/orders/own-table.ts';
import { tgw } from '../../../src/rules/tgw/index.ts';
import { Sandbox } from '../../support/sandbox.ts';

/** Red's Camel faces Blue's Albatros and rifles. */
function table(options = {}, fit = { bombs: 2, grenades: 1 }) {
  const game = new Sandbox(tgw, { options });
  game.do('Red', 'add', { name: 'Camel', ...fit });
  game.do('Blue', 'add', { name: 'Albatros' });
  game.do('Blue', 'troops', { name: 'Rifles', models: 3 });
  const camel = (name, input = {}) => game.do('Red', name, { aircraft: 'Camel', ...input });
  const fly = (speed, more) => camel('speed', { speed, ...more });
  const hit = (kind, rolled) => game.do('Red', 'damage', { aircraft: 'Camel', hit: kind, rolled });
  /** Ends Red's go, and flies the Albatros if it can fly. */
  const toBlue = () =>
    game.done('Red') +
    (game.unit('Albatros').harm.doom ? '' : game.do('Blue', 'speed', { aircraft: 'Albatros', speed: 18 }));
  const round = () => toBlue() + game.done('Blue');
  const rifles = (input) => game.do('Blue', 'ground-fire', { unit: 'Rifles', target: 'Camel', ...input });
  const labels = () => game.choices().map(({ label }) => label);
  return { game, camel, fly, hit, toBlue, round, rifles, labels };
}
const BOMB = { weapon: 'bomb', rolled: 'hit 2' };
const DUD = { weapon: 'bomb', rolled: 'hit misfire' };
const AT_RIFLES = { target: 'Rifles', range: 5 };
const TWO_SEATER = { profile: 'two-seater' };
const wave = (game) => game.change({ user: 'umpire' }, waveThrough);

describe('the sequence', () => {
  it('begins with whichever side acts first, and keeps that order', () => {
    const { game, fly } = table();
    expect(game.do('Blue', 'speed', { speed: 18 })).toContain('Blue goes first');
    expect(() => fly(18)).toThrow('waiting for Blue');
    game.done('Blue');
    fly(18);
    expect(game.done('Red')).toContain('Turn 2');
    expect(game.game.waiting).toMatchObject([{ seat: 'Blue', kind: 'fly' }]);
  });

  it('holds an aircraft to the speed that it bombed at while it is shot at', () => {
    const { game, camel, fly, toBlue, rifles } = table();
    fly(18);
    camel('drop', DUD);
    toBlue();
    expect(() => fly(30)).toThrow('waiting for Blue');
    expect(() => game.done('Red')).toThrow('waiting for Blue');
    expect(() => rifles({ range: 1, 'target-speed': 30 })).toThrow('speed as 18″, not 30″');
  });

  it('makes every aircraft fly, each turn, before anybody shoots', () => {
    const { game, camel, fly, round } = table();
    game.do('Red', 'add', { name: 'Pup' });
    fly(18);
    expect(() => camel('drop', DUD)).toThrow('waiting for Red to fly Pup');
    expect(() => game.done('Red')).toThrow('waiting for Red to fly Pup');
    expect(game.do('Red', 'speed', { speed: 30 })).toContain('Pup flies 30″');
    expect(fly(12)).toContain('Camel flies 12″');
    game.do('Red', 'drop', DUD);
    expect(() => game.do('Red', 'speed', { aircraft: 'Pup', speed: 18 })).toThrow('too late to move Pup');
    round();
    expect(() => camel('drop', DUD)).toThrow('to fly Camel and Pup');
  });

  it('slows a damaged engine even when the move is waved through, and still takes that move', () => {
    const { game, fly, hit, round, labels } = table();
    fly(30);
    hit('glancing', '4');
    expect(round()).toContain('Camel · engine damaged: at most 24″');
    expect(labels()).toEqual(['Move Camel', 'Land Camel', 'Wave it through']);
    wave(game);
    expect(game.unit('Camel').speed).toBe(24);
    expect(fly(12)).toContain('flies 12″');
  });

  it('asks who is under each marker', () => {
    const { game, camel, fly, labels } = table();
    fly(18);
    camel('drop', BOMB);
    expect(labels()).toEqual(['Blast on Rifles', 'Nobody is under it', 'Wave it through']);
    expect(() => game.done('Red')).toThrow('say who is under the bomb’s marker');
    expect(() => game.do('Blue', 'clear')).toThrow('You have no marker');
    game.do('Red', 'clear');
    expect(labels()).toEqual(['End Red’s turn']);
  });

  it('offers the same marker again while it could cover another unit', () => {
    const { game, camel, fly, labels } = table();
    game.do('Red', 'troops', { name: 'Tommies' });
    fly(18);
    camel('drop', BOMB);
    game.do('Red', 'blast', { weapon: 'bomb', target: 'Rifles', under: 1 });
    expect(labels()).toContain('Another unit is under the bomb');
    game.do('Red', 'blast', { weapon: 'bomb', target: 'Tommies', under: 1 });
    expect(labels()).not.toContain('Another unit is under the bomb');
  });

  it('goes on, in a game stored with no agenda, with the side that is in mid-turn', () => {
    const { game, fly } = table();
    game.arrange((state) => {
      state.agenda = [];
      Object.assign(state.units[1], { speed: 18 }).thisTurn.acted = ['pilot'];
    });
    expect(() => fly(18)).toThrow('waiting for Blue to attack');
    game.done('Blue');
    expect(fly(18)).toContain('Camel flies');
  });

  it('offers no ally as a target, and owes an ally nothing', () => {
    const { game, fly, labels } = table();
    game.do('Red', 'add', { name: 'Pup' });
    fly(18);
    const allied = { ...game.table(), areEnemies: () => false };
    expect(tgw.sequence.steps.fly.asks(allied, { seat: 'Red' })).toMatchObject([{ owedTo: [] }]);
    game.do('Red', 'speed', { speed: 18 });
    expect(labels().join()).toContain('Albatros');
    const choices = tgw.sequence.decisions.attack({ ...game.table(), areEnemies: () => false }, { seat: 'Red' });
    expect(choices.map(({ label }) => label).join()).not.toContain('Albatros');
  });

  it('takes in a newcomer, forgets a unit that is removed, and goes round three sides', () => {
    const game = new Sandbox(tgw, { seats: ['Red', 'Blue', 'Green'] });
    const waiting = () => game.game.waiting.map(({ seat, kind }) => `${seat} ${kind}`).join();
    game.done('Blue');
    expect(waiting()).toBe('Green attack');
    game.do('Green', 'add', { name: 'Spad' });
    expect(waiting()).toBe('Green fly');
    game.remove('Spad');
    game.done('Green');
    expect(waiting()).toBe('Red attack');
    game.done('Red');
    expect([waiting(), game.game.board.turn]).toEqual(['Blue attack', 2]);
  });

  it('offers each crewman’s attacks, and a menu of targets only when there are several', () => {
    const { game, camel, fly, labels } = table({}, TWO_SEATER);
    fly(30);
    camel('strafe', { by: 'pilot', rolled: '1 1' });
    expect(labels()).toEqual([
      'Camel’s observer fires at Albatros',
      'Camel’s observer strafes Rifles',
      'End Red’s turn',
    ]);
    game.do('Blue', 'add', { name: 'Pfalz' });
    expect(game.choices().map(({ form }) => form)).toEqual([['target', 'range'], ['range', 'cover'], undefined]);
  });
});

describe('movement', () => {
  it.each([
    [12, 3],
    [18, 3],
    [18.1, 2],
    [24, 2],
    [24.1, 1],
    [30, 1],
  ])('of %d″ allows %d turns', (speed, turns) => {
    const { fly } = table();
    expect(() => fly(speed, { turns: turns + 1 })).toThrow(/may make/);
    expect(fly(speed, { turns })).toContain(`Camel flies ${speed}″`);
  });

  it.each([11.9, 30.1])('of %d″ is refused', (speed) => {
    expect(() => table().fly(speed)).toThrow(/(least 12|most 30)″/);
  });
});

describe('attacks', () => {
  it('count the bombs, duds included', () => {
    const { camel, fly, round } = table();
    for (const left of ['1 bomb left', '0 bombs left']) {
      fly(18);
      expect(camel('drop', DUD)).toContain(left);
      round();
    }
    fly(18);
    expect(() => camel('drop', BOMB)).toThrow('Camel has no bombs left');
  });

  it('use the speed that the game holds, and never a typed one instead', () => {
    const { camel, fly } = table();
    fly(24.1);
    expect(() => camel('drop', BOMB)).toThrow(/At 24.1″ Camel is flying fast/);
    expect(() => camel('drop', { ...BOMB, speed: 18 })).toThrow(/speed as 24.1″, not 18″/);
    expect(() => camel('strafe', { ...AT_RIFLES, guns: 4 })).toThrow(/guns as 2, not 4/);
  });

  it.each([
    ['grenade', 18, 'hit 10', 'on the mark'],
    ['grenade', 18, '90 10', '5″ from the mark'],
    ['grenade', 18.1, '90 10', '10″ from the mark'],
    ['grenade', 24, '90 misfire', 'is a dud'],
    ['bomb', 24, '90 2', '2″ from the mark'],
  ])('drop a %s at %d″ with %s', (weapon, speed, rolled, outcome) => {
    const { camel, fly } = table();
    fly(speed);
    expect(camel('drop', { weapon, rolled })).toContain(outcome);
  });

  it.each([
    [24, 'strafe', { ...AT_RIFLES, range: 12 }, '4 shots at Strength 4, hitting on 5+'],
    [24.1, 'strafe', AT_RIFLES, 'hitting on 6+'],
    [18, 'strafe', { ...AT_RIFLES, weapon: 'pistol', range: 0 }, 'Pistol: 1 shot'],
    [30, 'dogfight', { range: 6, angle: 22.5 }, 'hitting on 4+'],
    [18, 'dogfight', { range: 6.1 }, 'hitting on 5+'],
    [18, 'dogfight', { range: 12 }, 'hitting on 5+'],
    [18, 'dogfight', { range: 12.1 }, 'hitting on 6+'],
    [18, 'dogfight', { range: 24 }, 'must be in the 45° ahead'],
  ])('at %d″ allow %s %o', (speed, name, input, told) => {
    const { camel, fly } = table();
    fly(speed);
    expect(camel(name, { target: 'Albatros', ...input })).toContain(told);
  });

  it.each([
    [18, 'strafe', { ...AT_RIFLES, range: 12.1 }, 'reaches 24″'],
    [18, 'strafe', { target: 'Rifles' }, 'needs range:'],
    [18.1, 'strafe', { ...AT_RIFLES, weapon: 'pistol', range: 0 }, 'only at slow speed'],
    [18, 'dogfight', { range: 24.1 }, 'reaches 24″'],
    [18, 'dogfight', { range: 6, angle: 22.6 }, '22.5° each side'],
  ])('at %d″ refuse %s %o', (speed, name, input, told) => {
    const { camel, fly } = table();
    fly(speed);
    expect(() => camel(name, { target: 'Albatros', ...input })).toThrow(told);
  });

  it.each([
    [24, '5', 'to no effect'],
    [24, '6 3', 'Ailerons damaged'],
  ])('from the ground, on an aircraft at %d″, meet Armour 9 with %s', (speed, rolled, told) => {
    const { fly, toBlue, rifles } = table();
    fly(speed);
    toBlue();
    expect(() => rifles({ range: 12.1 })).toThrow('reaches 24″');
    expect(rifles({ range: 12, rolled: `4 3 3 ${rolled}` })).toContain(told);
  });

  it.each([
    [24, 'Rudder damaged'],
    [24.1, 'Ailerons damaged'],
  ])('penetrate only below fast speed: %d″', (speed, told) => {
    const { game, fly, toBlue } = table();
    fly(speed);
    toBlue();
    expect(game.do('Blue', 'dogfight', { target: 'Camel', range: 6, rolled: '4 1 1 1 6 3' })).toContain(told);
  });

  it('give each crewman one action a turn', () => {
    const { camel, fly, round } = table({}, TWO_SEATER);
    fly(18);
    camel('drop', DUD);
    expect(() => camel('strafe', { by: 'observer' })).toThrow(/observer has already acted/);
    expect(camel('strafe', { rolled: '1 1' })).toContain('Camel’s pilot misses');
    expect(() => camel('drop', BOMB)).toThrow(/whole crew has already acted/);
    expect(() => fly(30)).toThrow(/its move for this turn is over/);
    round();
    fly(18);
    expect(camel('dogfight', { range: 5, angle: 170, rolled: '1 1' })).toContain('Camel’s observer misses');
  });

  it('are for the owner alone', () => {
    expect(() => table().game.do('Blue', 'speed', { aircraft: 'Camel', speed: 18 })).toThrow(/belongs to Red/);
  });

  it('remove models, and pin troops for their next turn', () => {
    const { game, camel, fly, toBlue, rifles } = table({}, TWO_SEATER);
    fly(18);
    camel('strafe', { ...AT_RIFLES, by: 'pilot', rolled: '5 1 3' });
    camel('drop', BOMB);
    game.do('Red', 'blast', { weapon: 'bomb', target: 'Rifles', under: 1, rolled: '1 6 6' });
    expect(toBlue()).toContain('Rifles · pinned');
    const fire = () => rifles({ range: 12, rolled: '1 1' });
    expect(fire).toThrow(/pinned/);
    game.done('Blue');
    expect(fire).toThrow(/waiting for Red/);
    fly(18);
    toBlue();
    expect(fire()).toContain('2 shots at Strength 3, hitting on 4+');
    expect(fire).toThrow(/already fired/);
  });

  it('make an ace at the fifth kill, who then hits on one less', () => {
    const { game, camel, fly } = table();
    game.correct('Camel', 'kills', 4);
    fly(18);
    const kill = camel('dogfight', { target: 'Albatros', range: 6, rolled: '4 3 3 3 6 6' });
    expect(kill).toMatch(/Camel shoots down Albatros[\s\S]*5 kills, an ace from now on/);
    game.done('Red');
    expect(camel('dogfight', { range: 6, 'target-speed': 18, odds: true })).toContain('hitting on 3+');
  });
});

describe('damage', () => {
  it('makes an evading pilot fly straight for one turn', () => {
    const { game, camel, fly, hit, toBlue, round } = table();
    fly(18);
    toBlue();
    hit('glancing', '1');
    hit('glancing', '2');
    expect(game.done('Blue')).toContain('must fly straight');
    expect(() => fly(18, { turns: 1 })).toThrow(/may not turn.*evading/);
    fly(18);
    expect(camel('drop', DUD)).toContain('dud');
    round();
    expect(fly(18, { turns: 3 })).toContain('Up to 3 turns');
  });

  it.each(['1', '2'])('bars every attack for one turn after a penetrating %s', (rolled) => {
    const { game, camel, fly, hit, toBlue, round } = table();
    fly(18);
    toBlue();
    hit('penetrating', rolled);
    game.done('Blue');
    expect(() => fly(18, { turns: 1 })).toThrow(/may not turn/);
    fly(18);
    expect(() => camel('drop', BOMB)).toThrow(/evading/);
    expect(() => camel('strafe')).toThrow(/evading/);
    round();
    fly(18);
    expect(camel('drop', BOMB)).toContain('on the mark');
  });

  it('takes a turn away for each aileron hit, down to none', () => {
    const { fly, hit } = table();
    hit('glancing', '3');
    expect(hit('glancing', '3')).toContain('2 turns fewer');
    expect(() => fly(18, { turns: 2 })).toThrow(/may make 1 turn.*ailerons/);
    expect(fly(30)).toContain('It may not turn');
  });

  it('keeps the lowest engine limit', () => {
    const { fly, hit } = table();
    hit('glancing', '4');
    expect(() => fly(24.1)).toThrow(/at most 24″.*engine/);
    fly(24);
    hit('penetrating', '4');
    hit('glancing', '4');
    expect(() => fly(18.1)).toThrow(/at most 18″.*engine/);
    expect(fly(18)).toContain('flies 18″');
  });

  it('rolls for each turn with a damaged rudder, and a failure uses the turn', () => {
    const { game, camel, fly, hit } = table();
    expect(() => camel('rudder')).toThrow(/sound/);
    hit('penetrating', '3');
    expect(game.choices()[0].form).toContain('turns');
    expect(fly(18, { turns: 2, rolled: '3 4' })).toContain('1 turn made of 2');
    expect(() => fly(18)).toThrow(/already moved/);
    expect(game.choices()[0].label).toBe('Camel tries a turn');
    expect(camel('rudder', { rolled: '1' })).toContain('fails to turn');
    expect(() => camel('rudder')).toThrow(/0 turns left/);
  });

  it('spares a pilot who is hit but not wounded', () => {
    const { game, hit } = table();
    hit('glancing', '5 2');
    expect(game.unit('Camel').harm.doom).toBeUndefined();
  });

  it.each([
    ['glancing', '5 3'],
    ['glancing', '6'],
    ['penetrating', '5'],
    ['penetrating', '6'],
  ])('crashes an aircraft in its next turn, before anything else moves: %s %s', (kind, rolled) => {
    const { game, camel, fly, hit, toBlue } = table();
    expect(() => camel('crash')).toThrow(/not going down/);
    fly(18);
    toBlue();
    game.do('Red', 'add', { name: 'Pup' });
    hit(kind, rolled);
    expect(() => hit('glancing', '1')).toThrow(/cannot be attacked/);
    expect(() => camel('crash')).toThrow('waiting for Blue');
    game.done('Blue');
    const next = () => game.do('Red', 'speed', { aircraft: 'Pup', speed: 12 });
    expect(next).toThrow('waiting for Red to crash Camel');
    expect(game.do('Red', 'crash', { rolled: '90 1 2 3' })).toContain('Camel crashes 6″');
    expect(next).toThrow('under the crash’s marker');
    game.do('Red', 'blast', { weapon: 'crash', target: 'Rifles', under: 1 });
    expect(next()).toContain('Pup flies 12″');
    expect(() => camel('crash')).toThrow(/already crashed/);
  });

  it('still crashes it when that step is waved through', () => {
    const { game, fly, hit, round } = table();
    fly(18);
    hit('glancing', '6');
    round();
    expect(wave(game)).toContain('Camel crashes');
    expect(game.game.waiting).toMatchObject([{ seat: 'Red', kind: 'blast' }]);
  });
});

describe('leaving the table', () => {
  it('allows a drop but no guns, puts it out of reach, and brings it back slowly', () => {
    const { game, camel, fly, toBlue, rifles } = table();
    fly(18, { leaves: true });
    expect(() => camel('strafe')).toThrow(/off the table/);
    expect(camel('drop', DUD)).toContain('dud');
    toBlue();
    expect(() => rifles({ range: 1 })).toThrow(/out of reach/);
    expect(game.done('Blue')).toContain('returns where it left');
    expect(() => game.done('Red')).toThrow('to fly Camel');
    expect(() => fly(18.1)).toThrow(/returns to the table at slow speed/);
    expect(fly(18)).toContain('returns and flies');
  });

  it('allows no drop either, as an option', () => {
    const { camel, fly } = table({ 'drop-when-leaving': false });
    fly(18, { leaves: true });
    expect(() => camel('drop', BOMB)).toThrow(/off the table/);
  });
});

describe('runways', () => {
  it('are used slowly and with no attack, and rearm after a whole turn parked', () => {
    const { game, camel, fly, round, labels } = table();
    fly(18);
    camel('drop', DUD);
    round();
    expect(() => camel('land', { speed: 18.1 })).toThrow('at slow speed');
    camel('land', { speed: 18 });
    expect(() => camel('drop', BOMB)).toThrow(/lands or takes off/);
    expect(round()).not.toContain('rearmed');
    expect(round()).toContain('Camel is rearmed');
    expect(labels()).toEqual(['Take off Camel', 'End Red’s turn']);
    expect(() => camel('take-off', { speed: 18.1 })).toThrow('at slow speed');
    camel('take-off', { speed: 18 });
    expect(() => camel('strafe')).toThrow(/lands or takes off/);
    expect(game.unit('Camel').left.bomb).toBe(2);
  });

  it('leave a parked aircraft with its armour but no height, and no crash', () => {
    const { game, camel, toBlue, rifles } = table();
    camel('land', { speed: 12 });
    toBlue();
    expect(rifles({ range: 24, rolled: '4 1 1 6 6' })).toContain('Fire from Rifles destroys Camel');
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
    const shot = (more) => {
      const game = armed();
      for (const aircraft of ['Camel', 'Vickers 1', 'Vickers 2']) game.do('Red', 'speed', { aircraft, speed: 18 });
      return game.do('Red', 'dogfight', { aircraft: 'Vickers 1', range: 5, ...more });
    };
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

describe('a fact that is left out', () => {
  const MISS = { target: 'Albatros', range: 5, rolled: '1 1' };

  it('is asked for when it decides which crewman fires', () => {
    const { camel, fly } = table({}, TWO_SEATER);
    fly(18);
    expect(() => camel('dogfight', MISS)).toThrow('ahead of Camel, or astern');
    expect(camel('dogfight', { ...MISS, angle: 170 })).toContain('observer misses');
  });

  it.each([
    ['pilot', 'observer'],
    ['observer', 'pilot'],
  ])('does not let the %s’s target be the %s’s too, until the next move', (first, second) => {
    const { camel, fly, round, labels } = table({}, TWO_SEATER);
    fly(18);
    camel('dogfight', { ...MISS, by: first });
    expect(() => camel('dogfight', MISS)).toThrow('cannot bear');
    expect(labels()).not.toContain(`Camel’s ${second} fires at Albatros`);
    round();
    fly(18);
    expect(camel('dogfight', { ...MISS, by: second })).toContain('misses');
  });

  it('lets both fire at one target if the rear gun goes all round', () => {
    const { camel, fly } = table({ 'rear-arc': 360 }, TWO_SEATER);
    fly(18);
    camel('dogfight', { ...MISS, by: 'pilot' });
    expect(camel('dogfight', MISS)).toContain('observer misses');
  });

  it('makes the only enemy aircraft the target, at the speed that it flew', () => {
    const { game, camel, fly, toBlue } = table();
    fly(30);
    toBlue();
    // A 6 would penetrate, and a 3 then be the rudder, but a fast aircraft takes only glancing hits.
    game.do('Blue', 'dogfight', { aircraft: 'Albatros', range: 5, rolled: '6 1 1 1 6 3' });
    expect(game.unit('Camel').harm).toMatchObject({ ailerons: 1, rudder: false });
    expect(game.do('Blue', 'ground-fire', { unit: 'Rifles', range: 5, rolled: '1 1 1' })).toContain('misses Camel');
    game.remove('Albatros');
    expect(() => camel('dogfight', { range: 5, odds: true })).toThrow('target-speed');
  });

  it('such as troops having gone into cover, can be given with the attack', () => {
    const { game, camel, fly } = table({}, TWO_SEATER);
    fly(18);
    // Each is a wound, and then a 4 to save.
    camel('strafe', { ...AT_RIFLES, by: 'pilot', cover: true, rolled: '5 1 3 4' });
    camel('drop', BOMB);
    game.do('Red', 'blast', { weapon: 'bomb', target: 'Rifles', under: 1, cover: true, rolled: '2 4 1 1' });
    expect(game.unit('Rifles').models).toBe(3);
  });

  it('does not keep an aircraft off the table when its return is waved through', () => {
    const { game, fly, round, toBlue, rifles } = table();
    fly(30, { leaves: true });
    round();
    wave(game);
    toBlue();
    expect(game.unit('Camel').speed).toBe(18);
    expect(rifles({ range: 5, rolled: '1 1 1' })).toContain('misses Camel');
  });
});
