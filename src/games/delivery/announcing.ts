import type { Fact } from '../../engine/facts.ts';
import type { Game, Seat } from '../../engine/game.ts';
import type { Change } from '../../engine/session.ts';
import type { Head, OwedMessage } from '../storage/records.ts';
import { stepPrompt } from './go.ts';
import { inBrief } from './story.ts';

interface Announcement {
  /** The change as an ordinary reply. */
  message: OwedMessage;
  /** Its public facts, without the numbers of their rolls. */
  told: Fact[];
  go: NonNullable<OwedMessage['go']>;
  /** No bot or standing order moves next. */
  settled: boolean;
  /** Its first fact has the hashes of the dice's keys. */
  newKeys: boolean;
}

const isSameList = <Item>(
  one: Item[],
  other: Item[],
  isSame: (one: Item, other: Item) => boolean = Object.is,
): boolean => one.length === other.length && one.every((item, index) => isSame(item, other[index] as Item));
const isSameSeat = (one: Seat, other: Seat): boolean =>
  one.name === other.name && one.bot === other.bot && isSameList(one.holders, other.holders);
const isSameSeating = (one: Game, other: Game): boolean =>
  isSameList(one.umpires, other.umpires) && isSameList(one.seats, other.seats, isSameSeat);
const awaiting = ({ waiting }: Game): string => waiting.map(({ id }) => id).join();

function closingOf({ game: before, revision }: Head, { game, inSecret }: Change): OwedMessage['closing'] {
  if (revision === 0 || (game.status === before.status && !isSameSeating(game, before))) return 'lobby';
  const moved =
    (game.board !== before.board && !inSecret) || game.status !== before.status || awaiting(game) !== awaiting(before);
  return moved ? 'waiting' : undefined;
}

/** A change is a step of a go if it moves a game that waits on somebody, or changes the seats in its lobby. */
function isGo(head: Head, change: Change, { told }: Announcement): boolean {
  const closing = closingOf(head, change);
  if (change.game.status === 'setup') return closing === 'lobby';
  const waits = head.game.waiting.length > 0 || change.game.waiting.length > 0;
  return waits && (closing !== undefined || told.every(({ routine }) => routine));
}

/** A step's own buttons are offered on a message that later steps edit, so they need a prompt to go stale by. */
function withPrompts(fact: Fact, step: number | undefined): Fact {
  const choices = fact.report.choices?.map((choice) => ({ ...choice, prompt: choice.prompt ?? stepPrompt(step) }));
  return choices ? { ...fact, report: { ...fact.report, choices } } : fact;
}

/** What a change owes the channel: an ordinary message, a step of a go, or one of each. */
export function channelMessages(head: Head, change: Change, announcement: Announcement): OwedMessage[] {
  const { message, told, go, settled, newKeys } = announcement;
  const closing = settled ? closingOf(head, change) : undefined;
  if (!isGo(head, change, announcement)) return [{ ...message, closing }];
  // These have a message of their own, never edited: a request keeps its buttons, a player who loses a seat is pinged,
  // and hashes must be seen not to have changed.
  const apart = message.request !== undefined || message.unseated?.length ? told.length : Number(newKeys);
  const facts = told.slice(apart).map((fact) => (change.game.waiting.length > 0 ? withPrompts(fact, go.step) : fact));
  const step: OwedMessage = {
    id: `${message.id}.go`,
    to: null,
    facts: facts.flatMap(inBrief),
    ping: message.ping,
    closing: settled ? (closing ?? 'waiting') : undefined,
    go,
  };
  return apart === 0 ? [step] : [{ ...message, facts: message.facts.slice(0, apart), ping: [] }, step];
}
