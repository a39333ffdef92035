// What only the players can say on their own table, and so whether a side may act there.
import { ownUnit, type Question, type SeatId, speaksFor } from '../../toolkit.ts';
import type { AwiTable } from '../kit.ts';
import type { Options } from '../options.ts';
import type { State, Troops } from '../state.ts';
import { forcesOf, livingTroops } from './troops.ts';

/** The sides that take turns. On the players' own table, one with no forces is passed over unless all are like it. */
export function sidesOf({ view, scenario, seats, playing }: AwiTable): readonly SeatId[] {
  if (scenario) return seats;
  const fielded = playing.filter((seat) => forcesOf(view, seat).length > 0);
  return [fielded, playing].find((sides) => sides.length > 0) ?? seats.slice(0, 1);
}

/** Marks a question as compulsory. Skipping it could cost any side, its own too, so all must agree to that. */
export const owed = ({ scenario, playing }: AwiTable): Pick<Question, 'owedTo'> =>
  !scenario && playing.length > 1 ? { owedTo: playing } : {};

export const mayFireAtCharge = (target: Troops, flank: boolean, options: Options): boolean =>
  options['defensive-volley'] && !flank && !target.firedDefensively;

export const unansweredCharges = (state: State): Troops[] =>
  livingTroops(state).filter(({ contact }) => contact?.unanswered);

/** The one question that holds up the side whose go it is: how a retirement went, or whether to fire at a charge. */
export function pending(table: AwiTable): Question[] {
  const { view, options, scenario, playing } = table;
  if (scenario) return [];
  const units = livingTroops(view).filter(({ seat }) => playing.includes(seat));
  const retiring = units.find((unit) => unit.retiring);
  if (retiring) {
    const { id, name, seat, mayHold } = retiring;
    const question = mayHold
      ? `retire ${name}, if an enemy is within ${options.close}″`
      : `retire ${name}, and say how that went`;
    return [{ seat, kind: 'retire', question, unit: id, open: true, ...owed(table) }];
  }
  for (const { name, contact } of unansweredCharges(view)) {
    const target = units.find(({ id }) => id === contact?.target);
    if (!contact || !target || !mayFireAtCharge(target, contact.flank, options)) continue;
    const question = `meet the charge of ${name} with a volley from ${target.name}, or not`;
    // Once the charging side has ended its go, holding fire starts the melee.
    const deliberate = view.agenda[0]?.kind === 'melee';
    return [{ seat: target.seat, kind: 'volley', question, unit: target.id, open: true, reaction: true, deliberate }];
  }
  return [];
}

/** Whether such a side may roll and act now. With `until`, its go lasts into that step. */
export function mayAct(table: AwiTable, isSide: (seat: SeatId) => boolean, until?: 'melee'): boolean {
  const [step] = table.view.agenda;
  if (!step || pending(table).length > 0) return false;
  return step.kind === 'begin' || (isSide(step.seat) && (step.kind === 'activate' || step.kind === until));
}

/** The same, for the side of the unit that an order names, or else for any of the caller's. */
export function isGoOf(
  table: AwiTable,
  typed: string | undefined,
  kind: 'unit' | 'command' = 'unit',
  until?: 'melee',
): boolean {
  const named = typed === undefined ? undefined : ownUnit(table, typed, kind).seat;
  return mayAct(table, (seat) => (named === undefined ? speaksFor(table.viewer, seat) : seat === named), until);
}
