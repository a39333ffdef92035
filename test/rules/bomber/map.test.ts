import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hexAt, hexName } from '../../../src/geometry/hex.ts';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { scenarioSchema } from '../../../src/rules/bomber/map/scenario.ts';
import { playout } from '../../support/playout.ts';
import { Sandbox, textOf } from '../../support/sandbox.ts';
import { decksOf } from '../../support/shipped.ts';
import { BLUE, FIGHTER, fly, labels, PLAIN, position, RED, untilRedIsAsked, whereIs } from './positions.ts';
import { invariant, raid, randomOrder, stacked } from './raids.ts';

describe('flying on the bot’s table', () => {
  it('previews the path, fuel and flak, and changes nothing until confirmed', () => {
    const game = position({ [RED]: ['S11 E'] });
    const preview = game.do('Red', 'fly', { to: 's18' });
    // Range 2 and height 7 leave 10 or more on 2D6.
    expect(preview).toMatch(
      /7 hexes to S18[\s\S]*Burns 14 fuel, leaving 201[\s\S]*16\.7% chance of damage, 0\.3 cards/,
    );
    expect(whereIs(game, RED)).toBe('S11 E');
    expect(game.give('Red', game.consulted.choices[0])).toMatch(/flies 7 hexes to S18[\s\S]*Flak at range 2/);
    expect(game.unit(RED).log.fuel).toBe(201);
  });

  it('takes typed legs, or turns picked one at a time', () => {
    const typed = position({ [RED]: ['K5 E'] });
    fly(typed, { path: '3 L 2 R 2' });
    const picked = position({ [RED]: ['K5 E'] });
    picked.do('Red', 'fly');
    for (const wanted of ['Left after hex 3', 'Right after hex 5', 'Confirm'])
      picked.give(
        'Red',
        picked.consulted.choices.find(({ label }) => label.startsWith(wanted)),
      );
    expect([whereIs(typed, RED), whereIs(picked, RED)]).toEqual(['I11 E', 'I11 E']);
  });

  it.each([
    [{ path: '1 R 1 R 1 R 1 R' }, /4 turns, and this move allows 3\. The nearest legal move/],
    [{ path: '9' }, /9 hexes, and Red Lancaster flies 7/],
    [{ path: '1 L' }, /leaves the map/],
    [{ to: 'Z99' }, /A1 to U40/],
    [{ to: 'Paris' }, /no hex, place or aircraft/],
  ])('refuses %j', (input, why) => expect(() => fly(position({ [RED]: ['C10 E'] }), input)).toThrow(why));

  it('fits the path to whichever speed the roll gives, or lets the roll come first', () => {
    const slow = position({ [RED]: ['K5 E'] }, { crew: { pilot: 1 } });
    fly(slow, { path: '8', change: 'faster' });
    const fast = position({ [RED]: ['K5 E'] });
    fast.do('Red', 'change', { change: 'faster', rolled: '5' });
    expect(() => fly(fast, { change: 'climb' })).toThrow(/one roll/);
    fly(fast, {});
    expect([whereIs(slow, RED), whereIs(fast, RED)]).toEqual(['K12 E', 'K13 E']);
  });

  it('passes through another aircraft, but stops short of ending on it', () => {
    const through = position({ [RED]: ['K5 E'], [BLUE]: ['K8 E'] });
    fly(through, {});
    const short = position({ [RED]: ['K5 E'], [BLUE]: ['K12 E', { height: 2 }] });
    fly(short, {});
    expect([whereIs(through, RED), whereIs(short, RED), short.unit(RED).track.speed]).toEqual(['K12 E', 'K11 E', 6]);
    expect(() => fly(position({ [RED]: ['K5 E', { speed: 4 }], [BLUE]: ['K9 E'] }), {})).toThrow(/would stall/);
  });

  it('turns about at the edge when nothing else is legal', () => {
    const game = position({ [RED]: ['K38 E', { photo: 'due', bombs: 'gone' }] });
    fly(game, { to: 'home' });
    expect([whereIs(game, RED), game.unit(RED).track.photo]).toEqual(['K40 W', 'none']);
  });

  it('lands on a path that enters the runway, or overshoots and flies on', () => {
    const approach = (pilot) => {
      const game = position(
        { [RED]: ['K9 W', { speed: 4, height: 1, bombs: 'gone' }] },
        { map: { runway: ['K7'] }, crew: { pilot } },
      );
      if (pilot === 1) game.correct(RED, 'fuel', 50);
      return [fly(game, {}), game];
    };
    const [landed, home] = approach(6);
    expect([landed, whereIs(home, RED)]).toEqual([expect.stringMatching(/lands[\s\S]*\+5 to Red/), 'K7 W']);
    const [missed, aloft] = approach(1);
    expect([missed, whereIs(aloft, RED), aloft.unit(RED).log.fuel]).toEqual([
      expect.stringMatching(/overshoots/),
      'K5 W',
      45,
    ]);
  });

  it('ends the raid when the last Lancaster is out, and breaks a tie on fuel', () => {
    const game = position({ [RED]: ['K5 W'], [BLUE]: ['C5 W', { status: 'home' }] });
    expect(fly(game, {})).toMatch(/never bombed[\s\S]*Blue wins the raid[\s\S]*broken on fuel/);
    expect(game.game.ending.result.winners).toEqual(['Blue']);
  });

  it('follows a named aircraft even after bombing, and says so when low fuel sends it home', () => {
    const game = position({ [RED]: ['K20 E', { bombs: 'gone' }], [BLUE]: ['K28 E'] });
    expect(game.do('Red', 'fly', { to: BLUE, change: 'none' })).toMatch(/7 hexes to K27/);
    game.correct(RED, 'fuel', 20);
    expect(game.do('Red', 'fly', { to: BLUE })).toMatch(/pilot turns for home/);
  });

  it('measures, and draws a map that says what it shows', () => {
    const game = position({ [RED]: ['K5 E'], [FIGHTER]: ['K4 E'] });
    expect(textOf([bomber.map.measure(game.table(), RED, 'works')])).toMatch(/25 hexes from K5 to K30/);
    expect(textOf([bomber.map.measure(game.table(), RED, FIGHTER)])).toMatch(/Guns that bear: tail turret$/);
    const [near, whole] = [false, true].map((all) => bomber.map.scene(game.table(), all));
    expect(near.alt).toContain('Red Lancaster at K5 heading E, speed 7, height 7');
    expect(near.view.width).toBeLessThan(whole.view.width / 2);
  });
});

describe('the bomb run', () => {
  it('comes when a target lies straight ahead within a move, and is followed by the photograph', () => {
    const early = position({ [RED]: ['K15 E'] });
    expect(fly(early, {})).not.toMatch(/bomb run/);
    expect(() => early.do('Red', 'bomb')).toThrow(/straight ahead/);

    const game = position({ [RED]: ['K16 E', { height: 5 }] }, { crew: { 'bomb-aimer': 7 } });
    expect(fly(game, {})).toMatch(/may shift one hex/);
    expect(labels(game)[0]).toMatch(/aim at K30/i);
    // Nudged to K24, it launches from 7 − 5 hexes further on, 4 short of the aim.
    expect(game.do('Red', 'bomb', { at: 'K30', nudge: 'E', rolled: '1 1 1 2 2 2 2' })).toMatch(
      /this was 4 hexes[\s\S]*score \+21/,
    );
    expect([whereIs(game, RED), game.state.fires.length]).toEqual(['K24 E', 7]);
    untilRedIsAsked(game);
    expect(() => fly(game, { path: '3 L' })).toThrow(/straight and level/);
    expect(fly(game, {})).toMatch(/photograph: \+2/);
  });

  it('gives no nudge to a bomb aimer who fails, and the bombs can be held', () => {
    const game = position({ [RED]: ['K16 E'] }, { crew: { 'bomb-aimer': 1 } });
    fly(game, {});
    expect(() => game.do('Red', 'bomb', { nudge: 'E' })).toThrow(/not earned/);
    game.do('Red', 'hold-bombs');
    expect([game.unit(RED).track.bombs, game.game.waiting[0].kind]).toEqual(['loaded', 'fly']);
  });
});

describe('night fighters on the bot’s table', () => {
  const attack = (crew, standing) => {
    const game = position({ [FIGHTER]: ['K4 E'], [RED]: ['K12 E'] }, { crew });
    if (standing) game.do('Red', 'standing', standing);
    return [fly(game, { to: RED, change: 'none' }, FIGHTER), game];
  };

  it('deploy only on the edge of enemy territory, facing in', () => {
    const game = new Sandbox(bomber, raid('short-raid', 2));
    expect(() => game.do('Red', 'deploy', { at: 'K20' })).toThrow(/on the edge of enemy territory/);
    expect(() => game.do('Red', 'deploy', { at: 'A20', heading: 'E' })).toThrow(/face in from the edge: SE or SW/);
    game.do('Red', 'deploy', { at: 'A20', heading: 'SW', rolled: '1 3 3 6 4' });
    expect([whereIs(game, 'Red JU88'), game.game.waiting.map(({ seat }) => seat)]).toEqual(['A20 SW', ['Blue']]);
  });

  it('fire after the gunners have looked, and the bomber does not reply in their move', () => {
    const [told] = attack({ tail: 1, 'mid-upper': 1, 'bomb-aimer': 1 });
    expect(told).toMatch(/does not see Blue JU88[\s\S]*forward cannon/);
    expect(told).not.toMatch(/turret/);
  });

  it('wait for a dodge, whose first choice leaves their arcs', () => {
    const [, game] = attack({ tail: 7, pilot: 7 });
    expect([game.game.waiting[0].kind, labels(game)[0]]).toEqual(['dodge', 'Ahead: out of its guns']);
    expect(game.do('Red', 'dodge', { way: 'stay' })).toMatch(/forward cannon/);
  });

  it('do not wait when there is a standing order', () => {
    const [told, game] = attack({ tail: 7, pilot: 7 }, { dodge: 'left', level: 'dive' });
    expect(told).not.toMatch(/cannon/);
    expect([whereIs(game, RED), game.unit(RED).track.height, game.unit(RED).log.fuel]).toEqual(['J12 NE', 6, 215]);
  });

  it('are shot at before the bomber moves, unless it holds its fire', () => {
    const beside = () => position({ [RED]: ['K12 E'], [FIGHTER]: ['K11 E', { height: 8 }] });
    expect(fly(beside(), {})).toMatch(/mid-upper turret[\s\S]*tail turret[\s\S]*flies 7/);
    expect(fly(beside(), { 'hold-fire': true })).not.toMatch(/turret/);
  });

  it('leave to refuel when they pursue on low tanks', () => {
    const game = position({ [FIGHTER]: ['C20 NE'], [RED]: ['K12 E'] });
    game.correct(FIGHTER, 'fuel', 30);
    expect(game.do('Blue', 'pursue')).toMatch(/leaves the table/);
  });
});

describe('standing orders', () => {
  function cruising(wake, others = {}) {
    const game = position({ [RED]: ['K5 E', { height: 6 }], ...others }, { crew: { pilot: 7 } });
    game.do('Red', 'autopilot', { speed: 7, height: 7, wake });
    return game;
  }

  it('fly to the target at the height asked for, and wake the player for the bomb run', () => {
    const game = cruising('bomb run');
    untilRedIsAsked(game);
    expect(labels(game)[0]).toBe('Bomb run! To Works');
    expect(game.unit(RED).track).toMatchObject({ height: 7, bombs: 'loaded' });
  });

  it('wake the player for damage, and for a fighter only once', () => {
    const hurt = cruising('damage');
    hurt.correct(RED, 'cards', 1);
    untilRedIsAsked(hurt);
    expect(labels(hurt)[0]).toMatch(/^Hit!/);

    const game = position({ [RED]: ['K5 E'], [FIGHTER]: ['K12 W'] });
    game.arrange((state, session) =>
      session.play().setStanding(state.units[0], { autopilot: { to: 'target', wake: ['fighter'] } }),
    );
    expect(labels(game)[0]).toMatch(/^Fighter!/);
    fly(game, {});
    expect(game.unit(RED).log.known.fighters).toEqual([game.unit(FIGHTER).id]);
  });

  it('leave the bomb run to the player, even when set just before it', () => {
    const game = position({ [RED]: ['K18 E'] });
    expect(game.do('Red', 'autopilot')).toMatch(/bomb run, so it is left to you/);
    expect([whereIs(game, RED), labels(game)[0]]).toEqual(['K18 E', 'Bomb run! To Works']);
  });

  it('sleep through a Gremlin, harmless or not, so that a wait gives nothing away', () => {
    for (const damage of ['none', 'bombsight']) {
      const game = position({ [RED]: ['K5 E'], [BLUE]: ['C5 E', { status: 'home' }] }, { damage, gremlin: 'failure' });
      game.do('Red', 'autopilot', { wake: 'damage' });
      untilRedIsAsked(game);
      expect(game.unit(RED)).toMatchObject({
        track: { status: 'home', cards: 0 },
        log: { bombsight: damage !== 'none' },
      });
    }
  });

  it('can fly the whole raid unwoken, and are secret', () => {
    const game = cruising('never');
    expect(
      textOf(game.facts.filter(({ audience }) => audience === 'everyone').map(({ report }) => report)),
    ).not.toMatch(/autopilot/i);
    untilRedIsAsked(game);
    expect(game.unit(RED).track).toMatchObject({ status: 'home', bombs: 'gone', photo: 'taken' });
  });

  it('hand back on reaching a hex', () => {
    const game = position({ [RED]: ['K5 E'] });
    game.do('Red', 'autopilot', { to: 'K19', wake: 'never' });
    untilRedIsAsked(game);
    expect(whereIs(game, RED)).toMatch(/^K19/);
  });

  it('fly a move that was queued out of turn', () => {
    const game = position({ [BLUE]: ['C5 E'], [RED]: ['K5 E'] });
    expect(fly(game, { path: '2 R' })).toMatch(/Next move: 2 R/);
    expect(whereIs(game, RED)).toBe('K5 E');
    untilRedIsAsked(game);
    expect(whereIs(game, RED)).toBe('P9 SE');
  });

  it('with orders at once, move nobody until all are in, and allow a change of mind', () => {
    const game = new Sandbox(bomber, { ...raid('short-raid', 2), options: { 'orders-at-once': true } });
    const before = whereIs(game, RED);
    for (const seat of ['Red', 'Blue']) game.do(seat, 'stand-by');
    fly(game, { path: '1 L' });
    fly(game, { path: '6 R' });
    expect([whereIs(game, RED), game.game.waiting.map(({ seat }) => seat)]).toEqual([before, ['Blue']]);
    expect(fly(game, {}, BLUE)).toMatch(/Red Lancaster flies 7 hexes to \w+, heading SE/);
    expect(game.game.board.turn).toBe(2);
  });
});

describe('a tour', () => {
  const flown = (more) => {
    const game = position({ [RED]: ['K5 W', { bombs: 'gone', ...more }], [BLUE]: ['C5 W', { status: 'lost' }] });
    game.arrange(({ units: [{ log }] }) => Object.assign(log.ratings, log.crew, { pilot: 5, tail: 4 }));
    fly(game, {});
    return game.survivors();
  };

  it('carries a crew and its wounds to the next raid, less a point of healing', () => {
    const veterans = flown();
    expect(veterans.map(({ summary, lost }) => [summary, lost])).toEqual([
      ['1 operation flown', false],
      ['lost on operation 1', true],
    ]);
    for (const settings of [raid('short-raid', 2), { decks: stacked() }]) {
      const next = new Sandbox(bomber, { ...settings, veterans });
      expect(next.unit(RED)).toMatchObject({
        track: { operations: 1 },
        log: { crew: { pilot: 4, tail: 3, navigator: 3 } },
      });
      expect(next.unit(BLUE)?.track.operations ?? 0).toBe(0);
    }
  });

  it('keeps a crew’s name when its player changes seats', () => {
    const veterans = flown().map((veteran) => ({ ...veteran, owner: 'Blue' }));
    const next = new Sandbox(bomber, { ...raid('short-raid', 2), veterans });
    expect(next.survivors()[1]).toMatchObject({ owner: 'Blue', name: RED, record: { operations: 1 } });
  });

  it('ends after thirty operations', () => {
    const next = new Sandbox(bomber, { ...raid('short-raid', 2), veterans: flown({ operations: 29 }) });
    expect(textOf(next.facts.map(({ report }) => report))).toContain('has finished its tour');
    expect(next.unit(RED).track.operations).toBe(0);
  });
});

describe('scenario files', () => {
  it.each([
    [{ flak: ['Z3'] }, /Z3 is off a map/],
    [{ coast: [40] }, /coast must lie/],
    [{ coast: [9] }, /K5 is not/],
    [{ towns: [{ name: 'Hamlet', housing: ['K9'] }] }, /needs a factory/],
    [{ towns: [{ name: 'Twice', factory: ['K9'], church: ['K9'] }] }, /K9 is used twice/],
    [{ flack: [] }, /flack/],
  ])('refuse %j', (map, why) =>
    expect(() => scenarioSchema.parse({ ...PLAIN, map: { ...PLAIN.map, ...map } })).toThrow(why),
  );

  it('play to an end on the smallest map, however it is laid out', { timeout: 60_000 }, () => {
    const hex = fc
      .tuple(fc.integer({ min: 1, max: 11 }), fc.nat(6))
      .map(([column, row]) => hexName(hexAt(column, row)));
    const raids = fc.record({
      rounds: fc.integer({ min: 1, max: 6 }),
      defenders: fc.nat(3),
      start: fc.record({
        speed: fc.integer({ min: 4, max: 11 }),
        height: fc.integer({ min: 1, max: 11 }),
        heading: fc.constantFrom('NE', 'E', 'W', 'SW'),
        hexes: fc.uniqueArray(hex, { minLength: 1, maxLength: 4 }),
      }),
      map: fc.record({ runway: fc.array(hex, { maxLength: 2 }), flak: fc.array(hex, { maxLength: 2 }), factory: hex }),
    });
    fc.assert(
      fc.property(raids, fc.boolean(), ({ map: { factory, ...map }, ...rest }, bots) => {
        const towns = [{ name: 'Works', factory: [factory] }];
        const scenario = scenarioSchema.parse({
          ...PLAIN,
          ...rest,
          map: { ...map, columns: 12, rows: 7, coast: [2], towns },
        });
        const { game } = playout(bomber, {
          scenario,
          decks: decksOf(bomber),
          invariant,
          randomOrder,
          player: () => (bots ? 'bot' : 'random'),
        });
        expect(bomber.map.scene(game.table(), false).view.width).toBeGreaterThan(0);
      }),
      { seed: 3, numRuns: 12 },
    );
  });
});

it('never says that a Lancaster on its photo run is in time to dodge', () => {
  const game = position({ [FIGHTER]: ['K2 E'], [RED]: ['K10 E', { photo: 'due' }] }, { crew: { tail: 7, pilot: 7 } });
  const told = fly(game, { path: '7' }, FIGHTER);
  expect(told).toMatch(/photograph, and cannot dodge/);
  expect(told).not.toMatch(/in time to dodge/);
});
