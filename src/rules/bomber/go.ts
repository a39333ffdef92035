// An aircraft's go: its place on the agenda, and when the players' own table may give each order.
import { refuse, speaksFor, turnButton } from '../toolkit.ts';
import { myFlying } from './actions/lookup.ts';
import type { BomberPlay, BomberTable } from './kit.ts';
import { type Aircraft, isFlying, type Seen } from './records/aircraft.ts';
import type { AircraftType } from './resolvers/flying.ts';
import type { MoveStep, Step } from './state.ts';

const GO: readonly MoveStep[] = ['orders', 'pilot', 'fire', 'fly', 'flak', 'sighting', 'fire', 'bomb-run'];

export const newRound = (): Step[] => [{ kind: 'muster' }, { kind: 'chit' }];

export const goOf = ({ id }: Seen, from: MoveStep = 'orders'): Step[] =>
  GO.slice(GO.indexOf(from)).map((kind) => ({ kind, unit: id }));

export const undrawn = <Of extends Seen>(units: readonly Of[]): Of[] =>
  units.filter((unit) => isFlying(unit) && !unit.track.go.drawn && !unit.track.go.moved);

export const chitsBegun = (units: readonly Seen[]): boolean => units.some(({ track: { go } }) => go.drawn || go.moved);

/** Its chit is drawn. */
export function beginGo({ state: { agenda }, scenario }: BomberPlay, aircraft: Aircraft, from?: MoveStep): void {
  if (agenda[0]?.kind === 'chit') agenda.shift();
  aircraft.track.go.drawn = true;
  agenda.unshift(...goOf(aircraft, from), scenario ? { kind: 'chit' } : { kind: 'chit', by: aircraft.seat });
}

/** An order for an aircraft whose chit is still in the cup stands for the draw. `dueAt` says who may give one. */
export function takeUp(play: BomberPlay, aircraft: Aircraft): void {
  if (!play.scenario && play.state.agenda[0]?.kind === 'chit') beginGo(play, aircraft, 'fly');
}

/** Whether the next chit is drawn as soon as this go has nothing more to ask. */
export function drawAtOnce({ state }: BomberPlay, atOnce: boolean): void {
  for (const step of state.agenda) if (step.kind === 'chit') step.atOnce = atOnce;
}

/** When an order is given: at which steps, and by what. */
export interface Moment {
  steps: readonly Step['kind'][];
  /** Follows the aircraft's name, and says when. */
  rule: string;
  types?: readonly AircraftType[];
}

/** The aircraft named, or else the caller's own that has such a step to come. */
export function aircraftAt(table: BomberTable, typed: string | undefined, { steps, types = [] }: Moment): Aircraft {
  const { view, viewer } = table;
  const next = view.agenda
    .flatMap((step) => (steps.includes(step.kind) ? view.units.filter(({ id }) => id === step.unit) : []))
    .find(({ seat, kind }) => speaksFor(viewer, seat) && (types.length === 0 || types.includes(kind)));
  return myFlying(table, typed ?? next?.id, ...types);
}

/**
 * An order that is out of turn is refused here, and not caught up with: that would draw a chit, and a refusal after
 * the draw would let a player try until it was theirs.
 */
export const dueAt =
  (moment: Moment) =>
  (input: { aircraft?: string }, table: BomberTable): boolean => {
    const { agenda, units, looking } = table.view;
    const aircraft = aircraftAt(table, input.aircraft, moment);
    const [head] = agenda;
    if (looking || !head) return false;
    if (agenda.some(({ kind, unit }) => unit === aircraft.id && moment.steps.includes(kind)))
      return head.unit === aircraft.id && moment.steps.includes(head.kind);
    const cup = undrawn(units);
    const mayBegin = head.kind === 'chit' && moment.steps.includes('fly') && cup.includes(aircraft);
    const fliesThemAll = units.filter(isFlying).every(({ seat }) => speaksFor(table.viewer, seat));
    if (fliesThemAll || (mayBegin && cup.length === 1)) return mayBegin;
    const standing = cup.includes(aircraft) ? 'Its chit is still in the cup' : 'That moment has passed for this round';
    return refuse(`Not now: ${aircraft.name} ${moment.rule}. ${standing}.`, [turnButton()]);
  };

/** On the players' own table an order counts if its caller has such an aircraft, unless it gives a quick roll's `fact`. */
export const countsUnless =
  (fact?: string, ...types: AircraftType[]) =>
  (input: Readonly<Record<string, unknown>>, { view, viewer, scenario }: BomberTable): boolean =>
    ['aircraft', 'target', 'fighter'].some((option) => input[option] !== undefined) ||
    (!scenario &&
      (fact === undefined || input[fact] === undefined) &&
      view.units.some(({ seat, kind }) => speaksFor(viewer, seat) && (types.length === 0 || types.includes(kind))));
