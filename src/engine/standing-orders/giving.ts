import { refuse } from '../../report/refusal.ts';
import type { Order } from '../../report/report.ts';
import { quoted, slash } from '../../report/text.ts';
import { readInput } from '../contract/inputs.ts';
import type { SeatId } from '../facts.ts';
import { UMPIRE } from '../facts.ts';
import type { DecisionOrder, QueuedOrder, StandingOrder } from '../game.ts';
import type { Loaded } from '../loaded.ts';
import { findBy } from '../names.ts';
import { SECRET_ORDERS, TURN } from '../orders/prompts.ts';
import type { Session } from '../session.ts';
import { actingSeat, findUnit, ownUnit } from '../units.ts';
import { forgetPolicies, isPolicy } from './policies.ts';
import { ANY_DECISION, keyOf, leavesItToTheBot, ordersReport } from './report.ts';

export const MOST_QUEUED = 20;

export function decisionKinds({ rules }: Loaded): string[] {
  const own = Object.keys(rules.sequence?.decisions ?? {}).filter((kind) => kind !== UMPIRE);
  return [ANY_DECISION, ...own, ...(rules.sequence ? [] : [TURN]), SECRET_ORDERS];
}

function seatGivingOrders(session: Session, typed?: string): SeatId {
  const seat = actingSeat(session.table, typed);
  return session.game.seats.some(({ name, conceded }) => conceded && name === seat)
    ? refuse(`${seat} has conceded.`)
    : seat;
}

export interface Standing {
  decision: string;
  answer: DecisionOrder['answer'] | 'ask';
  unit?: string;
  seat?: string;
}

export function setStandingOrder(session: Session, { decision, answer, ...typed }: Standing): void {
  const { game } = session;
  const unit = typed.unit === undefined ? undefined : ownUnit(session.table, typed.unit);
  const seat = seatGivingOrders(session, unit?.seat ?? typed.seat);
  const kind = findBy(decisionKinds(session), decision, 'decision', String);
  if (answer === 'bot' && !session.scenario) refuse('Bots play only on the bot’s table. Choose the default instead.');
  const replaced = (old: StandingOrder): boolean =>
    !isPolicy(old) &&
    old.seat === seat &&
    (kind === ANY_DECISION || old.kind === kind) &&
    (!unit || old.unit === unit.id);
  game.standing = game.standing.filter((old) => !replaced(old));
  if (answer !== 'ask') game.standing.push({ seat, kind, unit: unit?.id, answer });
  session.replies.push(ordersReport(session, session.viewer));
}

/** Reads a command as it would be typed, such as `/tgw fly aircraft:Camel path:8 L45 6`. */
function readOrder(session: Session, typed: string): Order {
  const { rules, table } = session;
  const [name = '', ...options] = typed.replace(/^\//, '').split(/\s+([a-z][a-z-]*):\s*/i);
  const moves = [...rules.commands].filter(([, { kind, hidden }]) => kind !== 'query' && !hidden);
  const [command, { inputs }] = findBy(moves, name, `${rules.name} command`, ([path]) => path);
  const given: Record<string, string> = {};
  for (let at = 0; at < options.length; at += 2) {
    const [option = '', value = ''] = [options[at]?.toLowerCase(), options[at + 1]];
    if (!Object.hasOwn(inputs, option) || option === 'odds' || option === 'rolled')
      refuse(`A queued ${slash(`/${command}`)} has no option ${quoted(option)}.`);
    // By id, so that a rename or a new unit cannot change whom it means.
    given[option] = inputs[option]?.unit ? findUnit(table, value, ...inputs[option].unit.kinds).id : value;
  }
  return { command, input: readInput(inputs, given) };
}

export function queueOrder(session: Session, typed: string, wake: QueuedOrder['wake'], typedSeat?: string): void {
  const { game } = session;
  const seat = seatGivingOrders(session, typedSeat);
  if (game.status === 'setup') refuse('Moves can be queued once the game has started.');
  if (game.queued.filter((queued) => queued.seat === seat).length >= MOST_QUEUED)
    refuse(`A seat can queue at most ${MOST_QUEUED} moves.`);
  game.queued.push({ seat, order: readOrder(session, typed), wake });
  session.replies.push({
    ...ordersReport(session, session.viewer),
    next: 'Each is played when the game next asks you for that move.',
  });
}

/** Ends all of a seat's standing orders and queued moves, or `only` the one that a button names. */
export function clearOrders(session: Session, typedSeat?: string, only?: string): void {
  const { game } = session;
  const seat = seatGivingOrders(session, typedSeat);
  const ends = (given: StandingOrder | QueuedOrder): boolean =>
    given.seat === seat && leavesItToTheBot(given) && (only === undefined || only === keyOf(given));
  // The same move can be queued twice, and a button ends one.
  const last = game.queued.findLast(ends);
  game.queued = game.queued.filter((given) => (only === undefined ? !ends(given) : given !== last));
  game.standing = game.standing.filter((given) => !ends(given));
  // Undo must not set the bot playing again.
  forgetPolicies(game, ends);
  session.replies.push(ordersReport(session, session.viewer));
}
