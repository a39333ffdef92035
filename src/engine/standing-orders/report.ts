import { type Choice, MOST_IN_MENU, type Order, type Report, type Section } from '../../report/report.ts';
import { code, slash } from '../../report/text.ts';
import { ASK } from '../contract/policies.ts';
import type { Table, Unit } from '../contract/table.ts';
import { type SeatId, seatViewer, speaksFor, type Viewer } from '../facts.ts';
import { type Game, holdersOf, type QueuedOrder, type StandingOrder } from '../game.ts';
import type { Loaded } from '../loaded.ts';
import { tableOf } from '../loaded.ts';
import { isPolicy } from './policies.ts';

export const ANY_DECISION = 'any';
const MOST_BUTTONS = 5;

/** Names an order in the button that ends it, whatever has come or gone since. */
export function keyOf(given: StandingOrder | QueuedOrder): string {
  if ('order' in given) return JSON.stringify([given.order.command, given.order.input]);
  return `${isPolicy(given) ? `own ${given.policy}` : given.kind}${given.unit ?? ''}`;
}

export const leavesItToTheBot = (given: StandingOrder | QueuedOrder): boolean =>
  !('value' in given && given.value === ASK);

function orderText({ view }: Table, { command, input }: Order): string {
  const options = Object.entries(input).map(
    ([name, value]) => `${name}:${view.units.find(({ id }) => id === value)?.name ?? value}`,
  );
  return `/${[command, ...options].join(' ')}`;
}

function standingText({ rules }: Loaded, table: Table, order: StandingOrder): string | undefined {
  const own = rules.map?.standing;
  const unit = table.view.units.find(({ id }) => id === order.unit);
  if (order.unit !== undefined && (!unit || own?.inPlay?.(unit) === false)) return undefined;
  if (isPolicy(order)) {
    const describers: Record<string, (value: unknown, table: Table, unit?: Unit) => string | undefined> =
      own?.describe ?? {};
    const text = describers[order.policy]?.(order.value, table, unit);
    return unit && text ? `${unit.name}: ${text}` : text;
  }
  const which = order.kind === ANY_DECISION ? 'Every decision' : `Each ${order.kind} decision`;
  return `${which}${unit ? ` for ${unit.name}` : ''}: ${order.answer === 'bot' ? 'a bot decides' : 'the default is played'}`;
}

/** Every way in which the bot plays for one seat. */
function listFor(loaded: Loaded, seat: SeatId): { given: boolean; sections: Section[]; choices: Choice[] } {
  const { game, rules, scenario } = loaded;
  const table = tableOf(loaded, seatViewer(seat));
  const standing = game.standing
    .filter((given) => given.seat === seat)
    .flatMap((given) => {
      const text = standingText(loaded, table, given);
      return text ? { given, text } : [];
    });
  const queued = game.queued
    .filter((given) => given.seat === seat)
    .map((given) => ({ given, text: orderText(table, given.order) }));
  const unasked = scenario ? (rules.map?.standing?.unasked?.(table, seat) ?? []) : [];
  const conceded = game.seats.some(({ name, conceded }) => conceded && name === seat);
  return {
    given: standing.length + queued.length > 0,
    sections: [
      { title: `${seat}’s standing orders`, lines: standing.map(({ text }) => text) },
      { title: `${seat}’s queued moves`, lines: queued.map(({ text }) => code(text)) },
      { title: `Done for ${seat} unasked`, lines: unasked },
    ].filter(({ lines }) => lines.length > 0),
    choices: [...standing, ...queued]
      .filter(({ given }) => !conceded && !game.ending && leavesItToTheBot(given))
      .map(({ given, text }) => ({
        label: `End: ${text}`,
        command: 'orders clear',
        input: { seat, only: keyOf(given) },
      })),
  };
}

export function ordersReport(loaded: Loaded, viewer: Viewer): Report {
  const seats = loaded.game.seats.map(({ name }) => name).filter((seat) => speaksFor(viewer, seat));
  const lists = seats.map((seat) => ({ seat, ...listFor(loaded, seat) }));
  const each = lists.flatMap(({ choices }) => choices);
  const inMenu = (choice: Choice, index: number): Choice => ({
    ...choice,
    menu: index < MOST_IN_MENU ? 'End one…' : `End one, list ${Math.floor(index / MOST_IN_MENU) + 1}…`,
  });
  const all = lists
    .filter(({ choices }) => choices.length > 1)
    .map(({ seat }) => ({
      label: seats.length > 1 ? `Cancel all of ${seat}’s` : 'Cancel them all',
      command: 'orders clear',
      input: { seat },
    }));
  return {
    headline: lists.some(({ given }) => given) ? 'Your orders' : 'You have no standing orders or queued moves',
    sections: lists.flatMap(({ sections }) => sections),
    choices: [...(each.length > MOST_BUTTONS ? each.map(inMenu) : each), ...all],
    tone: 'secret',
  };
}

/** The same for `/hand`, which leaves out what is empty. */
export const ordersInHand = (loaded: Loaded, viewer: Viewer): Report[] =>
  [ordersReport(loaded, viewer)].filter(({ sections }) => sections?.length);

/** What each seat's new player is shown, so that no order outlives its giver unseen. */
export function inheritedOrders(loaded: Loaded, before: Game): { seat: SeatId; report: Report }[] {
  return loaded.game.seats
    .filter(({ name, holders }) => holders.some((holder) => !holdersOf(before, name).includes(holder)))
    .map(({ name }) => ({ seat: name, report: ordersReport(loaded, seatViewer(name)) }))
    .filter(({ report }) => report.choices?.length)
    .map(({ seat, report }) => ({
      seat,
      report: {
        ...report,
        headline: `The bot still plays for ${seat} by these orders`,
        next: `${slash('/orders show')} has a button to end each.`,
      },
    }));
}
