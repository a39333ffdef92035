import fc from 'fast-check';
import { expect, it } from 'vitest';
import { folded } from '../../src/engine/names.ts';
import { fixTags, taggedAs, tagsOf } from '../../src/engine/tags.ts';
import { readHex } from '../../src/geometry/hex.ts';
import { readHeading, readPoint } from '../../src/tabletop/grid.ts';

const unitsCalled = (names) => names.map((name, index) => ({ id: `~${index}`, name }));

it.each([
  ['Camel', 'CAM'],
  ['Fuel dump', 'FD'],
  ['Half-track 3', 'HAL3'],
  ['T-34 2', 'T#2'],
  ['33rd Foot', '33RD'],
  ['Typhoon B', 'TYPB'],
  ['Jäger', 'JAG'],
  ['SE5a', 'SE5A'],
  ['RE8', 'RE'],
])('tags %s as %s', (name, tag) => {
  expect(tagsOf(unitsCalled([name])).get('~0')).toBe(tag);
});

it('numbers namesakes in order, and leaves a number to the unit that is called by it', () => {
  const tags = tagsOf(unitsCalled(['Ox', 'Ox!', 'Ox?', 'Ox.', 'OX#3', 'Ox,']));
  expect([...tags.values()]).toEqual(['OX', 'OX#2', 'OX#4', 'OX#5', 'OX#3', 'OX#6']);
});

it('gives every unit a tag of its own that finds it, and is no square, hex or direction', () => {
  const word = fc.constantFrom(...'H North East SE5 Cam CAM Camel 3 12 A 2nd 零 ! L45'.split(' '));
  const name = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(' '));
  const table = { width: 200, depth: 200, unit: 'in', grid: 1 };
  const property = fc.property(fc.uniqueArray(name, { selector: folded, maxLength: 30 }), (names) => {
    const units = unitsCalled(names);
    for (const [id, tag] of tagsOf(units)) {
      expect([readPoint(table, tag), readHex(tag), readHeading(tag)]).toEqual([undefined, undefined, undefined]);
      expect((taggedAs(units, tag, units) ?? units.find((unit) => unit.name === tag))?.id).toBe(id);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});

it('lets a whole name beat a tag that is typed in another case', () => {
  const units = unitsCalled(['Innes']);
  const things = [...units, { name: 'Inn' }];
  expect(['INN', 'inn'].map((typed) => taggedAs(things, typed, units)?.name)).toEqual(['Innes', undefined]);
});

it('keeps tags through a renaming and a removal', () => {
  const units = unitsCalled(['Camel', 'Cameron', 'Pfalz']);
  const [, ...before] = tagsOf(units).values();
  fixTags(units);
  units[2].name = 'Red Baron';
  expect([...tagsOf(units.slice(1)).values()]).toEqual(before);
});
