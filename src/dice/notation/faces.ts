import { plural, strong, struck } from '../../report/text.ts';
import { numeral } from './describe.ts';
import type { Fall } from './evaluate.ts';
import { highestFace, isHit, lowestFace } from './syntax.ts';

const MOST_LISTED = 40;
const MOST_LISTED_OF_BIG_DICE = 100;
const MOST_COUNTED_SIDES = 36;

function listFaces({ faces, replaced, exploded, fates, stage }: Fall): string {
  let line = '';
  for (let index = 0; index < faces.length; index++) {
    const face = faces[index] ?? 0;
    const before = replaced?.get(index);
    const text = exploded?.has(index) ? `${numeral(face)}!` : numeral(face);
    const fate = fates ? fates[index] : isHit(face, stage) && 'hit';
    if (index > 0) line += ' ';
    if (before !== undefined) line += `${struck(numeral(before))}→`;
    if (fate === 'hit') line += strong(text);
    else line += fate === 'dropped' ? struck(text) : text;
  }
  return line;
}

function countFaces({ die, faces, stage, fates }: Fall): string {
  const own = die.faces;
  const counts: number[] = new Array(die.sides).fill(0);
  for (let index = 0; index < faces.length; index++) {
    const face = faces[index] ?? 0;
    const side = own ? own.indexOf(face) : face - 1;
    if (fates?.[index] !== 'dropped') counts[side] = (counts[side] ?? 0) + 1;
  }
  let line = '';
  counts.forEach((count, side) => {
    if (count === 0) return;
    const face = own?.[side] ?? side + 1;
    const text = `${numeral(face)}s ×${count}`;
    line += `${line && ', '}${isHit(face, stage) ? strong(text) : text}`;
  });
  return line;
}

function spanOfFaces({ die, faces, fates }: Fall): string {
  let low = highestFace(die);
  let high = lowestFace(die);
  faces.forEach((face, index) => {
    if (fates?.[index] === 'dropped') return;
    low = Math.min(low, face);
    high = Math.max(high, face);
  });
  return `from ${numeral(low)} to ${numeral(high)}`;
}

function showFaces(fall: Fall): string {
  const { faces, die, replaced, exploded, fates } = fall;
  if (faces.length === 0) return 'no dice';
  const countable = die.sides <= MOST_COUNTED_SIDES;
  if (faces.length <= (countable ? MOST_LISTED : MOST_LISTED_OF_BIG_DICE)) return listFaces(fall);
  let line = countable ? countFaces(fall) : spanOfFaces(fall);
  if (replaced) line += `, after ${plural(replaced.size, 're-roll')}`;
  if (exploded) line += `, with ${plural(exploded.size, 'explosion')}`;
  if (fates) line += `, ${fates.filter((fate) => fate === 'dropped').length} more dropped`;
  return line;
}

const savesMade = ({ faces, stage, fates }: Fall): number =>
  faces.filter((face, index) => fates?.[index] !== 'dropped' && isHit(face, stage)).length;

/** A report's dice line: hits in bold, dropped and re-rolled faces struck out, big handfuls summarised. */
export function diceLine(falls: readonly Fall[]): string {
  let line = '';
  for (const fall of falls) {
    line += `${line && ' · '}${fall.count}${fall.die.name}: ${showFaces(fall)}`;
    if (fall.stage.saves) line += ` (${savesMade(fall)} saved, ${fall.result} unsaved)`;
    else if (falls.length > 1 && fall.count > 1)
      line += ` (${fall.stage.hit ? plural(fall.result, 'hit') : numeral(fall.result)})`;
  }
  return line;
}
