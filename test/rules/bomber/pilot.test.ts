import { describe, expect, it } from 'vitest';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { Sandbox, textOf } from '../../support/sandbox.ts';
import { FIGHTER, fly, labels, position, RED, untilRedIsAsked, whereIs } from './positions.ts';
import { raid } from './raids.ts';

const wordsOn = ({ shapes }) => shapes.flatMap(({ text }) => text ?? []).join('|');

describe('the pilot', () => {
  it('speeds up when that shortens the flick, unless he is told a speed', () => {
    // At speed 7 he launches from K23, 7 short of the works. At 8 he ends on K24 and launches from K25.
    const free = position({ [RED]: ['K16 E'] }, { crew: { pilot: 7 } });
    expect(free.do('Red', 'fly', { to: 'target' })).toMatch(/8 hexes to K24[\s\S]*Speed up, to speed 8/);
    const told = position({ [RED]: ['K16 E'] }, { crew: { pilot: 7 } });
    told.do('Red', 'autopilot', { speed: 7, wake: 'never' });
    expect(told.unit(RED).track).toMatchObject({ speed: 7, bombs: 'gone' });
  });

  it('does not stop in front of a fighter’s cannon, and warns a player who would', () => {
    const game = position({ [RED]: ['K5 E'], [FIGHTER]: ['K13 W'] });
    expect(game.do('Red', 'fly')).toMatch(/7 hexes to K12[\s\S]*ends under the guns of Blue JU88/);
    expect(game.do('Red', 'fly', { to: 'target' })).not.toMatch(/under the guns/);
  });

  it('flies a JU88 to a town that is named, rather than hunting', () => {
    const game = position({ [FIGHTER]: ['K23 E'], [RED]: ['C10 E'] });
    fly(game, { to: 'Works' }, FIGHTER);
    expect(whereIs(game, FIGHTER)).toMatch(/^K30/);
  });

  it('turns for the sea while he has the fuel to reach it', () => {
    // 20 hexes at speed 7 are three moves of 14, and turning about takes a fourth.
    const game = position({ [RED]: ['K22 E'] });
    game.correct(RED, 'fuel', 50);
    expect(labels(game)[0]).toBe('Turn back');
  });

  it('wakes nobody in the last round', () => {
    const game = position({ [RED]: ['K5 E'] });
    game.arrange((state, session) => {
      session.play().setStanding(state.units[0], { autopilot: { to: 'target', wake: ['damage'] } });
      state.units[0].track.cards = 1;
      session.edit().turn = 19;
    });
    expect(labels(game)[0]).toMatch(/^Hit!/);
    game.arrange((_state, session) => session.edit().turn++);
    expect(bomber.map.standing.answer(game.table('Red'), game.game.waiting[0])).toMatchObject({
      command: 'bomber fly',
    });
  });

  it('comes down from speed 6 and height 6, and lands', () => {
    const homeward = {
      [RED]: ['K38 W', { speed: 6, height: 6, bombs: 'gone' }],
      'Blue Lancaster': ['C5 E', { status: 'lost' }],
    };
    const game = position(homeward, { map: { runway: ['K4', 'K5', 'K6'] }, crew: { pilot: 6 } });
    game.do('Red', 'autopilot', { to: 'home' });
    untilRedIsAsked(game);
    expect(game.unit(RED).track.status).toBe('home');
    // Seven changes and the landing take eight moves at the least.
    expect(game.game.board.turn).toBeLessThanOrEqual(10);
  });
});

describe('what a newcomer is shown', () => {
  it('opens with the target, the score to beat and the whole map', () => {
    const game = new Sandbox(bomber, raid('solo-raid', 1));
    const { report } = game.facts.find((fact) => fact.report.scene);
    expect(textOf([report])).toMatch(/bomb Kesselbruck \(I24\).*round 10[\s\S]*factory \+3[\s\S]*Defence’s 14/);
    expect(report.scene.view).toEqual(bomber.map.scene(game.table(), true).view);
  });

  it('points to a target beyond the crop, and captions fuel on the owner’s map alone', () => {
    const game = position({ [RED]: ['K5 E'] });
    const [own, rival] = ['Red', 'Blue'].map((seat) => wordsOn(bomber.map.scene(game.table(seat), false)));
    expect(own).toMatch(/Target\n25 hexes.*Fuel 215/s);
    expect(rival).toContain('Target\n25 hexes');
    expect(rival).not.toContain('Fuel');
  });

  it('says in each menu what a change or a turn would bring', () => {
    const game = position({ [RED]: ['S11 E'] });
    // At range 2, height 6 needs 9 or more on 2D6, and height 8 needs 11. A pilot of 3 climbs from 7 on a 5 or 6.
    expect(game.do('Red', 'fly')).toMatch(
      /Climb \(33\.3% to succeed\): S18 E, 8\.3% flak damage.*Descend: S18 E, 27\.8% flak damage/s,
    );
  });

  it('offers the photo run as just that', () => {
    expect(labels(position({ [RED]: ['K25 E', { bombs: 'gone', photo: 'due' }] }))[0]).toBe('Fly the photo run');
  });
});
