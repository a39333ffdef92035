import {
  audienceOf,
  findNamed,
  findUnit,
  newUnits,
  optionName,
  ownUnit,
  pointOf,
  refuse,
  refuseTakenName,
  sameName,
  slash,
  someNames,
  type Table,
  unitById,
} from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import { whereText } from '../map/ground.ts';
import { findFacing, findSpot } from '../map/locating.ts';
import { mustPlot, whenPlotsAreMade } from '../map/moving.ts';
import { lookAround } from '../map/sighting.ts';
import { cardButton, cardReport, summaryOf, trackLine } from '../records/card.ts';
import { readChanges } from '../records/change-language.ts';
import { changeUnit, tellChanges } from '../records/changing.ts';
import { partsOf, readConditions, readTracks, withTracks } from '../records/track-language.ts';
import { addUnit } from '../records/units.ts';
import { isLost } from '../state.ts';
import { MAP_BUTTON, move, query } from './inputs.ts';

export const add = move('unit add', {
  description: 'Add a unit, with tracks such as hull and fuel',
  setUp: true,
  discreet: true,
  gather(input, table) {
    const { view } = table;
    const { seat, names } = newUnits(table, input);
    const namesakes = view.units
      .filter((unit) => unit.seat === seat && unit.ownName !== unit.name)
      .map(({ ownName }) => ({ name: ownName }));
    refuseTakenName(namesakes, ...names);
    const at = view.map && input.at !== undefined ? pointOf(findSpot(view, input.at)) : undefined;
    const plotted = mustPlot(table) ? at : undefined;
    const card = {
      tracks: readTracks(input.tracks, input['secret-tracks'], []),
      conditions: readConditions(input.conditions, input['secret-conditions']),
      at: plotted ? undefined : at,
      start: at ? undefined : input.at,
      facing: input.facing === undefined ? undefined : findFacing(view, at, input.facing),
      symbol: input.symbol,
      hidden: (input.hidden ?? view.map?.sighting !== undefined) || undefined,
    };
    return { seat, names, card, plotted };
  },
  apply({ seat, names, card, plotted }, play) {
    const units = names.map((name) => addUnit(play, { name, seat }, card));
    const [first] = units;
    if (!first) return;
    const { map } = play.state;
    const where = map && card.at ? ` at ${whereText(map, card.at)}` : '';
    const headline = `${seat} adds ${someNames(names, 'and')}${where}${card.hidden ? ', hidden' : ''}`;
    const [open, secret] = [summaryOf(card, false), summaryOf(card, true)];
    const next = card.start && `It goes to ${card.start} once there is a map: ${slash('/map new')}.`;
    const choices = [cardButton(first), ...(card.at ? [MAP_BUTTON] : [])];
    play.tell(
      audienceOf(first),
      { headline, reasons: open ? [open] : [], next, choices },
      card.hidden ? 'routine' : undefined,
    );
    if (secret) play.tell([seat], { headline: `Secret: ${someNames(names, 'and')}`, reasons: [secret] }, 'routine');
    if (map && plotted) {
      for (const unit of units) unit.plot = { stops: [{ ...plotted }] };
      const placing = `${someNames(names, 'and')} will be placed at ${whereText(map, plotted)} ${whenPlotsAreMade(play)}`;
      play.tell([seat], { headline: placing, tone: 'secret' }, 'routine');
    }
    if (card.at) lookAround(play);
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
  suggest: {
    change: (table, { unit }) => usualChanges(table, unit),
    'remove-tracks': (table, { unit }) => (table && unit ? ownUnit(table, unit).tracks.map(({ name }) => name) : []),
  },
  gather(input, table) {
    const unit = ownUnit(table, input.unit);
    const removed = partsOf(input['remove-tracks'] ?? '').map((name) => findNamed(unit.tracks, name, 'track'));
    const kept = unit.tracks.filter((track) => !removed.includes(track));
    const written = readTracks(input.tracks, input['secret-tracks'], kept);
    const tracks = withTracks(kept, written);
    const changes = input.change === undefined ? [] : readChanges(input.change, { ...unit, tracks });
    if (removed.length + written.length + changes.length === 0 && !input.symbol)
      refuse(`Say what changes with ${optionName('change')}, such as hull -2 or +on fire.`);
    // A player who marks their own card needs no message about it.
    const quiet = !table.viewer.umpire;
    return {
      id: unit.id,
      quiet,
      removed,
      written,
      tracks,
      changes,
      secret: input.secret ?? false,
      symbol: input.symbol,
    };
  },
  apply({ id, quiet, removed, written, tracks, changes, secret, symbol }, play) {
    const unit = unitById(play.state, id);
    const wasLost = isLost(unit);
    if (
      unit.tracks.some((old) => old.secret && written.some((track) => !track.secret && sameName(track.name, old.name)))
    )
      play.reveal();
    unit.tracks = structuredClone(tracks);
    unit.symbol = symbol ?? unit.symbol;
    const lines = [
      ...(symbol ? [{ text: `symbol ${symbol}`, secret: false }] : []),
      ...removed.map(({ name, secret }) => ({ text: `${name} is taken off its card`, secret })),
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
