// How changes are written, whether typed, on a card or in a chart: `hull -2, fuel 30, crew -d6, +on fire`.
import { findNamed, isRoll, matching, quoted, refuse, sameName, someNames, unlessRefused } from '../../toolkit.ts';
import type { Amount, Sign } from '../resolvers/change.ts';
import { LONGEST_LABEL, LOST, MOST_CONDITIONS, type RecordCard, type Track } from '../state.ts';
import { checkRoom, numberIn, partsOf } from './track-language.ts';

export type Change = { track: string; sign: Sign; amount: Amount } | { condition: string; gained: boolean };

const MOST_CHANGES = 30;
const LONGEST_CHANGE = 120;
// Without its sign, the word might be said of a turret or a navigator.
const SAYS_LOST = /^\+ ?(?:lost|destroyed|eliminated|sunk|shot down)$/i;
/** Where an effect depends on something, it is for a person to judge. */
const PROVISO = /\b(?:if|unless|when|whenever|while|until|or|either|otherwise|else|may|each|every|next|on an? \d+)\b/i;

const amountIn = (text: string): Amount | undefined =>
  isRoll(text) ? text : /^-?\d/.test(text) ? unlessRefused(() => numberIn('A change', text)) : undefined;

const signOf = (typed = ''): Sign => (typed === '+' || typed === '-' ? typed : '=');

/** Every way to read the words as a change to some track, since a name may itself hold a hyphen or a digit. */
function trackReadings(part: string): Extract<Change, { track: string }>[] {
  const nameFirst = [...part.matchAll(/(?<=[^ :=+-])(?::? ?([=+-]) ?|: ?| )/g)].map(({ index, 0: gap, 1: sign }) => ({
    track: part.slice(0, index),
    sign,
    amount: part.slice(index + gap.length),
  }));
  const [, sign, amount, track] = /^([+-]) ?(\S+) (?:to )?(.+)$/.exec(part) ?? [];
  return [...(amount && track ? [{ track, sign, amount }] : []), ...nameFirst].flatMap((reading) => {
    const amount = /^[+-]/.test(reading.track) ? undefined : amountIn(reading.amount);
    return amount === undefined ? [] : { track: reading.track, sign: signOf(reading.sign), amount };
  });
}

/** `speed` finds `Speed (knots)`. */
function trackCalled(tracks: readonly Track[], typed: string): Track | undefined {
  const [only, ...others] = tracks.filter(({ name }) => sameName(name.replace(/\(.*/, ''), typed));
  return tracks.find(({ name }) => sameName(name, typed)) ?? (others.length === 0 ? only : undefined);
}

/** The change that the words make to a unit with these tracks, if they make one. */
function changeIn(part: string, tracks: readonly Track[]): Change | undefined {
  if (part.length > LONGEST_CHANGE) return undefined;
  if (SAYS_LOST.test(part)) return { condition: LOST, gained: true };
  const readings = trackReadings(part);
  for (const reading of readings) {
    const track = trackCalled(tracks, reading.track);
    if (track) return { ...reading, track: track.name };
  }
  const [, sign, condition] = /^([+-]) ?(\p{L}.*)$/u.exec(part) ?? [];
  if (!condition || condition.length > LONGEST_LABEL || readings.length > 0 || isRoll(condition)) return undefined;
  // Such as `+on fire hull -2`, which lacks its comma.
  if (/ [+-]/.test(condition) || trackCalled(tracks, condition)) return undefined;
  return { condition, gained: sign === '+' };
}

/** Whether the words are changes and nothing else, to whatever unit has their tracks. */
export function isChange(text: string): boolean {
  const parts = partsOf(text);
  const signed = (part: string): boolean => trackReadings(part).some(({ sign }) => sign !== '=');
  return (
    parts.length > 0 && parts.every((part) => changeIn(part, []) || (part.length <= LONGEST_CHANGE && signed(part)))
  );
}

function typedChange(part: string, { name, tracks, conditions }: RecordCard & { name: string }): Change {
  const held = conditions.find((condition) => part.startsWith('-') && sameName(condition.name, part));
  if (held) return { condition: held.name, gained: false };
  const change = changeIn(part, tracks);
  if (change && 'condition' in change && !change.gained)
    return { ...change, condition: findNamed(conditions, change.condition, `condition of ${name}`).name };
  if (change) return change;
  const reading = part.length > LONGEST_CHANGE ? undefined : trackReadings(part)[0];
  if (!reading) {
    const example = tracks[0]?.name ?? 'hull';
    refuse(
      `${quoted(part)} is not a change. Write ${example} -2, ${example} +d6, ${example} 10, +on fire or -on fire, with commas between.`,
    );
  }
  if (matching(tracks, reading.track, (track) => track.name).length === 0)
    refuse(
      `${name} has no track called ${quoted(reading.track)}. ${
        tracks.length > 0
          ? `It has ${someNames(
              tracks.map((track) => track.name),
              'and',
            )}. `
          : ''
      }To give it a new one, use tracks: or secret-tracks:.`,
    );
  return { ...reading, track: findNamed(tracks, reading.track, 'track').name };
}

function conditionsAfter({ conditions }: RecordCard, changes: readonly Change[]): number {
  const isNew = (change: Change): boolean =>
    'condition' in change &&
    change.gained &&
    change.condition !== LOST &&
    !conditions.some(({ name }) => sameName(name, change.condition));
  return conditions.filter(({ name }) => name !== LOST).length + changes.filter(isNew).length;
}

/** What somebody types is done whole, or refused whole. */
export function readChanges(typed: string, unit: RecordCard & { name: string }): Change[] {
  const parts = partsOf(typed);
  if (parts.length > MOST_CHANGES) refuse(`Make at most ${MOST_CHANGES} changes at once.`);
  const changes = parts.map((part) => typedChange(part, unit));
  checkRoom(conditionsAfter(unit, changes), MOST_CONDITIONS, 'conditions');
  return changes;
}

/** An effect is never refused: what is no change to this unit is `left` as text. */
export function readEffect(effect: string, card: RecordCard): { changes: Change[]; left: string[] } {
  const parts = partsOf(effect)
    .map((part) => part.replace(/[.!]+$/, ''))
    .flatMap((part) => (changeIn(part, card.tracks) ? part : part.split(/[()[\]]|[.:!] | and | - (?=\p{L})/u)))
    .map((part) => part.trim())
    .filter((part) => part && !isRoll(part));
  const read = parts.map((part) => changeIn(part, card.tracks));
  const [changes, left] = [read.flatMap((change) => change ?? []), parts.filter((_, index) => !read[index])];
  const proviso = left.some((part) => PROVISO.test(part));
  if (changes.length === 0 || proviso || conditionsAfter(card, changes) > MOST_CONDITIONS)
    return { changes: [], left: [effect] };
  return { changes, left };
}
