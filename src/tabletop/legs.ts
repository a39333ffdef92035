import type { Leg } from '../geometry/paths.ts';
import { hundredths } from '../geometry/points.ts';
import { refuse } from '../report/refusal.ts';
import { quoted } from '../report/text.ts';
import type { Extent } from './grid.ts';

const LONGEST_ORDER = 200;
const LONGEST_LEG = 2000;
const HOW = 'Type distances and turns in order: 8 L45 6 is 8 ahead, 45° left, then 6 more.';
const NUMBER = String.raw`(\d+(?:\.\d+)?|\.\d+)(?![.,]?\d)`;
const TURN = `(left|right|l|r) ?${NUMBER}(?: ?(?:°|deg(?:rees)?))?`;
const RUN = `${NUMBER}(?: ?(cm|inches|inch|in|["”“]|′′|''))?`;
const STEP = new RegExp(`(?:${TURN}|${RUN})(?:[ ,;]|then)*`, 'gy');

/** Reads an order such as `8 L45 6`. Whether the rules allow it is for `checkPath` to say. */
export function readLegs({ unit }: Pick<Extent, 'unit'>, text: string): Leg[] {
  if (text.length > LONGEST_ORDER) refuse(`A path can be at most ${LONGEST_ORDER} characters. ${HOW}`);
  const typed = text.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ');
  if (!typed) refuse(`The path is empty. ${HOW}`);
  const legs: Leg[] = [];
  let read = 0;
  for (const [whole, side, degrees, run, typedUnit] of typed.matchAll(STEP)) {
    read += whole.length;
    const amount = hundredths(Number(degrees ?? run));
    const last = legs.at(-1);
    if (side) {
      if (amount > 180) refuse(`A turn can be at most 180°, and ${quoted(whole.trim())} is more. ${HOW}`);
      if (amount > 0) legs.push({ turn: side.startsWith('l') ? -amount : amount, distance: 0 });
    } else if (typedUnit && (typedUnit === 'cm') !== (unit === 'cm')) {
      refuse(`This table is measured in ${unit === 'cm' ? 'centimetres' : 'inches'}. Give every distance in those.`);
    } else if (amount > LONGEST_LEG) refuse(`A leg can be at most ${LONGEST_LEG} long. ${HOW}`);
    else if (last) last.distance = hundredths(last.distance + amount);
    else legs.push({ turn: 0, distance: amount });
  }
  if (read < typed.length) refuse(`That path makes no sense from ${quoted(typed.slice(read))} onward. ${HOW}`);
  return legs;
}

/** A path as `readLegs` reads it. */
export function legsText(legs: readonly Leg[]): string {
  const words = legs.flatMap(({ turn, distance }) => [
    ...(turn === 0 ? [] : [`${turn < 0 ? 'L' : 'R'}${Math.abs(turn)}`]),
    ...(distance === 0 ? [] : [`${distance}`]),
  ]);
  return words.join(' ') || '0';
}
