import { type Detail, type Input, quoted, type Records, refuse } from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import { whereText } from '../map/ground.ts';
import type { GameMap } from '../map/state.ts';
import type { SeenUnit } from '../view.ts';
import { saysSecret, tidied, withoutClauses, writtenTrack } from './track-language.ts';

/** `12`, `8/12`, `4+`, `6″` or `50%`. */
const NUMERIC = /^([+-]?\d+(?:[.,]\d+)*(?: ?\/ ?\d+(?:[.,]\d+)*)?) ?(?:[+%"″”]|in|cm|mm)?$/;
/** Numbers that only tell units apart. */
const NUMBERING = /^(?:#|id|no\.?|nr|number|ref|serial|year|page|column [a-z]+)$/i;
const POSITION = /^(?:(?:start(?:ing)?|set-?up) )?(?:hex|square|position|location)$/i;
const SET_UP_HEX = /^(?:set[- ]?up|deploy(?:ment)?) \d{4}$/i;

/** A column of numbers is a track, and its heading may say more: `Hull (secret, lost at 0)`. */
function readColumns(cells: readonly Detail[]): { input: Input; notes: Detail[] } {
  const [open, secret, notes]: [string[], string[], Detail[]] = [[], [], []];
  const position = cells.find(({ label, value }) => POSITION.test(label) || SET_UP_HEX.test(`${label} ${value}`));
  for (const cell of cells.filter((each) => each !== position)) {
    const heading = tidied(cell.label.replace(/[,;:]/g, ' '));
    const name = withoutClauses(heading);
    const number = NUMERIC.exec(tidied(cell.value))?.[1];
    const isTrack = number !== undefined && /^[\p{L}\p{N}].*\p{L}|^\p{L}/u.test(name) && !NUMBERING.test(name);
    if (isTrack) (saysSecret(heading) ? secret : open).push(`${heading}: ${number}`);
    else if (saysSecret(heading) && name)
      refuse(`${quoted(cell.label)} is a secret column, which holds only numbers, not ${quoted(cell.value)}.`);
    else notes.push(cell);
  }
  const input = {
    at: position?.value,
    tracks: open.join('; ') || undefined,
    'secret-tracks': secret.join('; ') || undefined,
  };
  return { input, notes };
}

export function rowOf(unit: SeenUnit, map: GameMap | undefined): Input {
  const { name, seat, tracks, conditions, at, start, hidden, facing, symbol } = unit;
  const cell = <Part extends { secret: boolean }>(parts: Part[], secret: boolean, text: (part: Part) => string) =>
    parts.flatMap((part) => (part.secret === secret ? text(part) : [])).join(', ') || undefined;
  return {
    name,
    seat,
    tracks: cell(tracks, false, writtenTrack),
    'secret-tracks': cell(tracks, true, writtenTrack),
    conditions: cell(conditions, false, (condition) => condition.name),
    'secret-conditions': cell(conditions, true, (condition) => condition.name),
    at: map && at ? whereText(map, at) : start,
    hidden,
    facing: facing?.toString(),
    symbol,
  };
}

export const roster: Records<FreeKit>['roster'] = {
  kinds: [{ kind: 'unit', action: 'unit add' }],
  rows: ({ view }) =>
    view.units.filter(({ lost }) => !lost).map((unit) => ({ kind: 'unit', input: rowOf(unit, view.map) })),
  readColumns,
  secretOptions: ['secret-tracks', 'secret-conditions', 'hidden', 'at'],
};
