import type { SeatId, Section, Tally } from '../../toolkit.ts';
import { finishGame, listed, pointsOf, scenarioOf, scoreSection } from '../../toolkit.ts';
import type { TgwPlay, TgwTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { isLost } from '../records/aircraft.ts';
import type { State, TgwUnit } from '../state.ts';

const SCORED = { aircraft: 'Aircraft downed', target: 'Targets destroyed', troops: 'Ground units destroyed' } as const;

export const worthOf = (kind: TgwUnit['kind'], options: Options): number => options[`${kind}-points`];

function tallies({ units }: State, seats: readonly SeatId[], options: Options): Tally[] {
  return seats.map((seat) => ({
    seat,
    items: (['aircraft', 'target', 'troops'] as const).map((kind) => ({
      what: SCORED[kind],
      count: units.filter((unit) => unit.kind === kind && unit.seat !== seat && isLost(unit)).length,
      each: worthOf(kind, options),
    })),
  }));
}

const hitsOf = ({ hits }: State, seat: SeatId): number => hits[seat] ?? 0;

const hitsText = (state: State, seats: readonly SeatId[]): string =>
  listed(seats.map((seat) => `${seat} ${hitsOf(state, seat)}`));

export function status(table: TgwTable): Section[] {
  const { view, seats, options } = table;
  if (!view.first || !table.scenario) return [];
  const { title, lines } = scoreSection(tallies(view, seats, options));
  const clock = `Counted after turn ${scenarioOf(table).turns}; ${view.first} goes first in each`;
  return [{ title, lines: [...lines, `Hits, which break a tie: ${hitsText(view, seats)}`, clock] }];
}

/** Why the game is over before its last turn, if it is. */
export function earlyEnd({ state, seats, options }: TgwPlay): string | undefined {
  const left = state.units.filter((unit) => !isLost(unit));
  const beaten = seats.find((seat) => !left.some((unit) => unit.seat === seat));
  if (beaten) return `${beaten} has nothing left`;
  return options['ground-war'] || left.some(({ kind }) => kind === 'aircraft') ? undefined : 'No aircraft is left';
}

export function finish(play: TgwPlay, why: string): void {
  const { state, seats, options } = play;
  const scores = tallies(state, seats, options);
  const level = new Set(scores.map(pointsOf)).size === 1;
  const most = Math.max(...seats.map((seat) => hitsOf(state, seat)));
  const [leader, tied] = seats.filter((seat) => hitsOf(state, seat) === most);
  if (level && !tied)
    finishGame(play, scores, `${why}. Points are level, so hits decide: ${hitsText(state, seats)}`, leader);
  else finishGame(play, scores, why);
}
