import {
  audienceOf,
  findBy,
  listed,
  ONLOOKER,
  optionName,
  ownUnit,
  refuse,
  refuseUnused,
  type SeatId,
  seatViewer,
  type Table,
  unitById,
} from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import { whereText } from '../map/ground.ts';
import { findCourse, placeNames } from '../map/locating.ts';
import { arrowAlong, follow, mustPlot, pathOf, plotCourse } from '../map/moving.ts';
import { sceneAround } from '../map/scene.ts';
import { identityOf, lookAround } from '../map/sighting.ts';
import { button, MAP_BUTTON, move } from './inputs.ts';

const destinations = (table: Table<FreeKit> | undefined): string[] =>
  table ? [...placeNames(table.view), ...table.view.units.flatMap(({ name, at }) => (at ? name : []))] : [];

export const moveUnit = move('unit move', {
  description: 'Move a unit on the map, or place it there',
  setUp: true,
  discreet: true,
  suggest: { to: destinations },
  gather: ({ unit, to, facing }, table) => ({
    id: ownUnit(table, unit).id,
    course: findCourse(table.view, to, facing),
    // A player who moves their own unit needs no message about it.
    quiet: !table.viewer.umpire,
    plotted: mustPlot(table),
  }),
  apply({ id, course, quiet, plotted }, play) {
    const unit = unitById(play.state, id);
    if (plotted) return plotCourse(play, unit, course);
    const path = pathOf(unit, course);
    const report = { headline: follow(play, unit, course), tone: unit.hidden ? ('secret' as const) : undefined };
    play.tell(audienceOf(unit), report, unit.hidden ? (quiet ? 'routine' : 'unannounced') : undefined);
    lookAround(play);
    const table = play.seenBy(unit.hidden ? seatViewer(unit.seat) : ONLOOKER);
    Object.assign(report, { scene: sceneAround(table, path, arrowAlong(path)) });
  },
});

export const plot = move('unit plot', {
  description: 'Plot a move in secret, to be made together with everybody’s',
  setUp: true,
  discreet: true,
  suggest: { to: destinations },
  gather({ unit: typed, to, facing }, table) {
    const unit = ownUnit(table, typed);
    if (unit.lost) refuse(`${unit.name} is lost.`);
    if (to !== undefined) return { id: unit.id, course: findCourse(table.view, to, facing) };
    refuseUnused({ facing }, ['facing'], `needs a ${optionName('to')}`);
    return unit.plot
      ? { id: unit.id }
      : refuse(`${unit.name} has no plot to cancel. Say where it goes with ${optionName('to')}.`);
  },
  apply({ id, course }, play) {
    const unit = unitById(play.state, id);
    if (course) return plotCourse(play, unit, course);
    unit.plot = undefined;
    play.tell([unit.seat], { headline: `${unit.name}’s plot is cancelled` }, 'routine');
  },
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
