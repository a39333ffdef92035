import { listed, type Question, type SeatId } from '../../toolkit.ts';
import type { EpicTable } from '../kit.ts';
import { contactsOf } from '../records/detachments.ts';
import { owesMorale } from '../records/end-turn.ts';
import { isFlyingThruster } from '../resolvers/terms.ts';
import { type Detachment, type InFlight, phaseOf } from '../state.ts';
import { mustMove, rivalOf, unmoved } from '../turn-order.ts';
import { arrivalOf, snapShots, strafer } from './flight.ts';
import { fleeing } from './work.ts';

const MOST_NAMED = 3;

function names(units: readonly Detachment[]): string {
  const named = units.slice(0, MOST_NAMED).map(({ name }) => name);
  return listed(units.length > MOST_NAMED ? [...named, 'others'] : named);
}

/** One question for each seat that has any of these units. */
function bySeat(table: EpicTable, units: Detachment[], ask: (seat: SeatId, own: Detachment[]) => Question): Question[] {
  return table.seats.flatMap((seat) => {
    const own = units.filter((unit) => unit.seat === seat);
    return own.length > 0 ? [ask(seat, own)] : [];
  });
}

const OPEN = { open: true, deliberate: true };

export function askMoves(table: EpicTable, active: SeatId): Question[] {
  const retreats = bySeat(table, fleeing(table.view), (seat, own) => ({
    seat,
    kind: 'move',
    question: `fall back with ${names(own)}`,
    owedTo: [rivalOf(table, seat)],
    ...OPEN,
  }));
  if (retreats.length > 0) return retreats;
  const obliged = mustMove(table.view, active);
  const question = obliged.length > 0 ? `move a unit (${names(obliged)} must fly)` : 'move a unit, or finish moving';
  const owed = obliged.length > 0 && { owedTo: [rivalOf(table, active)] };
  return [{ seat: active, kind: 'move', question, ...owed, ...OPEN }];
}

export function askSnapFire(table: EpicTable, { seat, unit }: InFlight): Question[] {
  const [shot] = snapShots(table, seat, unit);
  if (!shot) return [];
  const { view } = table;
  // The seat's next move declines it, unless Movement could end there, and so reveal the orders.
  const isPinned = ({ id, kind }: Detachment): boolean => id === arrivalOf(view, unit)?.foe && kind !== 'floater';
  const deliberate = phaseOf(view).done.includes(seat) || unmoved(view, seat).every(isPinned);
  const question = `snap fire at ${shot.target.name}, or not`;
  return [{ seat, unit, kind: 'snap', question, open: true, reaction: true, deliberate }];
}

export function askStrafe(table: EpicTable, { seat, unit }: InFlight): Question[] {
  const name = strafer(table, unit)?.name;
  return name ? [{ seat, unit, kind: 'strafe', question: `fire ${name} along its path, or not`, ...OPEN }] : [];
}

/** Either side may roll a round. A defender's order counts in a dogfight, so one that is only a counter comes first. */
export function askCombats(table: EpicTable): Question[] {
  const contacts = contactsOf(table.view);
  const unknown = contacts.map(({ defender }) => defender).find((unit) => isFlyingThruster(unit) && !unit.order);
  if (unknown) {
    const { seat, id, name } = unknown;
    return [{ seat, unit: id, kind: 'counter', question: `show the order of ${name}`, owedTo: [seat], ...OPEN }];
  }
  const fighters = contacts.flatMap(({ attacker, defender }) => [attacker, defender]);
  return bySeat(table, fighters, (seat) => ({ seat, kind: 'combat', question: 'roll the close combats', ...OPEN }));
}

export function askMorale(table: EpicTable): Question[] {
  return bySeat(table, table.view.units.filter(owesMorale), (seat, own) => ({
    seat,
    kind: 'morale',
    question: `test the morale of ${names(own)}`,
    ...OPEN,
  }));
}
