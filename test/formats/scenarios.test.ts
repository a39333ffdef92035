import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { outlineOf } from '../../src/formats/content.ts';
import { readYaml } from '../../src/formats/grid/yaml.ts';
import { scenarioJsonSchema } from '../../src/formats/scenarios/json-schema.ts';
import { readScenario } from '../../src/formats/scenarios/scenario.ts';
import { shippedWith } from '../../src/formats/shipped.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { read, written } from './support.ts';

const SHIPPED = ruleSets.flatMap((rules) =>
  shippedWith(rules).scenarios.map((each) => ({ ...each, rules: rules.name })),
);
const { text: DOGFIGHT, scenario } = SHIPPED.find(({ rules, name }) => rules === 'tgw' && name === 'dogfight');
const edited = (changes) => stringify({ ...parse(DOGFIGHT), ...changes });
const scenarioIn = async (content) => readScenario((await read('scenario', content)).content.text, ruleSets).scenario;
const published = () => JSON.parse(readFileSync('schema/scenario.schema.json', 'utf8'));

test.each(SHIPPED)('$rules $name uploads, sets up and downloads unchanged', async ({ text, scenario }) => {
  const { content } = await read('scenario', text);
  expect(outlineOf(content, ruleSets).report.headline).toContain(scenario.title);
  expect(written(content).toString()).toBe(text);
});

test.each([
  ['a byte-order mark and CRLF', `\ufeff${DOGFIGHT.replaceAll('\n', '\r\n')}`],
  ['a code fence', `\`\`\`yaml\n${DOGFIGHT}\`\`\`\n`],
  ['JSON', JSON.stringify(parse(DOGFIGHT), null, '\t')],
  ['no-break spaces', DOGFIGHT.replaceAll(' ', '\u00a0')],
  ['numbers in quotes', DOGFIGHT.replace(/(turns|width): (\d+)/g, '$1: "$2"')],
  ['a shouted rule set', edited({ rules: 'TGW' })],
])('a scenario saved with %s', async (_, text) => {
  expect(await scenarioIn(text)).toEqual(scenario);
});

test('a title may look like a number, and yes means true', async () => {
  const { title, sides } = await scenarioIn(
    edited({ title: 'TITLE' })
      .replace('TITLE', '1918.10')
      .replace(/( +)edge: /, '$1bot: yes\n$&'),
  );
  expect([title, sides[0].bot]).toEqual(['1918.10', true]);
});

const BY_HAND = `rules: tgw
title: Club night: Essen
turns: 6
table:
  width: 48
  height: 36
  terrain:
    - { type: Woods, at: C3, radius: 4 }
    - { kind: river, line: [A1, H6] }
sides:
  - { name: Red, edge: West }
  - { name: Blue, edge: east }
aircraft:
  - { name: Camel, side: Red, at: A3 }
  - { name: Pfalz, side: Blue, position: H3, facing: 270 }
`;

test('a scenario written without the manual is taken as it was meant', async () => {
  expect(await scenarioIn(BY_HAND)).toMatchObject({
    title: 'Club night: Essen',
    table: { depth: 36, terrain: [{ kind: 'wood' }, { kind: 'stream', width: 1 }] },
    sides: [{ edge: 'west' }, { edge: 'east' }],
    aircraft: [{ seat: 'Red' }, { seat: 'Blue', at: 'H3', heading: 270 }],
  });
});

test('all of a scenario’s faults are listed at once, in order', async () => {
  const faulty = BY_HAND.replace('turns: 6', 'turns: 600\nWeather: fog')
    .replace('Woods', 'lava')
    .replace('at: A3', 'ta: A3');
  await expect(scenarioIn(faulty)).rejects.toThrow(
    /^Line 3, turns: The most allowed is 50.\nLine 4, Weather: .*\nLine 9, .*must be wood, town.*\nLine 15, .* ta: .*no such setting/,
  );
});

test('options are checked against the rule set’s', async () => {
  expect((await scenarioIn(edited({ options: { Toughness: '4' } }))).options).toEqual({ toughness: 4 });
  await expect(scenarioIn(edited({ options: { toughness: 400 } }))).rejects.toThrow(/Line \d+: toughness must be/);
  await expect(scenarioIn(edited({ options: { warp: true } }))).rejects.toThrow('no tgw option called “warp”');
  await expect(scenarioIn(edited({ options: { 'one-typist': true } }))).rejects.toThrow('for the players to choose');
});

test.each([
  [`tunrs: 4\n${edited({})}`, /Line 1, tunrs: A scenario has no such setting/],
  [`image: /etc/passwd\n${edited({})}`, /Line 1, image: A scenario has no such setting/],
  [edited({ title: undefined }), /title: This is missing/],
  ['rules: tgw\ntitle: A\ntitle: B', /Line 3: “title” is given twice/],
  ['rules: tgw\ntitle: [A\nturns: 3', /Line \d is not valid YAML/],
  ['rules: tgw\ntitle: !include other.yaml', /Line 2 is not valid YAML. Put quotes round text that starts with !/],
  ['rules: chess', /Line 1: There is no rule set called “chess”/],
  ['name,count\nHoled,3', /needs a line such as “rules: tgw”/],
])('a faulty scenario is refused with its line: %#', async (text, message) => {
  await expect(scenarioIn(text)).rejects.toThrow(message);
});

test('aliases and merges work, and a key cannot reach a prototype', () => {
  expect(readYaml('a: &a {x: 1}\nb: {<<: *a, y: 2}').data.b).toEqual({ x: 1, y: 2 });
  expect(readYaml('__proto__: {polluted: true}').data.polluted).toBeUndefined();
});

test('the published schema is current (node scripts/schema.mjs writes it)', () => {
  expect(published()).toEqual(scenarioJsonSchema(ruleSets));
});

test('the published schema accepts every shipped scenario, and not a mistyped key', () => {
  const schema = z.fromJSONSchema(published());
  for (const { text, name } of SHIPPED)
    expect(schema.safeParse(parse(text, { merge: true })).error, name).toBeUndefined();
  expect(schema.safeParse(parse(edited({ tunrs: 4 }))).success).toBe(false);
});
