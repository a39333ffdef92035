import { describe, expect, test } from 'vitest';
import { statusReport } from '../../../src/engine/views/status.ts';
import { hexName } from '../../../src/geometry/hex.ts';
import { bearing } from '../../../src/geometry/points.ts';
import { labelsOf, paint } from '../../../src/pictures/render.ts';
import { holds } from '../../../src/report/scene.ts';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { NIGHT } from '../../../src/rules/bomber/map/scenes/ground.ts';
import { inflict } from '../../../src/rules/bomber/records/effects.ts';
import { Sandbox, textOf } from '../../support/sandbox.ts';
import { playByTaps, tap } from '../../support/taps.ts';
import { FIGHTER, fly, labels, position, RED, untilRedIsAsked, whereIs } from './positions.ts';
import { raid } from './raids.ts';

test.each([
  ['solo-raid', 1, false],
  ['short-raid', 3, false],
  ['short-raid', 2, true],
  ['full-sortie', 2, false],
])('%s for %i is played to its end by taps', { timeout: 60_000 }, (name, players, atOnce) => {
  const pressed = playByTaps(bomber, { seed: 1, ...raid(name, players), options: { 'orders-at-once': atOnce } });
  expect(pressed).toEqual(expect.arrayContaining([expect.stringMatching(/^(Left|Right|Shorter|Face \w+)$/)]));
});

/** The headline of every preview that buttons lead to from this one. */
function reachable(game, start, follows) {
  const seen = new Set();
  for (const orders = [start]; orders.length > 0; ) {
    game.give('Red', orders.pop());
    const { headline, choices } = game.consulted;
    if (!seen.has(headline)) orders.push(...choices.filter(follows));
    seen.add(headline);
  }
  return seen;
}

describe('steering', () => {
  test('nudges lead to every hex and heading that a typed path can', { timeout: 60_000 }, () => {
    const game = position({ [RED]: ['C10 NE', { speed: 4 }] }, { crew: { navigator: 2 } });
    const typed = new Set();
    for (let code = 0; code < 3 ** 4; code++) {
      const path = [...code.toString(3).padStart(4, '0')].map((turn) => ['1', '1 L', '1 R'][turn]).join(' ');
      try {
        game.do('Red', 'fly', { path });
        typed.add(game.consulted.headline);
      } catch {}
    }
    const isNudge = ({ label }) => /^(Left|Right|Further|Shorter|Face \w+)$/.test(label);
    const steer = game.choices().find(({ label }) => label === 'Steer');
    expect(typed.size).toBeGreaterThan(5);
    expect(reachable(game, steer, isNudge)).toEqual(typed);
  });

  test.each([
    ['K10 E', 'Left', 'J16'],
    ['K10 E', 'Right', 'L16'],
    ['K20 W', 'Left', 'L13'],
    ['K10 E', 'Face left', 'K17 NE'],
  ])('from %s, %s ends at %s', (start, nudge, end) => {
    const game = position({ [RED]: [start] });
    for (const label of ['Straight on, or steer', nudge, 'Confirm']) tap(game, 'Red', label);
    expect(whereIs(game, RED)).toContain(end);
  });
});

test('another aim is previewed, with the cloud, and falls only when it is confirmed', () => {
  const game = position({ [RED]: ['K19 E'] });
  game.arrange((state) => Object.assign(state.weather, { cloud: true }));
  fly(game, {});
  expect(game.game.waiting[0]).toMatchObject({ kind: 'bomb', open: true });
  tap(game, 'Red', 'Aim elsewhere…');
  expect(tap(game, 'Red', '→ K31')).toMatch(/Aim at K31, church.*Cloud adds 2 hexes/s);
  expect(game.unit(RED).track.bombs).toBe('loaded');
  expect(tap(game, 'Red', 'Confirm')).toContain('aiming at K31');
});

describe('a JU88', () => {
  const mustered = () => new Sandbox(bomber, raid('short-raid', 2));

  test('can be nudged along the whole edge, and comes on where it was shown', { timeout: 60_000 }, () => {
    const game = mustered();
    const start = game.choices().find(({ label }) => label === 'Deploy elsewhere…');
    const hexes = [...reachable(game, start, ({ label }) => /^[←→↑↓]/.test(label))].map(
      (line) => line.match(/at (\w+)/)[1],
    );
    const { rows, columns } = game.scenario.map;
    for (let row = 1; row < rows - 1; row++) expect(hexes).toContain(`${String.fromCharCode(65 + row)}${columns}`);
    game.do('Red', 'scramble', { at: `C${columns}` });
    tap(game, 'Red', 'Confirm');
    expect(hexName(game.unit('Red JU88').track.at)).toBe(`C${columns}`);
  });

  test('that is kept down has not had its try, and can be called for again', () => {
    const game = mustered();
    tap(game, 'Red', 'Keep it down until I say');
    const { choices } = game.last.facts.find(({ audience }) => audience !== 'everyone').report;
    game.give('Red', choices[0]);
    expect(game.game.waiting.map(({ seat }) => seat)).toEqual(['Red', 'Blue']);
    tap(game, 'Red', 'Keep it down until I say');
    expect(game.do('Red', 'deploy', { rolled: '1 6 6 7 7' })).toContain('Red JU88 deploys');
    expect(labels(position({ [RED]: ['K5 E'] }))).toContain('Ask me about Red JU88 again');
  });

  test('is told of its own crew’s wounds, and its gunners’ dice when they hit', () => {
    const settings = { crew: { pilot: 9 }, damage: 'crew mid-upper -1' };
    const game = position({ [RED]: ['K10 E'], [FIGHTER]: ['K9 E'] }, settings);
    game.arrange((state) => Object.assign(state.units.find(({ name }) => name === RED).log.crew, { tail: 9 }));
    expect(fly(game, {})).toMatch(/Radar operator wounded/);
    const [open, secret] = game.last.facts.filter(({ report }) => report.headline.includes('tail turret hits'));
    expect(open.report.tone).toBe('bad');
    expect(secret).toEqual({
      audience: ['Red'],
      report: expect.objectContaining({ dice: expect.stringContaining('Tail turret') }),
    });
  });
});

describe('the autopilot', () => {
  test('carries on home once its player has turned back', () => {
    const game = position({ [RED]: ['K20 E'] });
    game.arrange((state, session) => {
      const red = state.units.find(({ name }) => name === RED);
      session.play().setStanding(red, { autopilot: { to: 'target', wake: [] } });
    });
    expect(tap(game, 'Red', 'Straight on, or steer')).toContain('the autopilot takes over, bound for Works');
    expect(fly(game, { to: 'home' })).toContain('autopilot is now bound for home');
    untilRedIsAsked(game);
    expect(game.unit(RED).track).toMatchObject({ status: 'home', bombs: 'loaded' });
  });

  test('and the pursuit end with one button, as they began', () => {
    const game = position({ [RED]: ['K19 E'] });
    tap(game, 'Red', 'Autopilot, and the JU88 pursues');
    expect(tap(game, 'Red', 'Autopilot and pursuit off')).toMatch(
      /Lancaster is flown by hand again.*JU88 is flown by hand/s,
    );
    expect(game.game.standing.filter(({ seat }) => seat === 'Red')).toEqual([]);
  });
});

test('the status counts rounds, and a tie gives each side’s fuel', () => {
  const game = position({ [RED]: ['K5 E'] });
  expect(textOf([statusReport(game)])).toContain('\nRound 1\n');
  const ending = game.arrange((state, session) => {
    for (const { seat, track, log } of state.units) {
      track.status = 'home';
      log.fuel = seat === 'Red' ? 40 : 55;
    }
    session.advance();
  });
  expect(ending).toContain('fuel left: Red 40, Blue 55');
});

test('a landing’s preview gives its odds, and warns of dry tanks', () => {
  const approach = { [RED]: ['K9 W', { speed: 4, height: 1, bombs: 'gone' }] };
  const game = position(approach, { map: { runway: ['K7'] }, crew: { pilot: 4 } });
  const preview = () => game.do('Red', 'fly', { path: '4', change: 'none' });
  // D6 − 4 is under 1 on four faces.
  expect(preview()).toContain('land at K7: 66.7% to succeed');
  expect(preview()).not.toContain('glide');
  game.correct(RED, 'fuel', 2);
  expect(preview()).toContain('it can only glide, and an overshoot is a crash');
});

test('a course that leaves no room to turn away from the edge says so', () => {
  // U is the last row. Damaged controls need two hexes before a turn, and from T there is only one.
  const toTheEdge = (controls) => {
    const game = position({ [RED]: ['S10 E'] }, { map: { flak: [] } });
    game.arrange((state) => Object.assign(state.units.find(({ name }) => name === RED).log, { controls }));
    return game.do('Red', 'fly', { path: '6 R 1' });
  };
  expect(toTheEdge(true)).toMatch(/T16, heading SE.*turn about at the edge/s);
  expect(toTheEdge(false)).not.toContain('turn about');
});

test('the way home does not give up height under flak', () => {
  const suggested = (flak) => {
    const game = position({ [RED]: ['K25 W', { height: 8, bombs: 'gone' }] }, { map: { flak } });
    return game.do('Red', 'fly', { to: 'home' });
  };
  expect(suggested([])).toMatch(/Descend.*, to speed 7, height 7/);
  expect(suggested(['G19', 'K18', 'O19'])).toContain('Speed 7, height 8');
});

describe('at the width of a phone', () => {
  test('each aiming point’s number is on its own hex', () => {
    const towns = [
      { name: 'Works', factory: ['K30', 'J30'], 'rail-yard': ['L30'], housing: ['K29', 'J29', 'L29', 'K31'] },
    ];
    const game = position({ [RED]: ['K19 E'], [FIGHTER]: ['K17 W'] }, { map: { towns } });
    fly(game, {});
    const spots = game.choices().flatMap(({ spot }) => spot ?? []);
    const numbers = labelsOf(bomber.map.scene(game.table(), false, spots)).filter(({ lines }) => /^\d$/.test(lines[0]));
    expect(numbers).toHaveLength(3);
    for (const { box, spot } of numbers)
      expect(Math.hypot(box.x + box.width / 2 - spot.x, box.y + box.height / 2 - spot.y)).toBeLessThan(1);
  });

  test.each([
    ['1', 90],
    ['7 L', 30],
    ['7 R', 150],
  ])('an arrow shows the heading after the path %s', (path, degrees) => {
    const game = position({ [RED]: ['K10 E'] });
    game.do('Red', 'fly', { path });
    const { points } = game.consulted.scene.shapes.find(({ arrow, stroke }) => arrow && stroke === NIGHT.ink);
    expect(bearing(...points)).toBeCloseTo(degrees);
    const { view } = game.consulted.scene;
    const [{ x, y }, scale] = [points[1], paint(game.consulted.scene).width / view.width];
    const tip = { x: (x - view.x) * scale, y: (y - view.y) * scale };
    expect(labelsOf(game.consulted.scene).filter(({ box }) => box && holds(box, tip))).toEqual([]);
  });
});

test('the engine that brings an aircraft down promises it no top speed', () => {
  const game = position({ [RED]: ['K10 E'], [FIGHTER]: ['C20 E'] });
  const fighter = structuredClone(game.unit(FIGHTER));
  const lose = (engine) => inflict(fighter, { is: 'engine', engine }, bomber.defaults);
  expect(lose('port-inner')).toBe('Top speed 11, ceiling 11');
  expect(lose('starboard-inner')).toBe('It cannot stay in the air');
});
