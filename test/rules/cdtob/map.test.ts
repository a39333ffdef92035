import { describe, expect, test } from 'vitest';
import { textOf } from '../../support/sandbox.ts';
import { battery, blue, divert, march, open, plane, red, send, strike, waiting, when } from './tables.ts';

describe('patrols', () => {
  function contested() {
    const aircraft = [
      plane('Fw 1', 'Blue', 'Fw-190A'),
      plane('Fw 2', 'Blue', 'Fw-190A'),
      plane('Stuka'),
      plane('Spitfire', 'Red'),
      plane('Typhoon', 'Red'),
    ];
    const game = open({ aircraft, companies: [red('Tommies', '30,24'), blue('Grenadiers', '60,40')] });
    send(game, '24,24');
    send(game, '24,24');
    send(game, '34,24', {}, 'Red');
    return game;
  }

  test('the author’s two Fw-190s against one Spitfire', () => {
    const game = contested();
    expect(waiting(game)).toBe('Blue attack');
    expect(() => send(game, '36.1,24')).toThrow('outnumber yours 1 to 0');
    send(game, '36,24');
    expect(() => send(game, '30,24', {}, 'Red')).toThrow('outnumber yours 2 to 1');
    expect(send(game, '40,24', {}, 'Red')).toContain('Nothing there can be hurt');
  });

  test('overlapping fighters pair off once, after the strikes', () => {
    const game = contested();
    send(game, '30,24');
    game.do('Red', 'pass');
    const text = divert(game, '30,24');
    expect(text.match(/At Spitfire/g)).toHaveLength(1);
    expect(text.indexOf('HE factor')).toBeLessThan(text.indexOf('At Spitfire'));
  });

  test('an aircraft sent astray under a patrol makes no attack', () => {
    const { text } = when(/strays/, (seed) => {
      const game = open(
        { aircraft: [plane('Stuka'), plane('La-5', 'Red')], companies: [red('Rifles', '30,24')] },
        { seed },
      );
      send(game, '50,24', {}, 'Red');
      send(game, 'Rifles');
      return { text: divert(game, '45,24') };
    });
    expect(text).toContain('makes no attack');
    expect(text).not.toContain('HE factor');
  });

  test('nobody is asked for a target when patrols cover them all', () => {
    const game = open({ aircraft: [plane('Stuka'), plane('La-5', 'Red')], companies: [red('Rifles', '30,24')] });
    expect(send(game, 'Rifles', {}, 'Red')).toContain('Enemy patrols cover every target');
  });

  test('a fighter that strafes names its point with the attack aircraft, and draws flak', () => {
    const game = open({ aircraft: [plane('Bf-109')], companies: [red('Bofors', '30,24', { gun: '40mm' })] });
    send(game, undefined, { mission: 'strafe' });
    expect(() => send(game, 'Bofors', { mission: 'patrol' })).toThrow('told to strafe');
    send(game, 'Bofors');
    expect(divert(game, 'Bofors')).toMatch(/Bofors: \d/);
  });
});

describe('targets', () => {
  test('a template takes in friend and foe whose centres are inside it', () => {
    const companies = [
      red('In', '31,25'),
      red('Out', '31.1,24'),
      blue('Friend', '29,24'),
      red('Near', '42,24'),
      red('Far', '42.1,24'),
    ];
    const text = strike({ aircraft: [plane('Stuka')], companies }, '30,24');
    expect(text).toMatch(/Friend: \d.*In: \d/);
    expect(text).toContain('Friendly fire: Friend');
    expect(text).not.toMatch(/Out: \d/);
    expect(text).toContain('−2 morale this turn: In, Out, Friend and Near\n');
  });

  test('guns attack the two closest vehicles in the square, or the closest twice', () => {
    const tank = { armour: 5 };
    const companies = [
      red('Foot', '30,24'),
      red('Third', '33,24', tank),
      red('First', '31,24', tank),
      red('Second', '31,26', tank),
    ];
    const parts = { aircraft: [plane('Ju-87G')], companies };
    expect(strike(parts, '30,24')).toMatch(/\nFirst: \d+ \(\w+\) · Second: \d/);
    expect(strike(parts, '30,24', { split: false })).toMatch(/\nFirst: \d+ \(\w+\) · First: \d/);
    expect(strike(parts, '27.5,24')).toMatch(/nothing that it can hurt.*Morale: \d/s);
  });

  test('dice settle which is closest only when that matters', () => {
    const tank = { armour: 5 };
    const parts = { aircraft: [plane('Ju-87G')], companies: [red('East', '31,24', tank), red('West', '29,24', tank)] };
    expect(open(parts).do('Blue', 'send', { at: '30,24', split: false })).toContain('East, or the equally close West');
    expect(strike(parts, '30,24')).not.toContain('Which of the closest');
    for (const name of ['East', 'West'])
      when(new RegExp(`Which of the closest.*${name}: .*${name}: `), (seed) => ({
        text: strike(parts, '30,24', { split: false }, { seed }),
      }));
  });

  test('woods hide all but roads and a spotted edge', () => {
    const terrain = [
      { kind: 'wood', at: '30,24', radius: 6 },
      { kind: 'road', line: ['30,20', '40,20'], width: 1 },
      { kind: 'trench', at: '50,24', radius: 1 },
      { kind: 'ruins', at: '50,30', radius: 1 },
    ];
    const companies = [
      red('Deep', '30,24'),
      red('Edge', '25,24'),
      red('Road', '31,20'),
      red('Dug', '50,24'),
      red('Ruin', '50,30'),
    ];
    const parts = { terrain, aircraft: [plane('Stuka')], companies };
    const watched = (at) => ({ ...parts, companies: [...companies, blue('FAC', at, { controller: true })] });
    const aim = (where, at) => open(where).do('Blue', 'send', { at });
    for (const name of ['Road', 'Dug', 'Ruin']) expect(aim(parts, name)).toContain(`Targets: ${name}`);
    for (const name of ['Deep', 'Edge']) expect(aim(parts, name)).toContain('Nothing there');
    expect(aim(parts, 'Dug')).toContain('20.0% to hit');
    expect(aim(watched('22,24'), 'Edge')).toMatch(/Targets: Edge.*1–9, thanks to a controller/s);
    expect(aim(watched('21,24'), 'Edge')).toContain('Nothing there');
    expect(aim(watched('22,24'), 'Dug')).toContain('on 1–8');
  });

  test('the alternative point is within 24″, and the refusal offers one that is', () => {
    const game = open({ aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24')] });
    expect(() => divert(game, '30,24')).toThrow('Not now');
    send(game, 'Rifles');
    expect(() => divert(game, '30,24', 'Blue')).toThrow('waiting for Red');
    expect(() => divert(game, '60,24')).toThrow(
      expect.objectContaining({ choices: [expect.objectContaining({ label: 'Nearest legal point: 53.98,24' })] }),
    );
    expect(divert(game, '54,24')).toContain('Redirection');
  });

  test('the defender is advised to send it onto its own troops', () => {
    const game = open({ aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24'), blue('Grenadiers', '10,24')] });
    send(game, 'Rifles');
    expect(game.choices()[0].label).toContain('Onto its own Grenadiers');
  });

  test('poor visibility grounds every attack', () => {
    const game = open({ visibility: 19, aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24')] });
    expect(game.game.ending.result.winners).toEqual(['Blue', 'Red']);
    expect(textOf(game.facts.map(({ report }) => report))).toContain('at least 20″');
  });
});

describe('flak', () => {
  const gun = { gun: '37mm' };

  test('is masked by terrain in the first 3″, but not by what the gun stands in', () => {
    const terrain = [
      { kind: 'hill', at: '36,24', radius: 1 },
      { kind: 'hill', at: '30,30', radius: 1 },
      { kind: 'wood', at: '20,24', radius: 2 },
    ];
    const companies = [
      red('Rifles', '30,24'),
      red('Masked', '39.9,24', gun),
      red('Clear', '30,34.1', gun),
      red('Inside', '20,24', gun),
      blue('Own', '30,20', gun),
    ];
    expect(open({ terrain, aircraft: [plane('Stuka')], companies }).do('Blue', 'send', { at: 'Rifles' })).toContain(
      'Flak from Inside and Clear:',
    );
  });

  test('a preview gives the odds of all the guns together', () => {
    const companies = [red('Rifles', '30,24'), red('Gun', '40,24', { ...gun, count: 4 })];
    // 1 − 0.8⁴ abort, and each gun that fires downs it 4% of the time: 0.04 × (1 + 0.8 + 0.64 + 0.512).
    expect(open({ aircraft: [plane('Stuka')], companies }).do('Blue', 'send', { at: 'Rifles' })).toMatch(
      /Rifles\n(16\.[5-9]|17\.[0-4])% to hit.*59\.0% to stop it, 11\.8% to shoot it down/s,
    );
  });

  test('has one shot, at the nearest aircraft unless told otherwise', () => {
    const shotAt = (flak) => {
      const game = open({ aircraft: [plane('Stuka'), plane('Ju-87G')], companies: [red('Gun', '30,24', gun)] });
      if (flak) game.do('Red', 'priority', { flak });
      for (const at of ['35,24', '40,24']) send(game, at);
      divert(game, '35,24');
      divert(game, '40,24');
      return game.last.facts
        .filter(({ report }) => /Gun: \d/.test(report.dice))
        .map(({ report }) => report.headline.split(' ')[0]);
    };
    expect(shotAt(undefined)).toEqual(['Stuka']);
    expect(shotAt('anti-armour')).toEqual(['Ju-87G']);
  });

  test('turns to another aircraft when the first aborts', () => {
    const { text } = when(/Stuka aborts under flak\nGun 1: 9/, (seed) => {
      const game = open(
        { aircraft: [plane('Stuka'), plane('I-16')], companies: [red('Gun', '30,24', { ...gun, count: 2 })] },
        { seed },
      );
      for (const at of ['35,20', '40,24']) send(game, at);
      divert(game, '35,20');
      return { text: divert(game, '40,24').replace(/Gun \d/, 'Gun 1') };
    });
    expect(text).toMatch(/I-16 (presses|aborts|is shot).*\nGun \d: \d/);
  });

  test('does not fire after moving, and stays put in a general advance', () => {
    const parts = { aircraft: [plane('Stuka')], companies: [red('Gun', '30,24', { ...gun, speed: 4, goal: '10,24' })] };
    const [moved, held] = [open(parts), open(parts)];
    march(moved, 'Red', 'Gun', '10,24');
    march(held, 'Red');
    expect(moved.unit('Gun').at).toEqual({ x: 26, y: 24 });
    expect(moved.do('Blue', 'send', { at: 'Gun' })).toContain('No flak bears');
    expect(held.do('Blue', 'send', { at: 'Gun' })).toContain('Flak from Gun');
  });
});

describe('artillery', () => {
  const parts = {
    blue: { battery },
    aircraft: [plane('Storch')],
    companies: [red('Lorry', '30,24', { type: 'soft' })],
  };

  test('a spotter sees a still vehicle at 14″, and not over a hill', () => {
    expect(send(open(parts), '16,24', { target: 'Lorry' })).toContain('14″ counts as 24″');
    expect(() => send(open(parts), '15.9,24', { target: 'Lorry' })).toThrow('could see');
    expect(() =>
      send(open({ ...parts, terrain: [{ kind: 'hill', at: '25,24', radius: 1 }] }), '20,24', { target: 'Lorry' }),
    ).toThrow('could see');
  });

  test('an enemy fighter keeps it away', () => {
    expect(waiting(open({ ...parts, aircraft: [plane('Storch'), plane('La-5', 'Red')] }))).toBe('Red fighters');
  });

  test('smoke guides a strike to its own point only', () => {
    const { game } = when(/with smoke/, (seed) => {
      const game = open(
        { ...parts, blue: { battery: { ...battery, smoke: true } }, aircraft: [plane('Stuka')] },
        { seed },
      );
      return { game, text: game.do('Blue', 'mark', { at: 'Lorry', confirm: true }) };
    });
    expect(game.unit('Lorry').marks).toEqual([]);
    expect(game.do('Blue', 'send', { at: 'Lorry' })).toContain('1–9, thanks to smoke');
    expect(game.do('Blue', 'send', { at: '32,24' })).toContain('on 1–8');
  });
});
