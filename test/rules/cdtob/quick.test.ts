import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../../src/report/refusal.ts';
import { cdtob } from '../../../src/rules/cdtob/index.ts';
import { readGunList } from '../../../src/rules/cdtob/records/guns.ts';
import { quick, Sandbox } from '../../support/sandbox.ts';

const roll = (name, input) => quick(cdtob, name, input);
const under = (options, name, input) => new Sandbox(cdtob, { options }).do('Red', name, input);
const fire = (aircraft, guns, rolled, more) => roll('flak', { aircraft, guns, rolled, ...more });

describe('redirection', () => {
  test.each([
    [{ rolled: '8' }, 'primary'],
    [{ rolled: '9' }, 'alternative'],
    [{ rolled: '9', controller: true }, 'primary'],
    [{ rolled: '10', controller: true, smoke: true }, 'alternative'],
  ])('%o gives the %s point', (input, point) => expect(roll('redirect', input)).toContain(`the ${point} point`));

  test('the alternative point is within 24″', () => {
    expect(roll('redirect', { distance: 24, rolled: '1' })).toContain('primary');
    expect(() => roll('redirect', { distance: 24.1 })).toThrow('within 24″');
  });

  test('an aircraft sent under a patrol makes no attack, unless such points are forbidden', () => {
    expect(roll('redirect', { patrolled: true, rolled: '9' })).toContain('makes no attack');
    expect(() => under({ 'divert-under-patrol': false }, 'redirect', { patrolled: true })).toThrow('may not lie under');
  });
});

describe('flak', () => {
  test.each([
    ['hmg', 10],
    ['12.7mm', 10],
    ['20mm', 15],
    ['3 cm', 15],
    ['31mm', 20],
    ['56mm', 20],
  ])('%s reaches %i″', (gun, reach) => {
    expect(fire('I-16', `${gun} at ${reach}`, '9')).toContain('aborts under flak');
    expect(fire('I-16', `${gun} at ${reach + 0.1}`)).toContain(`out of range, reaching only ${reach}″`);
  });

  test.each([
    ['57mm at 5', 'over 56 mm'],
    ['37mm at 5 masked', 'terrain within 3″'],
    ['37mm at 5 moving', 'movement orders'],
  ])('%s has no shot', (guns, why) => expect(fire('Stuka', guns)).toContain(why));

  test.each([
    ['Il-2', '25mm', true],
    ['Su-2', 'quad 20mm', true],
    ['Fw-190F-8', '20mm', true],
    ['Ju-87D-5', '20mm', true],
    ['Hs-129 (75mm)', 'twin mg', true],
    ['Il-2', '26mm', false],
    ['Hs-129 (30mm)', 'quad mg', false],
    ['Typhoon', '20mm', false],
    ['Typhoon', 'twin hmg', true],
    ['Typhoon', 'triple mg', false],
    ['Ki-30', 'mg', false],
    ['R-5', 'twin mg', false],
  ])('%s against %s saves: %s', (aircraft, gun, saves) => {
    if (!saves) return expect(fire(aircraft, `${gun} at 5`, '3')).toContain('at −3');
    expect(fire(aircraft, `${gun} at 5`, '3 7')).toContain('no penalty');
    expect(fire(aircraft, `${gun} at 5`, '3 6')).toContain('at −3');
  });

  test('the strict reading gives armour a save against a quad machine gun', () => {
    const input = { aircraft: 'Hs-129 (30mm)', guns: 'quad mg at 6', rolled: '9 7' };
    expect(under({ 'strict-saves': true }, 'flak', input)).toContain('no penalty');
  });

  test('a 4 is rolled again once, and only by triple and quad mounts', () => {
    expect(fire('Stuka', 'triple 25mm at 5', '4 4')).toContain('no penalty');
    expect(() => fire('Stuka', 'twin 20mm at 5', '4 9')).toThrow('Too many dice');
  });

  test('an unsaved 10 rolls for loss on the pilot’s row', () => {
    expect(fire('Stuka', '37mm at 5', '10 7')).toContain('is shot down');
    expect(fire('Stuka', '37mm at 5', '10 7', { pilot: 'veteran' })).toContain('aborts under flak');
    expect(fire('Il-2', '20mm at 5', '10 7')).toContain('no penalty');
  });

  test('later guns hold fire once it aborts', () => {
    expect(fire('Stuka', '3x 37mm at 5', '1 9')).toContain('1 gun did not need to fire');
  });

  test('fighters are immune unless they strafe, and spotters ignore penalties', () => {
    expect(() => fire('Spitfire', '37mm at 5')).toThrow('unless it strafes');
    expect(fire('Spitfire', '37mm at 5', '2', { strafing: true })).toContain('at −2');
    expect(fire('Spotter', 'mg at 5', '3')).toContain('stays over the table');
    expect(fire('Spotter', '37mm at 5', '9')).toContain('aborts');
  });

  test.each([
    ['quad mg at 6,37mm at 10', ['quad mg', 6, '37mm', 10]],
    ['3,7cm at 9,5; Twin  MG @ 4"', ['3.7cm', 9.5, 'Twin MG', 4]],
    ['Flak 38 at 6 inches, 2 cm at 7″,', ['Flak 38', 6, '2 cm', 7]],
  ])('reads %s', (typed, read) =>
    expect(readGunList(typed).flatMap(({ words, range }) => [words, range])).toEqual(read),
  );

  test('any list of guns gives a result or a refusal', () => {
    const word = fc.constantFrom(
      'quad',
      'mg',
      '37mm',
      '0mm',
      'at',
      'at 6',
      ',',
      ';',
      '0x',
      '99x',
      '2x',
      '1e9',
      'masked',
      '__proto__',
    );
    const unexpected = (words) => {
      try {
        fire('Stuka', words.join(' '));
        return false;
      } catch (error) {
        return !(error instanceof Refusal);
      }
    };
    fc.assert(
      fc.property(fc.array(word), (words) => !unexpected(words)),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('attacks', () => {
  test.each([
    [{ aircraft: 'Stuka' }, 7],
    [{ aircraft: 'I-16' }, 6],
    [{ aircraft: 'Stuka', penalty: -2 }, 5],
    [{ aircraft: 'Stuka', cover: 'medium' }, 5],
    [{ aircraft: 'Stuka', cover: 'hard' }, 4],
    [{ aircraft: 'Stuka', cover: 'fortified' }, 2],
    [{ aircraft: 'Stuka', target: 'weak-afv' }, 8],
    [{ aircraft: 'Stuka', weight: 3 }, 4],
    [{ aircraft: 'bu-181' }, 3],
  ])('%o rolls once, and needs %i', (input, needs) => {
    expect(roll('attack', { ...input, rolled: `${needs}` })).toContain('scores 1 hit');
    expect(roll('attack', { ...input, rolled: `${needs + 1}` })).toContain('misses');
  });

  test('a fighter-bomber has a 2″ template and a light attack 1″, with a roll for each stand', () => {
    expect(roll('attack', { aircraft: 'P-47', targets: 3, rolled: '7 8 1' })).toMatch(/2 hits.*2″ square/s);
    expect(roll('attack', { aircraft: 'Ki-30' })).toContain('1″ square');
  });

  test.each([
    ['Bü-181', 11, 11],
    ['Fw-190F (Panzerblitz I)', 7, 7],
    ['Fw-190F Panzerblitz II', 12, 11],
    ['hs129 30mm', 8, 9],
    ['Hs-129, 37 mm', 7, 8],
    ['Hs-129 (75mm)', 11, 12],
    ['Hurricane IID', 5, 6],
    ['Il-2-37', 4, 5],
    ['Ju-87G', 7, 8],
    ['Ju-88P', 7, 9],
    ['Yak-9T', 4, 5],
    ['Yak-9K', 6, 8],
  ])('%s penetrates %i, or %i in Bob’s ratings', (aircraft, cd, bob) => {
    expect(roll('attack', { aircraft })).toContain(`penetration ${cd} (`);
    expect(under({ penetration: 'bob' }, 'attack', { aircraft })).toContain(`penetration ${bob} (Bob)`);
    expect(roll('types', { type: aircraft })).toContain(`CD, ${bob} Bob`);
  });

  test('penetration less side armour modifies the result, after both rolls to hit', () => {
    const input = { aircraft: 'Ju-87G', targets: 2, armour: 5 };
    expect(roll('attack', { ...input, rolled: '5 1 5 4' })).toContain('2 hits: 1 eliminated, 1 forced back');
    expect(roll('attack', { ...input, armour: 0, rolled: '5 6 1' })).toContain('1 hit, to no effect');
    expect(roll('attack', { ...input, armour: 30, rolled: '5 6 10' })).toContain('1 eliminated');
  });

  test('a hit number of zero cannot hit, unless natural rolls count', () => {
    const input = { aircraft: 'Ju-87G', penalty: 5, rolled: '1 1' };
    expect(roll('attack', input)).toContain('Cannot hit');
    expect(under({ 'natural-rolls': true }, 'attack', input)).toContain('2 hits');
  });

  test('strafing is two attacks at 5 on soft targets, with cover and without penetration', () => {
    expect(roll('attack', { aircraft: 'Spitfire', cover: 'medium', rolled: '3 4' })).toContain('1 hit');
    expect(roll('attack', { aircraft: 'Ju-87G', strafing: true, target: 'soft', rolled: '5 6 5' })).toContain(
      '1 forced back',
    );
    expect(() => roll('attack', { aircraft: 'Spitfire', target: 'afv' })).toThrow('weak AFVs');
    expect(() => roll('attack', { aircraft: 'Stuka', strafing: true })).toThrow('carries bombs');
    expect(() => roll('attack', { aircraft: 'Bü-181', strafing: true })).toThrow('two guns');
    expect(() => roll('attack', { aircraft: 'Storch' })).toThrow('cannot attack');
  });
});

describe('eligibility', () => {
  test.each([
    [{ visibility: 20 }, 'can'],
    [{ visibility: 19.9 }, 'cannot'],
    [{ ground: 'route' }, 'can'],
    [{ ground: 'open-topped' }, 'can'],
    [{ ground: 'works' }, 'can'],
    [{ ground: 'edge' }, 'cannot'],
    [{ ground: 'edge', spotted: true }, 'can'],
    [{ ground: 'hidden', spotted: true }, 'cannot'],
  ])('%o %s be attacked', (input, answer) => expect(roll('eligible', input)).toContain(`target ${answer} be attacked`));
});

describe('spotters', () => {
  test.each([
    ['personnel', 2],
    ['vehicle', 14],
  ])('see %s still in the open at %i″', (target, range) => {
    expect(roll('call-fire', { target, range, rolled: '3' })).toContain('the battery answers');
    expect(() => roll('call-fire', { target, range: range + 0.1 })).toThrow('cannot see it');
  });

  test.each([
    [{ battery: 'organic' }, 5],
    [{ battery: 'dedicated', caller: 'elite' }, 6],
    [{ caller: 'trained' }, 2],
  ])('%o is answered on %i', (input, on) => {
    expect(roll('call-fire', { ...input, odds: true })).toContain(`${on}0.0% The battery fires`);
  });
});

test.each([
  [{ 'supporting-answers': 4 }, 'call-fire', {}, 'Answered on 4'],
  [{ 'caller-skill': 2 }, 'call-fire', { caller: 'green' }, 'Answered on 1'],
  [{ 'weak-afv-bonus': 2 }, 'attack', { aircraft: 'Stuka', target: 'weak-afv' }, 'Needs 9'],
  [{ 'bu-181-penetration': 9 }, 'attack', { aircraft: 'Bü-181' }, 'penetration 9'],
  [{ 'regular-eliminated': 5 }, 'hit', { rolled: '5' }, 'Eliminated'],
])('the stand-in %o is a game’s to change', (options, name, input, result) => {
  expect(under(options, name, input)).toContain(result);
});

test.each([
  [5, 'holds'],
  [7, 'is pinned'],
  [8, 'is forced back 6″'],
  [10, 'routs'],
])('morale 7 near a strike rolls %i and %s', (face, result) => {
  expect(roll('morale', { rating: 7, rolled: `${face}` })).toContain(`The company ${result}`);
});

test('a typed roster rolls once for each aircraft', () => {
  expect(roll('arrivals', { roster: 'Stuka on 3, Storch on 7', rolled: '4 7' })).toMatch(/^Storch arrives/);
  expect(() => roll('arrivals', { roster: 'Stuka' })).toThrow('Stuka on 3');
});
