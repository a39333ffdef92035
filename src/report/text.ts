// Marks are fenced by control characters, which `cleanText` strips from whatever users type or upload.
const OPEN = '\u0001';
const CLOSE = '\u0002';
const MARKED = new RegExp(`${OPEN}(.)([^${OPEN}${CLOSE}]*)${CLOSE}`, 'gs');
const USER = new RegExp(`${OPEN}u([^${CLOSE}]*)${CLOSE}`, 'g');
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069\ufeff]/gu;

const MARK_CODES = {
  b: 'strong',
  s: 'struck',
  c: 'code',
  m: 'command',
  u: 'user',
  h: 'channel',
  t: 'moment',
  d: 'date',
} as const;
export type TextMark = (typeof MARK_CODES)[keyof typeof MARK_CODES];

const mark = (kind: keyof typeof MARK_CODES, text: string | number): string => `${OPEN}${kind}${text}${CLOSE}`;

// Marks do not nest.
export const strong = (text: string | number): string => mark('b', text);
export const struck = (text: string | number): string => mark('s', text);
/** Something to type. */
export const code = (text: string): string => mark('c', text);
/** A command as it is typed, such as `/game end winner:Red`. In Discord its name can be tapped. */
export const slash = (typed: string): string => mark('m', typed);
/** An option of a command, as in “Say where with `to:`”. */
export const optionName = (name: string): string => code(`${name}:`);
export const userMention = (userId: string): string => mark('u', userId);
export const channelMention = (channelId: string): string => mark('h', channelId);
/** A time in milliseconds since 1970, which each reader sees relative to now. */
export const moment = (time: number): string => mark('t', time);

/** The same, which each reader sees as a date and time in their own zone. */
export const dateAndTime = (time: number): string => mark('d', time);

/** Rewrites a report's text for one medium: `literal` gets the unmarked runs and `marked` the rest. */
export function renderText(
  text: string,
  literal: (run: string) => string,
  marked: (kind: TextMark, run: string) => string,
): string {
  if (!text.includes(OPEN)) return literal(text);
  let rendered = '';
  let from = 0;
  for (const { 0: whole, 1: kind, 2: run = '', index } of text.matchAll(MARKED)) {
    rendered += literal(text.slice(from, index)) + marked(MARK_CODES[kind as keyof typeof MARK_CODES], run);
    from = index + whole.length;
  }
  return rendered + literal(text.slice(from));
}

export const mentionedUsers = (text: string): string[] =>
  text.includes(OPEN) ? Array.from(text.matchAll(USER), ([, user = '']) => user) : [];

/** Puts each user's name in place of their mark, as unmarked text. */
export const withUserNames = (text: string, names: ReadonlyMap<string, string | undefined>): string =>
  text.replace(USER, (_, user: string) => (names.get(user) ? `@${names.get(user)}` : 'a player'));

/** Whether its marks are all such as we make. */
export const hasSoundMarks = (text: string): boolean =>
  [...text.matchAll(MARKED)].every(([, kind, run]) => /^(?:[bscm]|[uhtd][\d.-]{1,25}$)/.test(`${kind}${run}`));

export function plainText(text: string): string {
  return renderText(
    text,
    (run) => run,
    (kind, run) => (kind === 'moment' || kind === 'date' ? new Date(Number(run)).toUTCString() : run),
  );
}

export function cleanText(text: string): string {
  return text.toWellFormed().replace(UNPRINTABLE, '').normalize('NFC').trim();
}

/** At most `length` characters, never splitting an emoji's surrogate pair. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A user's words, short enough to echo in a refusal. */
export const quoted = (text: string): string => `“${clip(text, 60)}”`;

export const plural = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

/** Ends as a plural does, and not as `Colossus`, `Albatros` or `Nemesis` do. A number or letter may follow. */
const PLURAL_NAME = /(?:[^aiosu'’\s]s|men)(?: (?:\d+|[A-Z]|[IVX]+))?$/;

/** The form of a word that agrees with a name: `agreeing('Rifles', 'its', 'their')`. Most verbs need only the first. */
export const agreeing = (name: string, one: string, many = one.replace(/s$/, '')): string =>
  PLURAL_NAME.test(name) ? many : one;

/** A name and its verb: `does('Rifles', 'fires')` is “Rifles fire”. */
export const does = (name: string, one: string, many?: string): string => `${name} ${agreeing(name, one, many)}`;

export function listed(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const signed = (value: number): string => (value < 0 ? `−${-value}` : `+${value}`);

/** A chance to one decimal. What can happen never reads as 0.0%, nor what can fail as 100.0%. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.0005) return '<0.1%';
  if (chance >= 0.9995 && chance < 1 - 1e-12) return '>99.9%';
  // The nudge keeps a sum that should be exactly 6.25% from rounding down.
  const tenths = Math.round(chance * 1000 + 1e-8);
  return `${Math.floor(tenths / 10)}.${tenths % 10}%`;
}

/** For sorting, with 2 before 10. */
export const naturally = new Intl.Collator('en', { numeric: true }).compare;
