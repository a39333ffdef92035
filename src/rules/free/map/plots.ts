// Moves that are written in secret, and made together.
import {
  type Choice,
  doneButton,
  ONLOOKER,
  type OwnMapRules,
  type Play,
  type Report,
  type SeatId,
  seatViewer,
  slash,
  type Table,
} from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import type { FreeKit } from '../kit.ts';
import { type FreeUnit, isLost } from '../state.ts';
import type { SeenUnit } from '../view.ts';
import { laidMap, whereText } from './ground.ts';
import { courseText, follow, pathOf, squadronLines, whenPlotsAreMade } from './moving.ts';
import { sceneAround } from './scene.ts';
import { lookAround } from './sighting.ts';
import type { Course } from './state.ts';

const MOST_BUTTONS = 3;
const MOST_OFFERED = 25;

const fleetOf = ({ view }: Table<FreeKit>, seat: SeatId): SeenUnit[] =>
  view.units.filter((unit) => unit.seat === seat && !unit.lost);

/** Those with no plot come first. */
function plotChoices(table: Table<FreeKit>, seat: SeatId): Choice[] {
  const fleet = fleetOf(table, seat).toSorted((one, other) => Number(!other.plot) - Number(!one.plot));
  const menu = fleet.length > MOST_BUTTONS ? 'Plot a unit…' : undefined;
  return fleet
    .slice(0, MOST_OFFERED)
    .map(({ id, name, plot }) =>
      button(`${plot ? 'Replot' : 'Plot'} ${name}…`, 'unit plot', { unit: id }, { form: ['to', 'facing'], menu }),
    );
}

/** The units are one seat's. With no course, their plots are cancelled. */
export function plotCourse(play: Play<FreeKit>, units: readonly FreeUnit[], course: Course | undefined): void {
  const [first] = units;
  if (!first) return;
  const { seat } = first;
  const map = laidMap(play.state);
  const replaced = units.flatMap((unit) => {
    const old = unit.plot && courseText(map, unit, unit.plot);
    return old && old !== (course && courseText(map, unit, course)) ? `${unit.name} no longer plots ${old}` : [];
  });
  for (const unit of units) unit.plot = structuredClone(course);
  const [headline = '', ...reasons] = [
    ...(course ? squadronLines(map, units, course, () => ['plots', 'plot']) : []),
    ...replaced,
  ];
  const table = play.seenBy(seatViewer(seat));
  const plotted = fleetOf(table, seat).some(({ plot }) => plot);
  const report: Report = {
    headline,
    reasons,
    next: `Plots are made ${whenPlotsAreMade(play)}. Say ${slash('/game done')} when yours are ready.`,
    scene:
      course &&
      sceneAround(
        table,
        units.flatMap((unit) => pathOf(unit, course)),
      ),
    choices: [
      { ...doneButton(plotted ? 'Done plotting' : 'Hold still', seat), style: 'primary' },
      ...(course ? [button('Cancel it', 'unit plot', { unit: units.map(({ id }) => id).join(';') })] : []),
      ...plotChoices(table, seat),
    ],
    tone: 'secret',
  };
  play.tell([seat], report, 'routine');
}

/** Every unit moves before anybody looks. The table hears only of those that it can see. */
function make(play: Play<FreeKit>, always?: 'tell the table'): void {
  const moves = play.state.units.flatMap((unit) => {
    const { plot } = unit;
    unit.plot = undefined;
    return plot && !isLost(unit) ? { unit, lines: follow(play, [unit], plot) } : [];
  });
  const open = moves.filter(({ unit }) => !unit.hidden);
  if (always || open.length > 0) {
    const points = open.flatMap(({ unit }) => unit.trail?.points ?? []);
    const scene = open.length > 0 ? sceneAround(play.seenBy(ONLOOKER), points) : undefined;
    play.tell('everyone', {
      headline: 'The plotted moves are made',
      reasons: open.flatMap(({ lines }) => lines),
      scene,
    });
  }
  for (const seat of play.seats) {
    const reasons = moves.flatMap(({ unit, lines }) => (unit.hidden && unit.seat === seat ? lines : []));
    if (reasons.length > 0)
      play.tell([seat], { headline: `${seat}’s hidden moves`, reasons, tone: 'secret', withMap: true }, 'unannounced');
  }
  play.reveal();
  lookAround(play);
}

function outcome(table: Table<FreeKit>, seat: SeatId): string[] {
  const { view, turn } = table;
  const map = laidMap(view);
  const moves = fleetOf(table, seat).flatMap(({ name, trail }) =>
    trail?.turn === turn ? `${name}: ${courseText(map, {}, { stops: trail.points })}` : [],
  );
  const seen = [
    ...view.units.filter((unit) => unit.hidden && unit.seat !== seat),
    ...view.contacts.filter(({ lost }) => lost === undefined),
  ];
  return [...moves, ...seen.flatMap(({ name, at }) => (at ? `Sees ${name} at ${whereText(map, at)}` : []))];
}

export const plots: OwnMapRules<FreeKit>['plots'] = {
  areCompulsory: ({ map }) => map?.sighting !== undefined,
  of: (table, seat) =>
    fleetOf(table, seat).flatMap((unit) =>
      unit.plot ? `${unit.name}: ${courseText(laidMap(table.view), unit, unit.plot)}` : [],
    ),
  choices: plotChoices,
  make,
  outcome,
};
