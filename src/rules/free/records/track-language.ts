// How tracks are written: `hull 12 lost at 0, fuel 30/40 -2 a turn`.
import { checkedName, decimal, LARGEST_TRACK, quoted, readValue, refuse, sameName } from '../../toolkit.ts';
import { type Condition, LONGEST_LABEL, LOST, MOST_CONDITIONS, MOST_TRACKS, type Track } from '../state.ts';

const NUMBER = String.raw`[+-]?\d+(?:[.,]\d+)*`;
const LIMIT = new RegExp(String.raw`\blost at ?(${NUMBER})`, 'i');
const EACH_TURN = new RegExp(String.raw`(${NUMBER}) ?(?:a |per |each |every |/ ?)turn\b`, 'i');
const SECRET = /\b(?:secret|hidden)\b/i;
const VALUE = new RegExp(`^(.+?)[ :=]+(${NUMBER})(?: ?/ ?(${NUMBER}))?$`);

/** With one kind of minus, and single spaces. */
export const tidied = (text: string): string =>
  text
    .replace(/[−–—‑]/g, '-')
    .replace(/[^\S\n]+/g, ' ')
    .trim();

/** A comma between digits is part of a number. */
export const partsOf = (text: string): string[] =>
  tidied(text)
    .split(/[;\n]|(?<!\d),|,(?!\d)/)
    .map((part) => part.trim())
    .filter(Boolean);

export const numberIn = (name: string, text: string): number =>
  readValue(name, decimal(name, -LARGEST_TRACK, LARGEST_TRACK), text);

export const saysSecret = (text: string): boolean => SECRET.test(text);

/** What is left of a track's words without its limit, its change each turn and its secrecy. */
export const withoutClauses = (text: string): string =>
  tidied(
    tidied(text)
      .replace(LIMIT, '')
      .replace(EACH_TURN, '')
      .replace(SECRET, '')
      .replace(/\([ ,;]*\)|\([ ,;]*$|^[ ,;]*\)/g, ''),
  );

/** `known` is the track that this one rewrites, whose value it may leave out. */
function trackIn(text: string, secret: boolean, known: readonly Track[]): Track {
  const bare = withoutClauses(text);
  const unvalued = known.find(({ name }) => sameName(name, bare));
  const [, typedName = bare, typedValue, typedFull] = (!unvalued && VALUE.exec(bare)) || [];
  const old = known.find(({ name }) => sameName(name, typedName));
  const value = typedValue === undefined ? old?.value : numberIn(typedName, typedValue);
  // A second number is a missing comma, or a clause that was not understood, unless a colon marks the value.
  const runsOn = / \d+ /.test(typedName) && !old && (typedName.includes(':') || !bare.includes(':'));
  if (value === undefined || !/^[\p{L}\p{N}]/u.test(typedName) || !/\p{L}/u.test(typedName) || runsOn)
    refuse(
      `${quoted(text)} is not a track. Give a name and a number, with commas between: hull 12 lost at 0, fuel 40.`,
    );
  const name = checkedName(typedName, 'track', LONGEST_LABEL);
  const full = typedFull === undefined ? (unvalued?.full ?? value) : numberIn(name, typedFull);
  const track: Track = { ...old, name, value, full, secret: secret || saysSecret(text) };

  const [limit, eachTurn] = [LIMIT.exec(text)?.[1], EACH_TURN.exec(text)?.[1]];
  if (limit !== undefined) {
    const at = numberIn(`The limit of ${name}`, limit);
    if (at === value) refuse(`${name} is at its limit of ${at} already. Give it the value that it starts with.`);
    track.limit = { at, rising: at > value };
  }
  if (eachTurn !== undefined) {
    if (!/^[+-]|^0$/.test(eachTurn)) refuse(`Say which way ${name} goes: -${eachTurn} a turn, or +${eachTurn} a turn.`);
    track.eachTurn = numberIn(`The change in ${name}`, eachTurn);
  }
  return track;
}

/** A clause that has been set off by a comma belongs to the track before it. */
function trackTexts(typed = ''): string[] {
  const texts: string[] = [];
  for (const part of partsOf(typed)) texts.push(withoutClauses(part) ? part : `${texts.pop() ?? ''} ${part}`.trim());
  return texts;
}

function refuseRepeats(all: readonly { name: string }[]): void {
  const again = all.find(({ name }, index) => all.findIndex((other) => sameName(other.name, name)) < index);
  if (again) refuse(`${quoted(again.name)} is given twice. Give each its own name.`);
}

export function checkRoom(count: number, most: number, what: string): void {
  if (count > most) refuse(`A unit can have at most ${most} ${what}.`);
}

export function readTracks(open: string | undefined, secret: string | undefined, known: readonly Track[]): Track[] {
  const [openTexts, secretTexts] = [trackTexts(open), trackTexts(secret)];
  checkRoom(openTexts.length + secretTexts.length, MOST_TRACKS, 'tracks');
  const tracks = [
    ...openTexts.map((text) => trackIn(text, false, known)),
    ...secretTexts.map((text) => trackIn(text, true, known)),
  ];
  refuseRepeats(tracks);
  return tracks;
}

/** Each written track takes the place of its namesake, or else comes last. */
export function withTracks(known: readonly Track[], written: readonly Track[]): Track[] {
  const namesake = (track: Track, among: readonly Track[]): Track | undefined =>
    among.find(({ name }) => sameName(name, track.name));
  const tracks = [
    ...known.map((track) => namesake(track, written) ?? track),
    ...written.filter((track) => !namesake(track, known)),
  ];
  checkRoom(tracks.length, MOST_TRACKS, 'tracks');
  return tracks;
}

export function readConditions(open = '', secret = ''): Condition[] {
  const conditions = [open, secret].flatMap((typed, index) =>
    partsOf(typed).map((part): Condition => {
      const name = checkedName(part.replace(/^\+/, ''), 'condition', LONGEST_LABEL);
      return sameName(name, LOST) ? { name: LOST, secret: false } : { name, secret: index === 1 };
    }),
  );
  checkRoom(conditions.length, MOST_CONDITIONS, 'conditions');
  refuseRepeats(conditions);
  return conditions;
}

export const valueText = ({ value, full }: Track): string => (value < full ? `${value}/${full}` : String(value));

export const clausesOf = ({ limit, eachTurn }: Track): string[] => [
  ...(limit ? [`lost at ${limit.at}`] : []),
  ...(eachTurn ? [`${eachTurn > 0 ? '+' : ''}${eachTurn} a turn`] : []),
];

/** As `readTracks` reads it. */
export const writtenTrack = (track: Track): string =>
  [`${track.name}${/\d/.test(track.name) ? ':' : ''}`, valueText(track), ...clausesOf(track)].join(' ');
