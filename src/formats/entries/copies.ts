import { quoted } from '../../report/text.ts';
import { type Answers, askWhether } from '../questions.ts';
import { at } from '../upload.ts';
import { type Entry, splitCount } from './entry.ts';

const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const NUMBER = `(?:[1-9]\\d{0,2}|${NUMBER_WORDS.join('|')})`;
const FORMS = [
  `[x×] ?${NUMBER}`,
  `${NUMBER} ?[x×]`,
  `${NUMBER} (?:cop(?:y|ies)|cards|off|of these)(?: in (?:the )?deck)?`,
  `${NUMBER} in (?:the )?deck`,
  `(?:copies|qty|quantity):? ${NUMBER}`,
].join('|');
/** In brackets, or as a clause of its own, so that “damage x2” and “draw 2 cards” are only words. */
const COPIES = new RegExp(
  ` ?[([](?:${FORMS})[)\\]]|(?:^|(?<=[.!?]) |[,;] | [-–—] )(?:${FORMS})(?:\\.(?: |$)|$)|(?<=[.!?]) \\(${NUMBER}\\)$`,
  'i',
);
const ASIDE = /^(?:extra|notes?|remarks?|comments?)$/i;

/** `three` is 3, and any other word is 0. */
export const numberCalled = (word: string): number => NUMBER_WORDS.indexOf(word.toLowerCase()) + 1;

/** What an entry seems to say of its copies, and the entry with that as a count before its name. */
function copiesIn(entry: Entry): { said: string; count: number; entry: Entry } | undefined {
  const words = ['name', 'text', 'effect'].map((column) => entry.cells.get(column) ?? '');
  // Equipment such as “Bolter (x5)”, and a column of multipliers, count something else.
  const asides = entry.details.filter(({ label, value }) => ASIDE.test(label) && !value.replace(COPIES, ''));
  const holder = [...words, ...asides.map(({ value }) => value)].find((value) => COPIES.test(value));
  const said = holder && COPIES.exec(holder)?.[0];
  const name = entry.cells.get('name')?.trim();
  if (!said || !name || name === said || entry.cells.has('count')) return undefined;
  if (at(`Row ${entry.number}`, () => splitCount(name)).count) return undefined;
  const count = Number(/\d+/.exec(said)?.[0] ?? Math.max(...said.split(/\W/).map(numberCalled)));
  const without = (value: string): string =>
    value === holder ? value.replace(COPIES, said.endsWith(' ') ? ' ' : '').trim() : value;
  const cells = new Map([...entry.cells].map(([column, value]) => [column, without(value)]));
  const details = entry.details.map((each) => ({ ...each, value: without(each.value) })).filter(({ value }) => value);
  cells.set('name', `${count}x ${cells.get('name')}`);
  return { said: said.replace(/^[ ,;–—-]+|[. ]+$/g, ''), count, entry: { ...entry, cells, details } };
}

/** A count may be written among an entry's words, as in `Fog: nobody fires. (2 copies)`, but so may a rule. */
export function withCopies(entries: Entry[], answers: Answers): Entry[] {
  const found = entries.map(copiesIn);
  const example = found.find((each) => each && each.count > 1);
  if (!example) return entries;
  const text = `Is ${quoted(example.said)} in row ${example.entry.number} a count?`;
  const counted = askWhether(answers, 'copies', text, 'so is any like it', 'it is part of the text');
  return counted ? entries.map((entry, index) => found[index]?.entry ?? entry) : entries;
}
