import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { readCardList } from '../../src/formats/decks/deck.ts';
import { answered, delimited, doctored, merged, read, SAVED_AS, workbook, written } from './support.ts';

const TABLE = [
  ['name', 'count', 'text'],
  ['Holed', 3, 'In one side, out of the other'],
  ['Böe über Köln', 1, 'A 6" gash; “nothing” more'],
  ['Fuel leak', 2, ''],
];
const CARDS = [
  { name: 'Holed', count: 3, text: 'In one side, out of the other' },
  { name: 'Böe über Köln', count: 1, text: 'A 6" gash; “nothing” more' },
  { name: 'Fuel leak', count: 2 },
];

const cardsIn = async (content, hints) => (await read('deck', await content, hints)).content.cards;
const summary = (cards) => cards.map(({ count, name }) => `${count} ${name}`).join(', ');

describe('a deck', () => {
  test.each(Object.entries(SAVED_AS))('saved with %s', async (_, save) => {
    expect(await cardsIn(save(TABLE))).toEqual(CARDS);
  });

  test.each(Object.entries(SAVED_AS))('with its own columns, saved with %s', async (_, save) => {
    const cards = await cardsIn(
      save([
        ['card', 'qty', 'cost'],
        ['Fog, thick', 2, 'Free'],
        ['Rain', 1, 'Dear'],
      ]),
    );
    expect(
      cards.map(({ name, count, details: [{ label, value }] }) => [name, count, label.toLowerCase(), value]),
    ).toEqual([
      ['Fog, thick', 2, 'cost', 'Free'],
      ['Rain', 1, 'cost', 'Dear'],
    ]);
  });

  test.each([',', ';', '\t'])('with no header, divided by %j', async (delimiter) => {
    const rows = TABLE.slice(1);
    expect(await cardsIn(delimited(rows, delimiter))).toEqual(CARDS);
    const countFirst = rows.map(([name, count, text]) => [count, name, text]);
    expect(await cardsIn(delimited([['Damage'], ...countFirst], delimiter))).toEqual(CARDS);
  });

  test.each([
    ['Card,Qty\nHoled,3\nFire,1', '3 Holed, 1 Fire'],
    ['Quantity;Title\n3;Holed\n1;Fire', '3 Holed, 1 Fire'],
    ['name,count\nHoled,3\nFire,1\nTotal,4', '3 Holed, 1 Fire'],
    ['name,count\nHoled,3\nSpare,0\nFire,', '3 Holed, 1 Fire'],
    ['#,Name\n1,Holed\n2,Fire\n3,Leak', '1 Holed, 1 Fire, 1 Leak'],
    ['id,name\n7,Holed\n7,Fire', '1 Holed, 1 Fire'],
    ['1,Holed,3\n2,Fire,1\n3,Leak,3', '3 Holed, 1 Fire, 3 Leak'],
    ['name,count\n1,4\n2,4', '4 1, 4 2'],
    ['Name\nHoled, badly\nFire\nFire', '1 Holed, badly, 2 Fire'],
    ['Damage deck\n\n- 3x Holed\n- Fire x2\n- 88 mm shell', '3 Holed, 2 Fire, 1 88 mm shell'],
    ['1. Holed\n2. Fire', '1 Holed, 1 Fire'],
    ['Holed\nCard\nFire', '1 Holed, 1 Card, 1 Fire'],
    ['3 Holed\n1 Fire\n3 Leak', '3 Holed, 1 Fire, 3 Leak'],
    ['Holed (3)\nFire: 1\nLeak - 2', '3 Holed, 1 Fire, 2 Leak'],
    ['Hit (1)\nHit (2)', '1 Hit (1), 1 Hit (2)'],
    ['3 of Hearts\n88 mm', '1 3 of Hearts, 1 88 mm'],
    ['3xholed,2x fire', '3 holed, 2 fire'],
    ['Damage\n3x Holed\n1x Fire', '3 Holed, 1 Fire'],
    ['3x Holed\nFire\n2x Leak', '3 Holed, 1 Fire, 2 Leak'],
    ['// ours\n3 Holed\n2 Fire', '3 Holed, 2 Fire'],
    ['Nos,Title\n1-4,Lull\n5,Hero\n6-7,Gas', '4 Lull, 1 Hero, 2 Gas'],
    ['Ours\n\n- Holed x 6\n- Fire x 2\n\n8 cards. Enjoy!', '6 Holed, 2 Fire'],
    ['[list]\n[*]Holed (2)\n[*]Fire (3)\n[/list]', '2 Holed, 3 Fire'],
    ['Holed ...... 6\nFire ....... 5\nTotal ..... 11', '6 Holed, 5 Fire'],
    ['Qty;Title\n2;Holed\n1;Fire\n3;cards in total', '2 Holed, 1 Fire'],
    ['MUD (x3)\nWheels move at half\nspeed.\n\nFOG\nNobody fires.', '3 MUD, 1 FOG'],
    ['- name: Fire\n- name: Holed\n  count: 3', '1 Fire, 3 Holed'],
    ['Fog - 2 copies - Nobody fires.\nMud - 1 copy - Half speed.', '2 Fog, 1 Mud'],
    ['# Ours\n\n### Fog (x2)\nNobody fires.\n\n### Mud\nHalf speed.', '2 Fog, 1 Mud'],
    ['3 holed\n2 fire', '3 holed, 2 fire'],
    ['Wings:\n3x Holed\n\nEngine:\n2x Fire\n\nTotal: 5 cards', '3 Holed, 2 Fire'],
    ['Name,Num\nHoled,4\nFire,2\nLeak,2', '4 Holed, 2 Fire, 2 Leak'],
    ['[{"name":"Holed","count":3},{"name":"Fire","count":2}]', '3 Holed, 2 Fire'],
    ['- name: Holed\n  count: 3\n- name: Fire', '3 Holed, 1 Fire'],
    ['{"title": "Ours", "cards": {"Holed": 3, "Fire": 1}}', '3 Holed, 1 Fire'],
    ['| Card | Qty |\n|:-:|--:|\n| **Holed** | 3 |', '3 Holed'],
    ['•\t3x Holed\n•\tFire', '3 Holed, 1 Fire'],
    ['3x\tHoled\n1x\tFire', '3 Holed, 1 Fire'],
    ['Name\nFire; Smoke\nHoled', '1 Fire; Smoke, 1 Holed'],
    ['Ref,Damage,Qty\nA1,Holed,3\nA2,Fire,1', '3 Holed, 1 Fire'],
    ['Qty,Text\n3,Holed\n1,Fire', '3 Holed, 1 Fire'],
    ['name,count\n# Airframe\nHoled,3\nFire,1\nTotal cards,4\n\nRevised in May', '3 Holed, 1 Fire'],
    [
      'Table 3\n\nCard      Qty  Notes\nHoled       3\nOil fire    1  Bad, very\nLeak        2  Slow\n\nPage 14',
      '3 Holed, 1 Oil fire, 2 Leak',
    ],
    ['name,count\nA,1\nB,1\nWing subtotal,2\nC,3\nTail subtotal,3', '1 A, 1 B, 3 C'],
    ['name,count\nPartial,2\nTotal,1', '2 Partial, 1 Total'],
    ['name,count\nchits 1-2,3', '3 1, 3 2'],
    ['name\tcount\n"Break left!" he cried\t2', '2 "Break left!" he cried'],
    ['__proto__,2\nconstructor,2', '2 __proto__, 2 constructor'],
  ])('%j', async (text, expected) => {
    expect(summary(await cardsIn(text))).toBe(expected);
  });

  test.each([
    ['1,Holed\n2,Fire\n3,Leak', /“Column A” a count/, 'A', '1 Holed, 2 Fire, 3 Leak'],
    ['101,Holed\n105,Fire', /a count/, 'none', '1 Holed, 1 Fire'],
    ['Number,Name\n2,Holed\n3,Fire\n6,Leak', /“Number” a count/, 'A', '2 Holed, 3 Fire, 6 Leak'],
    ['Holed,3,2\nFire,1,2\nLeak,3,1', /Which column says how many/, 'C', '2 Holed, 2 Fire, 1 Leak'],
    ['name,qty,copies\nHoled,3,2', /Which column says how many/, 'B', '3 Holed'],
    ['Naam;Aantal\nGat;3\nVuur;1', /“Aantal” a count/, 'B', '3 Gat, 1 Vuur'],
    ['Era,Face,Cost\n1,Holed,Free\n2,Fire,Dear', /Which column holds the names/, 'B', '1 Holed, 1 Fire'],
    ['Holed;No effect\nFire;It spreads', /row of headings/, 'none', '1 Holed, 1 Fire'],
    ['Mishap;Outcome\nFire;It spreads', /row of headings/, 'A', '1 Fire'],
    ['1 Holed\n2 Fire\n3 Leak', /number in “1 Holed” a count/, 'no', '1 1 Holed, 1 2 Fire, 1 3 Leak'],
    ['3 Holed\nFire\n2 Leak', /a count/, 'yes', '3 Holed, 1 Fire, 2 Leak'],
    ['name,count\nHoled,3\n\nEngine fire', /“Engine fire” a title/, 'no', '3 Holed, 1 Engine fire'],
    ['Three Holed\nOne Fire card', /number in “Three Holed”/, 'yes', '3 Holed, 1 Fire'],
    ['Four "Fog" cards\nTwo "Sun" cards\nOne "Mud" card', /a count/, 'yes', '4 Fog, 2 Sun, 1 Mud'],
    ['Fog 2\nMud 3\nSun 1', /“Fog 2” a count/, 'yes', '2 Fog, 3 Mud, 1 Sun'],
    ['Hello\nPosted by Tom on 12 May\n\n3x Fog\n2x Mud', /“Hello” and “Posted/, 'yes', '3 Fog, 2 Mud'],
    ['Damage\n3 Holed\n2 Fire', /“Damage” a title/, 'yes', '3 Holed, 2 Fire'],
    ['3x Holed\n1x Fire\n\nJoker', /“Joker” a title/, 'no', '3 Holed, 1 Fire, 1 Joker'],
    ['WINGS\n3x Holed\nENGINE\n2x Fire', /“WINGS” and “ENGINE” titles/, 'yes', '3 Holed, 2 Fire'],
    ['3x Holed\n2x Fire\nShuffle them well.', /“Shuffle them well.” a title/, 'yes', '3 Holed, 2 Fire'],
    ['Fire\n3x Holed\n2x Leak', /“Fire” a title/, 'no', '1 Fire, 3 Holed, 2 Leak'],
    ['name,count\nWings\nHoled,3\nEngine\nFire,1', /“Wings” and “Engine” titles/, 'yes', '3 Holed, 1 Fire'],
    ['Fog: nobody fires (2 copies)\nMud: half speed (3 copies)', /“\(2 copies\)” in row 1/, 'yes', '2 Fog, 3 Mud'],
    ['Fog: double losses (x2)\nMud: treble costs (x3)', /“\(x2\)” in row 1/, 'no', '1 Fog, 1 Mud'],
    [
      '1. Fog - all halt.\n2. Mud - no guns. (2 copies)\n3. Sun (6 copies)',
      /row 2 a count/,
      'yes',
      '1 Fog, 2 Mud, 6 Sun',
    ],
    ['Fog: all halt. x3\nMud: half speed.\nSun: all is well.', /“x3”/, 'yes', '3 Fog, 1 Mud, 1 Sun'],
    ['Fog: all halt. (3)\nMud: half speed.\nSun: all is well.', /“\(3\)”/, 'yes', '3 Fog, 1 Mud, 1 Sun'],
    ['Fog\nAll halt. Two copies.\n\nMud\nHalf speed.', /“Two copies”/, 'yes', '2 Fog, 1 Mud'],
    ['Fog (two copies)\nMud\nSun', /a count/, 'yes', '2 Fog, 1 Mud, 1 Sun'],
    ['Card,Text,Notes\nFog,Halt,3 in deck\nMud,Slow,', /“3 in deck” in row 2/, 'yes', '3 Fog, 1 Mud'],
  ])('asks one question of %j', async (text, asked, answer, expected) => {
    const { question, content } = await answered('deck', text, answer);
    expect(question).toMatch(asked);
    expect(summary(content.cards)).toBe(expected);
  });

  test('takes a count out of the text, and leaves a rule in it', async () => {
    const list = 'Fog: All halt. Two copies. Reshuffle.\nLuck: draw 2 cards\nCrit: damage x2';
    expect((await answered('deck', list, 'yes')).content.cards).toEqual([
      { name: 'Fog', count: 2, text: 'All halt. Reshuffle.' },
      { name: 'Luck', count: 1, text: 'draw 2 cards' },
      { name: 'Crit', count: 1, text: 'damage x2' },
    ]);
    expect(summary(await cardsIn('name,count,text\nFog,3,Losses (x2)'))).toBe('3 Fog');
  });

  test('keeps every other column on the card, through an export too', async () => {
    const cards = await cardsIn('Card,Quantity,Damage,Special\nHit,5,0,\nHit,2,2,Smoke');
    expect(cards).toEqual([
      { name: 'Hit', count: 5, details: [{ label: 'Damage', value: '0' }] },
      {
        name: 'Hit',
        count: 2,
        details: [
          { label: 'Damage', value: '2' },
          { label: 'Special', value: 'Smoke' },
        ],
      },
    ]);
    expect(await cardsIn(written({ kind: 'deck', cards }))).toEqual(cards);
    expect(await cardsIn('name,cost\nFog,2')).toEqual([
      { name: 'Fog', count: 1, details: [{ label: 'cost', value: '2' }] },
    ]);
  });

  test('may be a name and its text on each line', async () => {
    expect(await cardsIn('Fog: halt,\nor stray\n2x Rain - no firing; no flying\nCalm: nothing')).toEqual([
      { name: 'Fog', count: 1, text: 'halt, or stray' },
      { name: 'Rain', count: 2, text: 'no firing; no flying' },
      { name: 'Calm', count: 1, text: 'nothing' },
    ]);
  });

  test('in a workbook shares a merged cell, and says that a hidden row is left out', async () => {
    const rows = [['Our deck'], ['name', 'count', 'text'], ['Fog', 2, 'Halt'], ['Mist', 1]];
    expect((await cardsIn(merged(rows, 'A1:C1', 'C3:C4'))).map(({ text }) => text)).toEqual(['Halt', 'Halt']);
    const { content, notes } = await read(
      'deck',
      await doctored(rows, (xml) => xml.replace('<row r="3"', '$& hidden="1"')),
    );
    expect(summary(content.cards)).toBe('1 Mist');
    expect(notes).toEqual(['Left out, being hidden: row 3.', 'Left out as a title or remark: “Our deck” (row 1).']);
  });

  test.each([
    ['name,count\nHoled,3\nFire,lots', /Row 3: The count must be a whole number .* not “lots”/],
    ['name;count\nHoled;1,000', /Row 2: .* not “1,000”/],
    ['name;count\nHoled;2,5', /Row 2: .* not “2,5”/],
    ['name,count,text\nHoled,3,In one side, out of the other', /Row 2 has more cells/],
    ['name,count\n"Holed,3\nFire,1', /Row 2: a quotation mark/],
    ['name,count\nFire,1\n,3', /Row 3: The card needs a name/],
    ['Fog: nobody fires in 2 copies\nMud: half speed in 3 copies', /Row 1 seems to hold a count/],
    ['Name: Fog\nCount: 2\n\nName: Mud\nCount: 3', /Each entry takes several lines/],
    ['name,count\n', /nothing below the headings/],
    ['', /nothing in it/],
  ])('refuses %j', async (text, message) => {
    await expect(cardsIn(text)).rejects.toThrow(message);
  });

  test.each(['latin1', 'utf16le'])('in %s is refused, not garbled', async (encoding) => {
    await expect(cardsIn(Buffer.from('name,count\nBöe,1', encoding))).rejects.toThrow(/Save it as CSV UTF-8, or send/);
  });

  test('a total that does not add up is left out, and remarked on', async () => {
    const { content, notes } = await read('deck', 'name,count\nHoled,3\nFire,1\nTotal,9');
    expect(summary(content.cards)).toBe('3 Holed, 1 Fire');
    expect(notes).toContain('Row 4 gives a total of 9, but the rows above come to 4.');
  });

  test('a card called Total keeps a column that no other card fills', async () => {
    expect((await cardsIn('name,text\nTotal,All is lost\nPartial,'))[0].text).toBe('All is lost');
  });

  test('prose under Effect is the text', async () => {
    const { content, notes } = await read('deck', 'Card,Effect\nFire,Lose an engine');
    expect(content.cards).toEqual([{ name: 'Fire', count: 1, text: 'Lose an engine' }]);
    expect(notes).toEqual(['The effect column was read as the cards’ text.']);
  });

  test('with no header, a column of known effects is not taken for text', async () => {
    expect(await cardsIn('Holed,3,,none\nLeak,3,,leak 2')).toEqual([
      { name: 'Holed', count: 3, effect: 'none' },
      { name: 'Leak', count: 3, effect: 'leak 2' },
    ]);
  });

  test('notes give way to a description, and do not hide prose under Effect', async () => {
    expect(await cardsIn('Card,Notes,Description\nFire,Ask Tom,Burns')).toEqual([
      { name: 'Fire', count: 1, text: 'Burns', details: [{ label: 'Notes', value: 'Ask Tom' }] },
    ]);
    expect(await cardsIn('Card,Effect,Notes\nFire,Burns,Ask Tom')).toEqual([
      { name: 'Fire', count: 1, text: 'Burns', details: [{ label: 'Notes', value: 'Ask Tom' }] },
    ]);
  });

  test('a semicolon in a listed card’s text or effect begins no other card', async () => {
    const fire = { name: 'Fire', count: 2, text: 'Bad', effect: 'structure; leak 2' };
    expect(await cardsIn('Holed | Nothing; Fly on\n2x Fire | Bad | structure; leak 2')).toEqual([
      { name: 'Holed', count: 1, text: 'Nothing; Fly on' },
      fire,
    ]);
    expect(readCardList('2x Fire | Bad | structure; leak 2; Holed')).toEqual([fire, { name: 'Holed', count: 1 }]);
  });

  test('a workbook with two decks asks which', async () => {
    const book = await workbook({ Damage: TABLE, Events: [TABLE[0], ['Fog', 2, '']] });
    expect((await answered('deck', book, 'Damage')).content.cards).toEqual(CARDS);
    expect(await cardsIn(book, { sheet: 'events' })).toEqual([{ name: 'Fog', count: 2 }]);
  });

  test('no exported cell is a formula', () => {
    const cards = [{ name: '=1+1', count: 1, text: '@SUM(A1)', effect: '-2' }];
    expect(written({ kind: 'deck', cards }).toString()).toContain(`"'=1+1",1,"'@SUM(A1)","'-2"`);
  });

  test.each([',', ';', '\t'])('nor is any part of one, to a spreadsheet that splits on %j', async (delimiter) => {
    const cards = [{ name: 'Fog', count: 1, text: 'a;=5+5;b,+1\t@c\n-2; "=3"' }];
    const file = written({ kind: 'deck', cards });
    for (const quoteChar of ['"', '\0'])
      for (const cell of Papa.parse(String(file), { delimiter, quoteChar, newline: '\n' }).data.flat())
        expect(cell).not.toMatch(/^[ "]*[=+\-@]/);
    expect(await cardsIn(file)).toEqual(cards);
  });

  test.each([2, 3])('%i cards called Total survive an export', async (count) => {
    const cards = [
      { name: 'Hit', count: 1 },
      { name: 'Miss', count: 2 },
      { name: 'Total', count },
    ];
    expect(await cardsIn(written({ kind: 'deck', cards }))).toEqual(cards);
  });

  test('whatever is exported imports again unchanged', async () => {
    const piece = fc.constantFrom(...`= ' " , ; | + - @ a 3 x é 👩 Total name count \`\`\` --- sep=;`.split(' '));
    const words = (gaps) =>
      fc
        .array(fc.tuple(piece, fc.constantFrom(...gaps)), { maxLength: 5 })
        .map((parts) => parts.flat().join('').trim());
    const card = fc.record({
      name: words(['', ' ']).filter((name) => /[a-z\d]/i.test(name)),
      count: fc.integer({ min: 1, max: 9 }),
      text: words(['', ' ', '\n', '\t']).map((text) => text || undefined),
    });
    const decks = fc.uniqueArray(card, { minLength: 1, selector: ({ name }) => name });
    await fc.assert(
      fc.asyncProperty(decks, async (cards) => {
        expect(await cardsIn(written({ kind: 'deck', cards }))).toEqual(cards);
      }),
      { seed: 6, numRuns: 300 },
    );
  });
});

describe('a typed list', () => {
  test.each([
    ['3x Holed; Engine fire; 2x Fuel leak', '3 Holed, 1 Engine fire, 2 Fuel leak'],
    ['3 x Holed, 2×Fire', '3 Holed, 2 Fire'],
    ['3xHoled; Fire (x2); Holed', '4 Holed, 2 Fire'],
    ['4x4 truck; 3 of Hearts; Box 3; Phoenix 2', '1 4x4 truck, 1 3 of Hearts, 1 Box 3, 1 Phoenix 2'],
    ['2x chits 9-11; Blank', '2 9, 2 10, 2 11, 1 Blank'],
  ])('%j', (typed, expected) => {
    expect(summary(readCardList(typed))).toBe(expected);
  });

  test('gives text and an effect', () => {
    expect(readCardList('2x Leak | It drips | leak 2')).toEqual([
      { name: 'Leak', count: 2, text: 'It drips', effect: 'leak 2' },
    ]);
  });

  test('has a standard pack built in', () => {
    const names = readCardList('playing cards').map(({ name }) => name);
    expect(new Set(names).size).toBe(52);
    expect(names.filter((name) => name.endsWith('of Hearts'))).toHaveLength(13);
    expect(readCardList('Playing cards with jokers')).toHaveLength(54);
  });

  test.each([
    ['0x Holed', /at least 1/],
    ['1.5x Holed', /whole number/],
    ['Holed, Fire, Leak', /one card or several/],
    ['3x Holed, Fire, 2x Leak', /“3x Holed, Fire” could be one card or several/],
    ['3 Holed; 2 Fire', /Write each count with an x/],
    ['chits 1-999999', /at most 500/],
  ])('refuses %j', (typed, message) => {
    expect(() => readCardList(typed)).toThrow(message);
  });
});

test('a bare line at the end of a counted list is asked about', async () => {
  const { question, content } = await answered('deck', '3x Holed\n2x Fire\n4x Leak\nCheers Bob', 'yes');
  expect(question).toContain('Cheers Bob');
  expect(content.cards.map(({ name }) => name)).toEqual(['Holed', 'Fire', 'Leak']);
});

test('a count that was not understood is refused, even on one line of many', async () => {
  await expect(read('deck', '3x Holed\nFire qty 2\n4x Leak')).rejects.toThrow('Row 2 seems to hold a count');
});

test('of several doubtful lines, some may be titles and others cards', async () => {
  const answers = { titles: 'some', title1: 'yes', title3: 'no' };
  expect(summary(await cardsIn('WINGS\n3x Holed\nJOKER\n2x Fire', { answers }))).toBe('3 Holed, 1 JOKER, 2 Fire');
});

test('all that is under a Markdown heading may be one card', async () => {
  const file = '# Ours\n\nDraw one.\n\n## Fog (x2)\n\nNobody fires.\n\nDiscard it.\n\n## Mud\n\nHalf speed.';
  expect((await answered('deck', file, 'yes')).content.cards).toEqual([
    { name: 'Fog', count: 2, text: 'Nobody fires. Discard it.' },
    { name: 'Mud', count: 1, text: 'Half speed.' },
  ]);
  expect(summary(await cardsIn('## Sky\n\n- Fog: no firing.\n\n## Ground\n\n- Mud: half speed.'))).toBe('1 Fog, 1 Mud');
});

test('a cell may wrap in a table that is lined up with spaces', async () => {
  const file = 'Card  Qty  Text\nFog   2    Nobody fires\n           at all\nMud   1    Slow\nSun   3    Fine';
  expect((await cardsIn(file)).map(({ text }) => text)).toEqual(['Nobody fires at all', 'Slow', 'Fine']);
});
