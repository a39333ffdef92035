import { refuse } from '../report/refusal.ts';
import type { Order, Report } from '../report/report.ts';
import { code, quoted } from '../report/text.ts';
import { type SeatId, speaksFor, type Viewer } from './facts.ts';
import type { Game, Loaded, QueuedOrder, StandingOrder } from './game.ts';
import { readInput } from './inputs.ts';
import { findBy } from './names.ts';
import { SECRET_ORDERS, TURN } from './prompts.ts';
import type { Session } from './session.ts';
import { actingSeat, findUnit, ownUnit } from './units.ts';

export const ANY_DECISION = 'any';
const MOST_QUEUED = 20;

export function decisionKinds({ rules, scenario }: Loaded): string[] {
  return [ANY_DECISION, ...(rules.decisions ?? []), ...(scenario ? [] : [TURN]), SECRET_ORDERS];
}

const unitLabel = (game: Game, id: unknown): string | undefined =>
  game.board.state.units.find((unit) => unit.id === id)?.name;

function orderText(game: Game, { command, input }: Order): string {
  return code(
    `/${[command, ...Object.entries(input).map(([name, value]) => `${name}:${unitLabel(game, value) ?? value}`)].join(' ')}`,
  );
}

function standingText(game: Game, { kind, unit, answer }: StandingOrder): string {
  const which = `${kind === ANY_DECISION ? 'Every decision' : `Each ${kind} decision`}${unit ? ` for ${unitLabel(game, unit) ?? 'a lost unit'}` : ''}`;
  return `${which}: ${answer === 'bot' ? 'a bot decides' : 'the default is played'}`;
}

export function ordersReport(game: Game, viewer: Viewer): Report {
  const sections = game.seats
    .filter(({ name }) => speaksFor(viewer, name))
    .flatMap(({ name }) => [
      {
        title: `${name}’s standing orders`,
        lines: game.standing.filter(({ seat }) => seat === name).map((order) => standingText(game, order)),
      },
      {
        title: `${name}’s queued moves`,
        lines: game.queued.filter(({ seat }) => seat === name).map(({ order }) => orderText(game, order)),
      },
    ])
    .filter(({ lines }) => lines.length > 0);
  const choices = sections.length > 0 ? [{ label: 'Cancel them all', command: 'orders clear', input: {} }] : [];
  return {
    headline: sections.length > 0 ? 'Your orders' : 'You have no standing orders or queued moves',
    sections,
    choices,
    tone: 'secret',
  };
}

function seatGivingOrders(session: Session, typed?: string): SeatId {
  const seat = actingSeat(session.table, typed);
  return session.game.seats.some(({ name, conceded }) => conceded && name === seat)
    ? refuse(`${seat} has conceded.`)
    : seat;
}

export interface Standing {
  decision: string;
  answer: StandingOrder['answer'] | 'ask';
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
    old.seat === seat && (kind === ANY_DECISION || old.kind === kind) && (!unit || old.unit === unit.id);
  game.standing = game.standing.filter((old) => !replaced(old));
  if (answer !== 'ask') game.standing.push({ seat, kind, unit: unit?.id, answer });
  session.replies.push(ordersReport(game, session.viewer));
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
      refuse(`A queued /${command} has no option ${quoted(option)}.`);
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
    ...ordersReport(game, session.viewer),
    next: 'Each is played when the game next asks you for that move.',
  });
}

export function clearOrders(session: Session, typedSeat?: string): void {
  const { game } = session;
  const seat = seatGivingOrders(session, typedSeat);
  game.standing = game.standing.filter((order) => order.seat !== seat);
  game.queued = game.queued.filter((order) => order.seat !== seat);
  session.replies.push(ordersReport(game, session.viewer));
}
