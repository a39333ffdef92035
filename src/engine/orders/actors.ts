import { Refusal, refuse } from '../../report/refusal.ts';
import { type Choice, type Input, MOST_IN_MENU, type Order } from '../../report/report.ts';
import { listed, optionName } from '../../report/text.ts';
import type { Kit, Table, Unit } from '../contract/table.ts';
import { speaksFor } from '../facts.ts';
import { someNames } from '../names.ts';
import { type OfKind, ownUnit, unitsOfKind } from '../units.ts';

type Seen<K extends Kit> = K['view']['units'][number];

const MOST_OFFERED = 4 * MOST_IN_MENU;
const MOST_REASONS = 5;

/** A unit that might act. `id` is the option's value that would name it. */
type Candidate = Pick<Unit, 'id' | 'name'>;

/** An order has left out its actor. `withActor` catches this, and tries each candidate. */
class ActorWanted extends Refusal {
  readonly option: string;
  readonly candidates: readonly Candidate[];
  /** What to say if none of them can act. */
  readonly none: string;

  constructor(option: string, candidates: readonly Candidate[], none: string) {
    super(`Say which unit with ${optionName(option)}.`);
    this.option = option;
    this.candidates = candidates;
    this.none = none;
  }
}

/** Stops gathering until `option` names one of these. */
export function wantActor(option: string, candidates: readonly Candidate[], none: string): never {
  throw new ActorWanted(option, candidates, none);
}

export function ownUnits<K extends Kit, Kind extends Seen<K>['kind']>(
  table: Table<K>,
  ...kinds: Kind[]
): OfKind<Seen<K>, Kind>[] {
  return unitsOfKind<Seen<K>, Kind>(table.view, ...kinds).filter(({ seat }) => speaksFor(table.viewer, seat));
}

const noneOfYours = (kinds: readonly string[]): string =>
  `You have no ${listed(kinds, 'or') || 'unit'} that can do that.`;

/** The caller's unit that acts. If it was not typed, the engine fills in the only one that fits, or asks. */
export function actor<K extends Kit, Kind extends Seen<K>['kind']>(
  table: Table<K>,
  typed: string | undefined,
  option: string,
  ...kinds: Kind[]
): OfKind<Seen<K>, Kind> {
  if (typed === undefined) wantActor(option, ownUnits(table, ...kinds), noneOfYours(kinds));
  return ownUnit(table, typed, ...kinds);
}

export const untrackedFireRule = ({ name, seat }: Unit): string =>
  `Only ${seat} or the umpire can harm ${name} with something that the game does not track.`;

/**
 * The same, for an attack. Undefined means an attacker that the game does not track, which can harm only what the game
 * does not track either, or a unit that the caller speaks for.
 */
export function actorAgainst<K extends Kit, Kind extends Seen<K>['kind']>(
  table: Table<K>,
  target: Unit | undefined,
  typed: string | undefined,
  option: string,
  ...kinds: Kind[]
): OfKind<Seen<K>, Kind> | undefined {
  if (typed !== undefined) return ownUnit(table, typed, ...kinds);
  if (!target || speaksFor(table.viewer, target.seat)) return undefined;
  return wantActor(option, ownUnits(table, ...kinds), `${noneOfYours(kinds)} ${untrackedFireRule(target)}`);
}

function refusalOf(attempt: () => unknown): Refusal | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

function refuseAll({ none }: ActorWanted, refusals: readonly Refusal[]): never {
  const reasons = [...new Set(refusals.map(({ marked }) => marked))];
  // A reason that they all share, such as a missing range, says it all.
  if (reasons.length === 1) throw refusals[0];
  const choices = refusals.slice(0, MOST_REASONS).flatMap((refusal) => refusal.choices);
  return refuse([none, ...reasons.slice(0, MOST_REASONS)].join('\n'), choices);
}

/** The only candidate that fits the order. With several it refuses with a menu, and with none it says why. */
function onlyFit(wanted: ActorWanted, { command, input }: Order, gather: (input: Input) => unknown): Input {
  const { option } = wanted;
  const trials = wanted.candidates.map(({ id, name }) => {
    const filled = { ...input, [option]: id };
    const refusal = refusalOf(() => gather(filled));
    // One that only needs a further answer, such as its order for the turn, must not be passed over.
    const asksMore =
      refusal instanceof ActorWanted ||
      refusal?.choices.some((choice) => choice.command === command && choice.input[option] === id);
    return { name, filled, refusal: asksMore ? undefined : refusal };
  });
  const fits = trials.filter(({ refusal }) => !refusal);
  const [only, ...others] = fits;
  if (!only)
    refuseAll(
      wanted,
      trials.flatMap(({ refusal }) => refusal ?? []),
    );
  if (others.length === 0) return only.filled;
  const menu = fits
    .slice(0, MOST_OFFERED)
    .map(({ name, filled }): Choice => ({ label: name, menu: 'Which unit?', command, input: filled }));
  const names = fits.map(({ name }) => name);
  return refuse(`That could be ${someNames(names, 'or')}. Choose one, or name it with ${optionName(option)}.`, menu);
}

/** Gathers for an order, filling in an actor that it left out. The order is returned as it was finally understood. */
export function withActor<Gathered>(
  order: Order,
  gather: (input: Input) => Gathered,
): { order: Order; held: Gathered } {
  try {
    return { order, held: gather(order.input) };
  } catch (error) {
    if (!(error instanceof ActorWanted)) throw error;
    return withActor({ command: order.command, input: onlyFit(error, order, gather) }, gather);
  }
}
