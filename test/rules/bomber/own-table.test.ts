import { describe, expect, it } from 'vitest';
import { deal } from '../../../src/engine/cards/dealing.ts';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { readEffects } from '../../../src/rules/bomber/records/effects.ts';
import { quick, textOf } from '../../support/sandbox.ts';
import { endRound, G, hit, OWL, skipTo, table } from './models.ts';
import { stacked } from './raids.ts';

const toldTo = (game, seat) =>
  textOf(
    game.facts.filter(({ audience }) => audience === 'everyone' || audience.includes(seat)).map(({ report }) => report),
  );

describe('quick rolls', () => {
  it.each([
    ['crew', { type: 'ju88', rolled: '1 2' }, /Pilot 4 · Navigator 2 · Radar operator 3/],
    ['test', { ability: 4, rolled: '4' }, /fails/],
    ['test', { ability: 4, rolled: '3' }, /passes/],
    ['change', { change: 'climb', from: 7, ability: 4, rolled: '4' }, /climbs to height 8/],
    ['change', { change: 'faster', from: 7, ability: 4, rolled: '3' }, /stays at speed 7/],
    ['change', { change: 'faster', from: 11, ability: 4, type: 'ju88', rolled: '8' }, /to speed 12/],
    ['stall', { ability: 3, height: 5, rolled: '3' }, /dives on, to height 3/],
    ['move', { speed: 7, height: 6, navigator: 3 }, /burns 13 fuel[\s\S]*Up to 3 turns/],
    ['chit', { names: 'George; Owl', rolled: '2' }, /Owl moves next/],
    ['flak', { range: 1, more: '3', height: 6, rolled: '6 4 1 1' }, /3 damage cards/],
    ['flak', { range: 2, height: 5, ju88: true, rolled: '3 4' }, /holds its fire/],
    ['flak', { range: 2, height: 5, ju88: true, rolled: '4 4 6 3' }, /Blenheim: 2 damage cards/],
    ['deploy', { rolled: '6 3 4 2 8' }, /speed 5, height 8/],
    ['deploy', { rolled: '7 3 4' }, /fails to take off/],
    ['leave', { rolled: '2 3' }, /5 rounds/],
    ['spot', { gunners: '4 3', pilot: 4, rolled: '6 2 3' }, /in time to dodge/],
    ['fire', { gun: 'rear-mg', ability: 4, rolled: '1' }, /3 hits: 1 damage card/],
    ['aim', { speed: 6, height: 8, ability: 3, rolled: '2' }, /may shift one hex[\s\S]*2 hexes behind/],
    [
      'bomb',
      { distance: 1, height: 7, rolled: '1 2 3 4 5 6 6' },
      /0, 0, 1, 1, 1, 2, 2 hexes from the aim.*this was 4 hexes/,
    ],
    ['land', { ability: 3, rolled: '4' }, /overshoots/],
  ])('%s %j', (name, input, outcome) => {
    expect(quick(bomber, name, input)).toMatch(outcome);
    expect(quick(bomber, name, { ...input, rolled: undefined, odds: true })).toMatch(/%[\s\S]*Exact/);
  });

  it.each([
    ['flak', { range: 4, height: 6 }, /only 3 hexes/],
    ['flak', { range: 1, height: 6, more: 'two' }, /whole numbers/],
    ['fire', { gun: 'mid-upper', ability: 4, bearing: 'astern', above: 0 }, /not dead astern and level/],
    ['fire', { gun: 'tail' }, /needs ability/],
    ['change', { change: 'slower', from: 4, ability: 3 }, /would stall/],
    ['change', { change: 'climb', from: 11, ability: 6 }, /ceiling is 11/],
  ])('%s refuses %j', (name, input, why) => expect(() => quick(bomber, name, input)).toThrow(why));
});

describe('flying on the players’ own table', () => {
  it('deals several crews, to their seat alone', () => {
    const game = table();
    game.do('Red', 'add lancaster', { name: 'Able', count: 2 });
    expect(game.unit('Able 2')).toMatchObject({ track: { speed: 4, height: 1 }, log: { fuel: 215 } });
    expect(Object.values(game.unit('Able 1').log.crew).sort()).toEqual([2, 3, 3, 4, 4, 5, 5]);
    expect(toldTo(game, 'Red')).toContain('Tail gunner');
    expect(toldTo(game, 'Blue')).not.toContain('Tail gunner');
    expect(() => game.do('Blue', 'log', G)).toThrow(/belongs to Red/);
  });

  it('allows one change and one move a round, and takes off speed plus height', () => {
    const game = table();
    expect(() => skipTo(game, 'Red', 'fly').do('Red', 'change', { ...G, change: 'climb', ability: 6 })).toThrow(
      /as 4, not 6/,
    );
    skipTo(game, 'Red', 'fly').do('Red', 'change', { ...G, change: 'climb', rolled: '3' });
    expect(toldTo(game, 'Blue')).toMatch(/climbs to height 7/);
    expect(toldTo(game, 'Blue')).not.toMatch(/plus 4/);
    expect(() => skipTo(game, 'Red', 'fly').do('Red', 'change', { ...G, change: 'faster' })).toThrow(/one roll/);
    expect(() => skipTo(game, 'Red', 'fly').do('Red', 'move', { ...G, turns: 3 })).toThrow(/allows 2/);
    expect(skipTo(game, 'Red', 'fly').do('Red', 'move', { ...G, turns: 2, heading: 'SE' })).toMatch(
      /14 burnt, 201 left/,
    );
    expect(() => game.do('Red', 'move', G)).toThrow(/moves once a round/);
    endRound(game);
    expect(() => skipTo(game, 'Red', 'fly').do('Red', 'move', { ...G, hexes: 5 })).toThrow(/not below speed 6/);
    skipTo(game, 'Red', 'fly').do('Red', 'move', { ...G, hexes: 6, turns: 0 });
    expect(bomber.records.describe(game.unit('George'), game.table())).toMatch(/heading SE · speed 6 · height 7/);
  });

  it('keeps a roster’s own top speed and ceiling, less any lost engine', () => {
    const game = table({ damage: 'engine port-outer' }, { 'top-speed': 9, ceiling: 6 });
    expect(() => skipTo(game, 'Red', 'fly').do('Red', 'change', { ...G, change: 'climb' })).toThrow(/ceiling is 6/);
    expect(bomber.records.roster.rows(game.table('Red'))[0].input).toMatchObject({ 'top-speed': 9, ceiling: 6 });
    expect(hit(game)).toMatch(/Top speed 7, ceiling 4/);
    expect(() => table({}, { ceiling: 5 })).toThrow(/above its own/);
  });

  it('flies 15 whole moves at speed 7 and height 7, and then glides', () => {
    const game = table({}, { height: 7 });
    const move = () => skipTo(game, 'Red', 'fly').do('Red', 'move', G) + endRound(game);
    for (let round = 0; round < 15; round++) move();
    expect(game.unit('George').log.fuel).toBe(5);
    expect(move()).toMatch(/can only glide/);
    expect(() => skipTo(game, 'Red', 'fly').do('Red', 'change', { ...G, change: 'climb' })).toThrow(/no fuel/);
    move();
    expect(game.unit('George').track).toMatchObject({ speed: 4, height: 5 });
    expect(skipTo(game, 'Red', 'fly').do('Red', 'land', { ...G, rolled: '5' })).toMatch(/crashes/);
  });

  it('dives two levels a move until the pilot pulls out', () => {
    const game = table({ damage: 'stall' });
    hit(game);
    expect(() => skipTo(game, 'Red', 'fly').do('Red', 'move', G)).toThrow(/stalled/);
    skipTo(game, 'Red', 'fly').do('Red', 'stall', { ...G, rolled: '4' });
    expect(game.unit('George').track).toMatchObject({ speed: 3, height: 4 });
    endRound(game);
    skipTo(game, 'Red', 'fly').do('Red', 'stall', { ...G, rolled: '3' });
    expect(game.unit('George').track).toMatchObject({ speed: 4, height: 4 });
  });

  it('lands only from speed 4 and height 1, and less easily on a damaged undercarriage', () => {
    expect(() => skipTo(table(), 'Red', 'fly').do('Red', 'land', G)).toThrow(/needs speed 4 and height 1/);
    const game = table({}, { speed: 4, height: 1 });
    game.correct('George', 'bombs', 'gone');
    game.correct('George', 'undercarriage', 'yes');
    expect(skipTo(game, 'Red', 'fly').do('Red', 'land', { ...G, rolled: '4' })).toMatch(/overshoots/);
    endRound(game);
    expect(skipTo(game, 'Red', 'fly').do('Red', 'land', { ...G, rolled: '3' })).toMatch(/lands[\s\S]*\+5 to Red/);
  });
});

describe('night fighters', () => {
  it('try once a round to deploy, and come back with full tanks after 2D6 rounds', () => {
    const game = table({}, {}, {});
    game.do('Blue', 'deploy', { ...OWL, rolled: '8 4 4' });
    expect(() => game.do('Blue', 'deploy', OWL)).toThrow(/one try/);
    endRound(game);
    game.do('Blue', 'deploy', { ...OWL, rolled: '1 4 4 8 7' });
    expect(skipTo(game, 'Blue', 'fly').do('Blue', 'move', OWL)).toMatch(/185 left/);
    endRound(game);
    skipTo(game, 'Blue', 'fly').do('Blue', 'leave', { ...OWL, rolled: '1 1' });
    endRound(game);
    expect(() => game.do('Blue', 'deploy', OWL)).toThrow(/refuelling for 1 more round/);
    expect(endRound(game)).toMatch(/Owl is refuelled/);
    expect(game.unit('Owl').log.fuel).toBe(200);
  });

  it.each([
    [8, 7, 13],
    [12, 7, 10],
  ])('at speed %i and height %i have fuel for %i moves', (speed, height, moves) => {
    const game = table({}, {}, { speed, height });
    for (let round = 0; round < moves; round++)
      expect(skipTo(game, 'Blue', 'fly').do('Blue', 'move', OWL) + endRound(game)).not.toMatch(/lost/);
    expect(skipTo(game, 'Blue', 'fly').do('Blue', 'move', OWL)).toMatch(/runs out of fuel and is lost/);
  });

  it('keep to the top speed that the game chose', () => {
    const game = table({ options: { 'ju88-top-speed': 12 } }, {}, { speed: 12, height: 6 });
    expect(() => skipTo(game, 'Blue', 'fly').do('Blue', 'change', { ...OWL, change: 'faster' })).toThrow(
      /top speed is 12/,
    );
  });

  it('fire each gun once before moving and once after, and score the kill', () => {
    const game = table({ damage: 'structure' });
    skipTo(game, 'Blue', 'fly');
    const cannon = (rolled) => game.do('Blue', 'fire', { ...OWL, gun: 'cannon', target: 'George', rolled });
    expect(() => skipTo(game, 'Blue', 'fly').do('Blue', 'fire', { ...OWL, gun: 'upward-cannon' })).toThrow(
      /one level above. This target is level/,
    );
    expect(() => skipTo(game, 'Blue', 'fly').do('Blue', 'fire', { ...OWL, gun: 'tail' })).toThrow(/has no tail turret/);
    expect(cannon('3 6')).toMatch(/2 damage cards/);
    expect(() => cannon('1 1')).toThrow(/has fired/);
    game.do('Blue', 'move', { ...OWL, flak: 'none' });
    game.done('Red');
    expect(cannon('1 1')).toMatch(/12 damage cards[\s\S]*goes down in flames[\s\S]*\+5 to Blue/);
    expect(game.unit('George').track.cards).toBe(4);
    expect(toldTo(game, 'Blue')).not.toMatch(/Structure/);
  });

  it('never attack their own bomber', () => {
    const game = table();
    game.do('Blue', 'add lancaster', { name: 'Baker', speed: 7, height: 6 });
    expect(() => skipTo(game, 'Blue', 'fly').do('Blue', 'fire', { ...OWL, gun: 'cannon', target: 'Baker' })).toThrow(
      /only other players’/,
    );
  });

  it('can be dodged once they are seen', () => {
    const game = table();
    expect(() => game.do('Red', 'dodge', G)).toThrow(/only once a gunner has seen/);
    // Dead astern and level, only the tail gunner can look.
    skipTo(game, 'Blue', 'sighting').do('Red', 'spot', { ...G, bearing: 'astern', rolled: '4 3' });
    game.do('Red', 'dodge', { ...G, level: 'dive' });
    expect(() => game.do('Red', 'spot', G)).toThrow(/has just moved/);
    expect(() => skipTo(game, 'Blue', 'fly').do('Blue', 'fire', { ...OWL, gun: 'cannon' })).toThrow(/1 below/);
  });
});

describe('bombing', () => {
  it('is followed by a straight and level move for the photograph', () => {
    const game = table();
    skipTo(game, 'Red', 'fly').do('Red', 'move', G);
    expect(skipTo(game, 'Red', 'bomb-run').do('Red', 'aim', { ...G, rolled: '3' })).toMatch(/1 hex ahead/);
    skipTo(game, 'Red', 'bomb-run').do('Red', 'bomb', { ...G, distance: 6 });
    expect(() => skipTo(game, 'Red', 'bomb-run').do('Red', 'bomb', { ...G, distance: 6 })).toThrow(/already dropped/);
    expect(() => game.do('Red', 'score', { ...G, factory: 7 })).toThrow(/umpire judges/);
    expect(() => game.do('umpire', 'score', { ...G, factory: 7, church: 1 })).toThrow(/8 sticks/);
    expect(game.do('umpire', 'score', { ...G, factory: 3, 'rail-yard': 1, housing: 1, hospital: 1 })).toMatch(
      /score \+8/,
    );
    expect(() => skipTo(game, 'Blue', 'sighting').do('Red', 'spot', G)).toThrow(/cannot dodge/);
    endRound(game);
    expect(() => skipTo(game, 'Red', 'fly').do('Red', 'change', { ...G, change: 'climb' })).toThrow(
      /straight and level/,
    );
    expect(() => skipTo(game, 'Red', 'fly').do('Red', 'move', { ...G, turns: 1 })).toThrow(/straight and level/);
    expect(skipTo(game, 'Red', 'fly').do('Red', 'move', G)).toMatch(/photograph: \+2/);
  });

  it('takes real tiddlywinks, and by option a dodge forfeits the photograph', () => {
    const game = table({ options: { 'photo-dodge': 'forfeits' } });
    skipTo(game, 'Red', 'bomb-run').do('umpire', 'score', { ...G, factory: 1 });
    skipTo(game, 'Blue', 'sighting').do('Red', 'spot', { ...G, bearing: 'astern', rolled: '1 1' });
    expect(game.do('Red', 'dodge', G)).toMatch(/forfeits/);
    expect(skipTo(game, 'Red', 'fly').do('Red', 'move', { ...G, turns: 1 })).not.toMatch(/photograph/);
  });
});

describe('damage cards', () => {
  it.each([
    ['port-outer', 'tail'],
    ['starboard-inner', 'front'],
    ['starboard-outer', 'mid-upper'],
  ])('stop the %s engine and with it the %s turret', (engine, gun) => {
    const game = table({ damage: `engine ${engine}` }, { speed: 11 });
    hit(game, 2);
    expect(game.unit('George')).toMatchObject({ track: { speed: 9 }, log: { engines: [engine] } });
    expect(() => skipTo(game, 'Red', 'fly').do('Red', 'fire', { ...G, gun })).toThrow(/lost its power/);
  });

  it('take the bombsight with the port inner, and the bomb doors with both inners', () => {
    const game = table({ damage: 'engine port-inner' });
    hit(game);
    expect(skipTo(game, 'Red', 'bomb-run').do('Red', 'aim', G)).toMatch(/bombsight is out of action/);
    game.correct('George', 'starboard-inner', 'stopped');
    expect(() => skipTo(game, 'Red', 'bomb-run').do('Red', 'bomb', { ...G, distance: 3 })).toThrow(/bomb doors/);
  });

  it('never take an ability below 1', () => {
    const game = table({ damage: 'crew pilot -1; compass' });
    hit(game, 5);
    expect(game.unit('George').log.crew).toMatchObject({ pilot: 1, navigator: 1, engineer: 3 });
    expect(skipTo(game, 'Red', 'fly').do('Red', 'move', { ...G, turns: 1 })).toMatch(/flies 7/);
  });

  it('leak fuel until the engineer passes, and stiffen the controls', () => {
    const game = table({ damage: 'leak 2, controls' }, { speed: 5, crew: '4 3 5 3 4 5 2' });
    hit(game);
    expect(() => skipTo(game, 'Red', 'fly').do('Red', 'move', { ...G, turns: 3 })).toThrow(/2 hexes flown/);
    expect(skipTo(game, 'Red', 'fly').do('Red', 'move', { ...G, rolled: '3' }) + endRound(game)).toMatch(/13 burnt/);
    expect(skipTo(game, 'Red', 'fly').do('Red', 'move', { ...G, rolled: '2' }) + endRound(game)).toMatch(
      /stops the leak/,
    );
    expect(skipTo(game, 'Red', 'fly').do('Red', 'move', G)).toMatch(/11 burnt/);
  });

  it('fit a JU88, which is lost with both engines', () => {
    const game = table({ damage: 'crew tail -1; engine port-outer; engine starboard-outer' });
    expect(skipTo(game, 'Red', 'fly').do('Red', 'fire', { ...G, gun: 'front', bearing: 'ahead', rolled: '3' })).toMatch(
      /Radar operator’s ability is now 1[\s\S]*\+3 to Red/,
    );
  });

  it('can be capped for each battery, dealt by hand, or left to the umpire', () => {
    const game = table({ damage: '', options: { 'flak-cap': 3 } });
    expect(hit(game, 6)).toMatch(/3 damage cards[\s\S]*For the umpire to apply/);
    game.change({ user: 'umpire' }, (session) => deal(session, { deck: 'Damage', unit: 'George', count: 2 }));
    expect(game.unit('George').track.cards).toBe(5);
  });

  it('are refused with an effect outside the vocabulary', () => {
    expect(() => readEffects('damage', 'structure; cloud')).toThrow(/“cloud” is not the effect of a damage card/);
    expect(readEffects('gremlin', 'Cloud, crew pilot −2')).toEqual([
      { is: 'cloud' },
      { is: 'crew', role: 'pilot', by: -2 },
    ]);
  });
});

describe('Gremlins', () => {
  function afterGremlin(gremlin, damage, george) {
    const game = table({ gremlin, damage }, george);
    expect(endRound(game)).not.toMatch(/Gremlin/);
    skipTo(game, 'Red', 'fly').do('Red', 'move', { ...G, coast: true });
    expect(endRound(game)).toMatch(/Gremlin/);
    return game;
  }

  it('draw a damage card that counts only if it names a system', () => {
    expect(afterGremlin('failure', 'structure').unit('George').log.structure).toBe(0);
    expect(afterGremlin('failure', 'controls').unit('George').log.controls).toBe(true);
  });

  it('count their damage card in the pilot’s log, though not in public', () => {
    const game = afterGremlin('failure', 'controls');
    hit(game);
    expect(game.do('Red', 'log', G)).toMatch(/2 damage cards[\s\S]*Hit ×2/);
    expect(game.table('Blue').view.units[0].track.cards).toBe(1);
  });

  it('bring weather for everyone', () => {
    expect(skipTo(afterGremlin('headwind 2'), 'Blue', 'fly').do('Blue', 'move', OWL)).toMatch(/16 burnt/);
    expect(skipTo(afterGremlin('tailwind 2'), 'Blue', 'fly').do('Blue', 'move', OWL)).toMatch(/12 burnt/);
    expect(() =>
      skipTo(afterGremlin('icing'), 'Blue', 'fly').do('Blue', 'change', { ...OWL, change: 'climb' }),
    ).toThrow(/icing/);
    const cloudy = afterGremlin('cloud');
    expect(hit(cloudy)).toMatch(/Flak misses/);
    expect(skipTo(cloudy, 'Red', 'bomb-run').do('Red', 'bomb', { ...G, distance: 4 })).toMatch(/this was 6 hexes/);
    cloudy.correct(undefined, 'coast-reached', 'no');
    endRound(cloudy);
    expect(hit(cloudy)).toMatch(/1 damage card/);
  });

  it('put a bomber off course unless its wireless operator passes', () => {
    const twoTurns = (wireless) => {
      const game = table({ gremlin: 'off-course' });
      game.correct('George', 'wireless', wireless);
      game.correct(undefined, 'coast-reached', 'yes');
      endRound(game);
      return skipTo(game, 'Red', 'fly').do('Red', 'move', { ...G, turns: 2 });
    };
    expect(() => twoTurns(1)).toThrow(/allows 1/);
    expect(twoTurns(7)).toMatch(/flies 7/);
  });

  it('are sometimes kind', () => {
    const lucky = afterGremlin('re-roll');
    expect(skipTo(lucky, 'Red', 'fly').do('Red', 'change', { ...G, change: 'faster', rolled: '1 6' })).toMatch(
      /to speed 8[\s\S]*re-roll is spent/,
    );
    expect(afterGremlin('controls; repair').unit('George').log.controls).toBe(false);
  });
});

describe('the umpire’s look at each card', () => {
  const looking = () => {
    const decks = stacked('structure');
    decks[0].cards.push({ name: 'Doom', count: 0, effect: 'destroy' });
    const game = table({ decks, options: { 'umpire-look': true } });
    hit(game, 2);
    return game;
  };

  it('holds each card back, shows it to the umpire alone, and lets words be added', () => {
    const game = looking();
    expect(game.game.waiting).toMatchObject([{ seat: 'umpire', patience: 120 }]);
    expect([game.table('Red').view.look, game.unit('George').log.structure]).toEqual([undefined, 0]);
    expect(() => game.do('Red', 'card')).toThrow(/Only the umpire/);
    game.do('umpire', 'card', { words: 'Mind the tea urn.' });
    game.do('umpire', 'card');
    expect([game.state.look, game.unit('George').log.structure]).toEqual([undefined, 2]);
    expect(toldTo(game, 'Red')).toContain('tea urn');
    expect(toldTo(game, 'Blue')).not.toContain('tea urn');
  });

  it('lets a card be swapped, and tells the table that it was', () => {
    const game = looking();
    expect(game.do('umpire', 'card', { swap: 'doom' })).toMatch(/swaps the card[\s\S]*goes down/);
    expect(game.game.waiting).toMatchObject([{ kind: 'chit' }]);
  });
});
