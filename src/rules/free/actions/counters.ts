import {
  audienceOf,
  findBy,
  listed,
  ONLOOKER,
  optionName,
  ownUnit,
  type Report,
  refuse,
  refuseUnused,
  type SeatId,
  seatViewer,
  someNames,
  type Table,
  unitById,
} from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import { whereText } from '../map/ground.ts';
import { findCourse, placeNames } from '../map/locating.ts';
import { arrowAlong, follow, mustPlot, pathOf } from '../map/moving.ts';
import { plotCourse } from '../map/plots.ts';
import { sceneAround } from '../map/scene.ts';
import { identityOf, lookAround } from '../map/sighting.ts';
import { findSquadron, squadronNames } from '../map/squadrons.ts';
import type { SeenUnit } from '../view.ts';
import { button, MAP_BUTTON, move } from './inputs.ts';

const destinations = (table: Table<FreeKit> | undefined): string[] =>
  table ? [...placeNames(table.view), ...table.view.units.flatMap(({ name, at }) => (at ? name : []))] : [];

const suggest = {
  unit: (table: Table<FreeKit> | undefined, { unit }: { unit?: string }) => squadronNames(table, unit),
  to: destinations,
};

function refuseLost(units: readonly SeenUnit[]): void {
  for (const { name, lost } of units) if (lost) refuse(`${name} is lost.`);
}

const idsOf = (units: readonly SeenUnit[]): string[] => units.map(({ id }) => id);

export const moveUnit = move('unit move', {
  description: 'Move units on the map, or place them there',
  setUp: true,
  discreet: true,
  suggest,
  gather({ unit, to, facing }, table) {
    const units = findSquadron(table, unit);
    const plotted = mustPlot(table);
    if (plotted) refuseLost(units);
    // A player who moves their own unit needs no message about it.
    return { ids: idsOf(units), course: findCourse(table.view, to, facing), quiet: !table.viewer.umpire, plotted };
  },
  apply({ ids, course, quiet, plotted }, play) {
    const units = ids.map((id) => unitById(play.state, id));
    if (plotted) return plotCourse(play, units, course);
    const told = [false, true].flatMap((hidden) => {
      const some = units.filter((unit) => Boolean(unit.hidden) === hidden);
      const [first] = some;
      if (!first) return [];
      const paths = some.map((unit) => pathOf(unit, course));
      const [headline = '', ...reasons] = follow(play, some, course);
      const report: Report = { headline, reasons, ...(hidden && { tone: 'secret', withMap: true }) };
      play.tell(audienceOf(first), report, hidden ? (quiet ? 'routine' : 'unannounced') : undefined);
      return { report, paths, viewer: hidden ? seatViewer(first.seat) : ONLOOKER };
    });
    lookAround(play);
    for (const { report, paths, viewer } of told)
      report.scene = sceneAround(play.seenBy(viewer), paths.flat(), paths.flatMap(arrowAlong));
  },
});

export const plot = move('unit plot', {
  description: 'Plot a move in secret, to be made together with everybody’s',
  setUp: true,
  discreet: true,
  suggest,
  gather({ unit, to, facing }, table) {
    const units = findSquadron(table, unit);
    refuseLost(units);
    if (to !== undefined) return { ids: idsOf(units), course: findCourse(table.view, to, facing) };
    refuseUnused({ facing }, ['facing'], `needs a ${optionName('to')}`);
    if (units.some(({ plot }) => plot)) return { ids: idsOf(units) };
    const names = someNames(units.map(({ name }) => name));
    return refuse(`There is no plot to cancel for ${names}. Say where to go with ${optionName('to')}.`);
  },
  apply: ({ ids, course }, play) =>
    plotCourse(
      play,
      ids.map((id) => unitById(play.state, id)),
      course,
    ),
});

function otherSeats({ seats }: Table<FreeKit>, own: SeatId, typed: string | undefined): SeatId[] {
  if (typed === undefined) return seats.filter((seat) => seat !== own);
  const named = typed.split(/[,;]/).map((name) => findBy(seats, name.trim(), 'seat', String));
  return named.includes(own) ? refuse(`${own} always sees its own units.`) : named;
}

export const reveal = move('unit reveal', {
  description: 'Show a hidden unit to a seat, or to everybody',
  setUp: true,
  discreet: true,
  gather({ unit: typed, to, unidentified = false }, table) {
    const unit = ownUnit(table, typed);
    if (!unit.hidden) refuse(`Everybody can see ${unit.name} already.`);
    if (unidentified && !unit.at) refuse(`${unit.name} is not on the map, so it would make no contact.`);
    const seats = to === undefined && !unidentified ? undefined : otherSeats(table, unit.seat, to);
    return { id: unit.id, seats, unidentified, teller: table.viewer.umpire ? [] : [unit.seat] };
  },
  apply({ id, seats, unidentified, teller }, play) {
    const { state } = play;
    const unit = unitById(state, id);
    play.reveal();
    if (seats) {
      for (const seat of seats) unit.shown = { ...unit.shown, [seat]: unidentified ? 'unidentified' : 'identified' };
      const headline = `${unit.name} is shown to ${listed(seats)}${unidentified ? ', unidentified' : ''}, wherever it goes`;
      const choices =
        teller.length === 0 || !play.hasUmpire ? [button('Stop showing it', 'unit hide', { unit: id })] : [];
      play.tell(teller, { headline, choices }, 'routine');
    } else {
      Object.assign(unit, { hidden: undefined, shown: undefined, trail: undefined });
      state.contacts = state.contacts?.filter((contact) => contact.unit !== id);
      const { map } = state;
      play.tell('everyone', {
        headline: `${unit.seat}’s ${unit.name} is revealed${map && unit.at ? ` at ${whereText(map, unit.at)}` : ''}`,
        scene: map && unit.at && sceneAround(play.seenBy(ONLOOKER), [unit.at]),
      });
    }
    lookAround(play);
  },
});

export const hide = move('unit hide', {
  description: 'Hide a unit, or stop showing a hidden one',
  setUp: true,
  discreet: true,
  gather({ unit: typed, from }, table) {
    const unit = ownUnit(table, typed);
    const { umpire } = table.viewer;
    if (unit.hidden && table.hasUmpire && !umpire)
      refuse(`${unit.name} is hidden. Who is shown it is for the umpire to say.`);
    if (!unit.hidden) refuseUnused({ from }, ['from'], 'is for a unit that is hidden from the table already');
    return { id: unit.id, seats: otherSeats(table, unit.seat, from), teller: umpire ? [] : [unit.seat] };
  },
  apply({ id, seats, teller }, play) {
    const { state, turn } = play;
    const unit = unitById(state, id);
    if (unit.hidden) {
      play.reveal();
      for (const seat of seats) delete unit.shown?.[seat];
      const reasons = state.map?.sighting ? ['It can still be sighted.'] : [];
      play.tell(teller, { headline: `${unit.name} is no longer shown to ${listed(seats)}`, reasons }, 'routine');
    } else {
      Object.assign(unit, { hidden: true, tag: undefined });
      state.contacts = [...(state.contacts ?? []), { unit: id, known: identityOf(unit), at: unit.at, lost: turn }];
      play.tell('everyone', { headline: `${unit.name} is now hidden`, choices: state.map ? [MAP_BUTTON] : [] });
    }
    lookAround(play);
  },
});
