import {
  findUnit,
  newUnits,
  optionName,
  ownUnit,
  refuse,
  slash,
  someNames,
  type Table,
  unitById,
} from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import { cardButton, cardReport, summaryOf, trackLine } from '../records/card.ts';
import { readChanges } from '../records/change-language.ts';
import { changeUnit, tellChanges } from '../records/changing.ts';
import { readConditions, readTracks, withTracks } from '../records/track-language.ts';
import { addUnit, audienceOf } from '../records/units.ts';
import { isLost } from '../state.ts';
import { move, query } from './inputs.ts';

export const add = move('unit add', {
  description: 'Add a unit, with tracks such as hull and fuel',
  setUp: true,
  discreet: true,
  gather: (input, table) => ({
    ...newUnits(table, input),
    tracks: readTracks(input.tracks, input['secret-tracks'], []),
    conditions: readConditions(input.conditions, input['secret-conditions']),
  }),
  apply({ seat, names, ...card }, play) {
    const [first] = names.map((name) => addUnit(play, { name, seat }, card));
    if (!first) return;
    const headline = `${seat} adds ${someNames(names, 'and')}`;
    const [open, secret] = [summaryOf(card, false), summaryOf(card, true)];
    play.tell(audienceOf(first), { headline, reasons: open ? [open] : [], choices: [cardButton(first)] });
    if (secret) play.tell([seat], { headline: `Secret: ${someNames(names, 'and')}`, reasons: [secret] }, 'routine');
  },
});

function usualChanges(table: Table<FreeKit> | undefined, typed: string | undefined): string[] {
  if (!table || !typed) return [];
  const { tracks, conditions } = ownUnit(table, typed);
  return [...tracks.map(({ name }) => `${name} -1`), ...conditions.map(({ name }) => `-${name}`)];
}

export const set = move('unit set', {
  description: 'Change a unit’s record card',
  setUp: true,
  discreet: true,
  suggest: { change: (table, { unit }) => usualChanges(table, unit) },
  gather(input, table) {
    const unit = ownUnit(table, input.unit);
    const written = readTracks(input.tracks, input['secret-tracks'], unit.tracks);
    const tracks = withTracks(unit.tracks, written);
    const changes = input.change === undefined ? [] : readChanges(input.change, { ...unit, tracks });
    if (written.length + changes.length === 0)
      refuse(`Say what changes with ${optionName('change')}, such as hull -2 or +on fire.`);
    // A player who marks their own card needs no message about it.
    const quiet = !table.viewer.umpire;
    return { id: unit.id, quiet, written, tracks, changes, secret: input.secret ?? false };
  },
  apply({ id, quiet, written, tracks, changes, secret }, play) {
    const unit = unitById(play.state, id);
    const wasLost = isLost(unit);
    if (unit.tracks.some((old, index) => old.secret && !tracks[index]?.secret)) play.reveal();
    unit.tracks = structuredClone(tracks);
    const lines = [
      ...written.map((track) => ({ text: trackLine(track), secret: track.secret })),
      ...changeUnit(play, unit, changes, secret),
    ];
    tellChanges(play, unit, lines, { wasLost, quiet, otherwise: `${unit.name}’s card is changed in secret` });
  },
});

export const show = query('unit show', {
  description: 'See a unit’s record card, as you may know it',
  answer: ({ unit }, table) =>
    table
      ? cardReport(findUnit(table, unit), table.viewer)
      : refuse(`Record cards are kept in a game of Free play. In any other, ${slash('/game status')} shows the units.`),
});
