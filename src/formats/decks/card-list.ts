import { type CardStack, MOST_CARDS, MOST_KINDS_OF_CARD } from '../../engine/cards/decks.ts';
import { refuse } from '../../report/refusal.ts';
import { clip, quoted } from '../../report/text.ts';
import { type Entry, splitCount } from '../entries/entry.ts';
import type { Line } from '../entries/list.ts';
import { type Row, textOf } from '../grid/grid.ts';
import { blocksOf, headingIn, unbulleted } from '../grid/titles.ts';
import { type Answers, askWhether } from '../questions.ts';
import { at } from '../upload.ts';

/** Longer than any card's name, text and effect together. */
const LONGEST_ITEM = 1000;
const TOO_MANY = `A deck can hold at most ${MOST_CARDS} cards.`;
const RANKS = 'Ace 2 3 4 5 6 7 8 9 10 Jack Queen King'.split(' ');
const SUITS = ['Spades', 'Hearts', 'Diamonds', 'Clubs'];
const PACK = /^(?:standard )?playing cards( (?:with|and|\+) jokers)?$/i;
const CHITS = /^(?:numbered )?chits (\d{1,6}) ?(?:[-–]|to) ?(\d{1,6})$/i;
/** `Ambush: fire first` or `Ambush - fire first`; a count after the name, as in `Ambush - 3 copies`, is not its text. */
const NAME_AND_TEXT = /^([^|;]{1,110}?)(?:: | [-–—] |\t)(?![x×]?\d+(?:[x×]| cop(?:y|ies))?(?:$| [-–—] |: ))([^|]+)$/;
const ANOTHER_ITEM = /^\W{0,3}\d+ ?[x×] |^[-*•] |^[^.]{1,40}(?:: | [-–—] )/;
const COMMA_BEFORE_COUNT = /,(?= ?\d{1,4} ?(?:x |×))/;

function builtIn(name: string): string[] | undefined {
  const pack = PACK.exec(name);
  if (pack)
    return [
      ...SUITS.flatMap((suit) => RANKS.map((rank) => `${rank} of ${suit}`)),
      ...(pack[1] ? ['Red Joker', 'Black Joker'] : []),
    ];
  const chits = CHITS.exec(name);
  if (!chits) return undefined;
  const [first, last] = [Number(chits[1]), Number(chits[2])];
  if (last < first || last - first >= MOST_KINDS_OF_CARD)
    refuse(`Chits run upwards, through at most ${MOST_KINDS_OF_CARD} numbers, such as chits 1-20.`);
  return Array.from({ length: last - first + 1 }, (_, index) => String(first + index));
}

/** A card, or the whole set that its name stands for. */
export const expanded = (card: CardStack): CardStack[] =>
  builtIn(card.name)?.map((name) => ({ ...card, name })) ?? [card];

/** Cards that are alike in every way become one stack. */
export function stacked(cards: Iterable<CardStack>): CardStack[] {
  const stacks = new Map<string, CardStack>();
  let total = 0;
  for (const card of cards) {
    total += card.count;
    if (total > MOST_CARDS) refuse(TOO_MANY);
    const key = JSON.stringify([card.name, card.text, card.effect, card.details]);
    stacks.set(key, { ...card, count: card.count + (stacks.get(key)?.count ?? 0) });
    if (stacks.size > MOST_KINDS_OF_CARD) refuse(`A deck can hold at most ${MOST_KINDS_OF_CARD} different cards.`);
  }
  return [...stacks.values()];
}

const headOf = (item: string): ReturnType<typeof splitCount> => splitCount(unbulleted(item.split('|', 1)[0] ?? ''));
const isLowerCase = (name: string): boolean => /^\p{Ll}/u.test(name);

function refuseUnparted(typed: string): never {
  refuse(`${quoted(typed)} could be one card or several. Put semicolons between cards, or one after a single card.`);
}

/** Whether a semicolon is part of a card's text or effect, and so does not begin another. */
function carriesOn(card: string, next: string, oneOfSeveralLines: boolean): boolean {
  const parts = card.split('|', 3).length;
  if (parts === 1 && !oneOfSeveralLines) return false;
  const { name, count } = headOf(next);
  if (count !== undefined || builtIn(name)) return false;
  const midSentence = isLowerCase(name) && !isLowerCase(headOf(card).name);
  if ((parts > 1 && oneOfSeveralLines) || (parts > 2 && midSentence)) return true;
  if (midSentence)
    refuse(
      `${quoted(name)} could be another card, or more of the one before. Put 1x before it, or a comma for its semicolon.`,
    );
  return false;
}

/** Semicolons part the cards, and so does a comma before a count. */
function* itemsOn(line: string, oneOfSeveralLines: boolean): Generator<string> {
  let card = '';
  for (const piece of line.split(';').filter((each) => each.trim())) {
    if (card && card.length < LONGEST_ITEM && carriesOn(card, piece, oneOfSeveralLines)) {
      card += `;${piece}`;
      continue;
    }
    if (card) yield card;
    const items = piece.split(COMMA_BEFORE_COUNT);
    const mixed = items.length > 1 ? items.find((item) => /^[^|]*,/.test(item)) : undefined;
    if (mixed) refuseUnparted(mixed.trim());
    yield* items.slice(0, -1);
    card = items.at(-1) ?? '';
  }
  yield card;
}

function isCard(block: readonly Row[]): boolean {
  const [name = '', ...text] = block.map(textOf);
  return !/[.:]$|\|/.test(name) && /[.!?][*_]?$/.test(text.join()) && !text.some((line) => ANOTHER_ITEM.test(line));
}

function asLine(block: readonly Row[]): Row {
  const [name = '', ...text] = block.map(textOf);
  return { number: block[0]?.number ?? 0, cells: [`${headingIn(name) ?? name} | ${text.join(' ')}`] };
}

const depthOf = (row: Row | undefined): number => (row && /^#+(?= )/.exec(textOf(row))?.[0].length) ?? 0;

/** Where a card is a name with its text below, in one paragraph or under a Markdown heading, each becomes one line. */
export function paragraphed(rows: readonly Row[], answers: Answers): readonly Row[] {
  const [paragraphs, parts] = [blocksOf(rows), blocksOf(rows, (row) => depthOf(row) > 0)];
  const deepest = Math.max(1, ...rows.map(depthOf));
  const headed = parts.filter(([top, text]) => text && depthOf(top) === deepest);
  const plain = paragraphs.length > 1 && paragraphs.filter(isCard).length * 2 > paragraphs.length;
  const listsCards = (part: readonly Row[]): boolean => part.slice(1).every((row) => ANOTHER_ITEM.test(textOf(row)));
  const isLoose = (part: readonly Row[]): boolean =>
    plain ? blocksOf(part).length > 1 : part.some((row) => /[.!?]$/.test(textOf(row)));
  const loose = headed.some((part) => !listsCards(part) && isLoose(part));
  const text = 'Is each heading a card, with its text below it?';
  if (headed.length > 1 && loose && askWhether(answers, 'headings', text, 'a card to a heading', 'the cards are below'))
    return parts.flatMap((part) => {
      if (depthOf(part[0]) === deepest) return asLine(part);
      return part.map((row) => (depthOf(row) > 0 ? row : { ...row, cells: [`# ${clip(textOf(row), 200)}`] }));
    });
  return plain ? paragraphs.flatMap((block) => (isCard(block) ? asLine(block) : block)) : rows;
}

/** Where most lines are a different name and then its text, the bar that says so is put in. */
function barred(lines: readonly Line[]): readonly Line[] {
  const parts = lines.map(({ text }) => NAME_AND_TEXT.exec(unbulleted(text)));
  const names = new Set(parts.flatMap((found) => found?.[1] ?? []));
  const sentences = parts.some((found) => found?.[2]?.includes(' '));
  if (lines.length < 2 || !sentences || names.size * 2 < parts.filter(Boolean).length + 1) return lines;
  return lines.map((line, index) => ({ ...line, text: parts[index]?.slice(1).join('|') ?? line.text }));
}

/** Each card of a list, `3x name | text | effect`, with its count still in its name. */
export function listedCards(lines: readonly Line[]): Entry[] {
  const [only, several] = [lines[0]?.text ?? '', lines.length > 1];
  if (!several && only.includes(',') && !/[;|]/.test(only) && !COMMA_BEFORE_COUNT.test(only)) refuseUnparted(only);
  const entries: Entry[] = [];
  for (const { number, text: line } of barred(lines))
    at(several ? `Row ${number}` : '', () => {
      for (const item of itemsOn(line, several)) {
        const [name = '', text = '', effect = '', extra] = item.split('|', 4).map((part) => part.trim());
        if (extra) refuse(`${quoted(item.trim())} has too many parts. A card is: 3x name | text | effect.`);
        const cells = new Map(Object.entries({ name: unbulleted(name), text, effect }));
        if (name || text) entries.push({ number, cells, details: [] });
        if (entries.length > MOST_CARDS) refuse(TOO_MANY);
      }
    });
  return entries;
}
