import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { pick, seededRandom } from '../../src/dice/random.ts';
import { outlineOf } from '../../src/formats/content.ts';
import { Unanswered } from '../../src/formats/questions.ts';
import { shippedWith } from '../../src/formats/shipped.ts';
import { Refusal } from '../../src/report/refusal.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { read, workbook, written } from './support.ts';

const RUNS = Number(process.env.FUZZ_RUNS ?? 300);
const PIECES = [
  ...`, ; | " ' : - + = x # & * [ ] { } < > ! ? 0 1 7 -1 1e9 2,5 d6 d0 1-2 4+ é 👩 __proto__ constructor Total name count kind`.split(
    ' ',
  ),
  ...['\n', '\n\n', '\t', '  ', '\0', '\u0001', ': ', '- ', '&a ', '*a', '<<: ', '!!binary ', '---\n', 'playing cards'],
];
const VALUES = [null, '', 'x', 0, -1, 1, 0.5, 999, 1e9, true, [], {}, 'A1', 'ZZ99', '0,0', '__proto__', 'Red', 'north'];

function garbled(text, random) {
  let result = text;
  for (let edits = random(4); edits > 0; edits--) {
    const at = random(result.length + 1) - 1;
    result =
      result.slice(0, at) +
      (random(4) > 1 ? pick(random, PIECES) : '') +
      result.slice(at + pick(random, [0, 0, 1, 3, 20]));
  }
  return result;
}

/** Changes one value, so that the file stays valid YAML and reaches the rules. */
function altered(text, random) {
  const data = parse(text, { merge: true });
  const slots = (node) =>
    node && typeof node === 'object' ? Object.keys(node).flatMap((key) => [[node, key], ...slots(node[key])]) : [];
  const all = slots(data);
  const [[node, key], [donor, its]] = [pick(random, all), pick(random, all)];
  node[key] = [undefined, structuredClone(donor[its]), pick(random, VALUES), pick(random, VALUES)][random(4) - 1];
  return stringify(data);
}

/** Each file is refused, or is shown and then exports as something that reads back the same. */
async function fuzz(kind, runs, make) {
  const random = seededRandom(6);
  const tally = { read: 0, refused: 0 };
  for (let run = 0; run < runs; run++) {
    const [file, hints] = make(random);
    const { content, shown } = await read(kind, file, hints)
      .then(({ content }) => ({ content, shown: outlineOf(content, ruleSets).report }))
      .catch((error) => {
        if (error instanceof Refusal || error instanceof Unanswered) return {};
        throw new Error(`Run ${run}: ${JSON.stringify(String(file))}`, { cause: error });
      });
    tally[content ? 'read' : 'refused']++;
    if (!content || kind === 'scenario') continue;
    const again = await read(kind, written(content), hints).catch((error) =>
      expect.fail(`${error}: ${JSON.stringify(String(file))}`),
    );
    expect(outlineOf(again.content, ruleSets).report, JSON.stringify(String(file))).toEqual(shown);
  }
  expect(Math.min(tally.read, tally.refused)).toBeGreaterThan(0);
}

test('decks', async () => {
  const samples = [
    'name,count,text\nHoled,3,"In, out"\nFire,1,',
    '3;Holed\n1;Fire\n3;Leak',
    'Damage\n\n3x Holed | Ouch\nFire x2\nchits 1-4',
  ];
  await fuzz('deck', RUNS, (random) => [garbled(pick(random, samples), random)]);
});

test('charts', async () => {
  const samples = [
    '2d6,result\n2-6,Miss\n7,Graze\n8+,Hit',
    'd6: 1-2 Evades; 3 Rudder; 4+ Hit',
    '1\t3\tMiss\n4\t6\tHit',
    'd10\n<3 Miss\n3 or more Hit',
  ];
  await fuzz('chart', RUNS, (random) => [garbled(pick(random, samples), random)]);
});

test('rosters', async () => {
  const samples = ruleSets
    .filter(({ records }) => records.roster)
    .map((rules) => [
      String(written({ kind: 'roster', rules: rules.name, rows: shippedWith(rules).roster })),
      rules.name,
    ]);
  await fuzz('roster', RUNS, (random) => {
    const [text, rules] = pick(random, [...samples, ['3x Camel, bombs: 2; troops: Rifles, seat: Red', 'tgw']]);
    return [garbled(text, random), { rules }];
  });
});

test('scenarios', async () => {
  const samples = ruleSets.flatMap((rules) => shippedWith(rules).scenarios.map(({ text }) => text));
  await fuzz('scenario', RUNS / 3, (random) => [pick(random, [garbled, altered])(pick(random, samples), random)]);
});

test('workbooks', async () => {
  const book = await workbook({
    Sheet1: [
      ['name', 'count'],
      ['Holed', 3],
      ['Fire', 1],
    ],
  });
  const parts = unzipSync(book);
  await fuzz('deck', RUNS / 3, (random) => {
    if (random(2) === 1) return [Uint8Array.from(book).with(random(book.length) - 1, random(256) - 1)];
    const name = pick(random, Object.keys(parts));
    return [zipSync({ ...parts, [name]: strToU8(garbled(strFromU8(parts[name]), random)) })];
  });
});
