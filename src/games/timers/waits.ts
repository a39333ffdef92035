import type { SeatId } from '../../engine/facts.ts';
import { type Game, holdersOf, isEmpty, type UserId } from '../../engine/game.ts';
import type { Loaded } from '../../engine/loaded.ts';
import { optionsOf } from '../../engine/loaded.ts';
import { INBOX } from '../../engine/orders/prompts.ts';
import { answerableFor } from '../../engine/people/insiders.ts';
import { silenceAwaited, undecided } from '../../engine/people/requests.ts';
import { mindersOf } from '../delivery/recipients.ts';
import type { Member, Members } from '../members/members.ts';
import type { Head, OpenGame } from '../storage/records.ts';
import { DAY, HOUR, MINUTE } from './durations.ts';
import { dutyFor, leaderOf } from './duty.ts';
import type { MoveWait, VoteWait, Wait } from './records.ts';
import { countedTo, newStopwatch, skippedTo, type Terms } from './stopwatch.ts';
import type { Uptime } from './uptime.ts';

/** What is known of when players could act. */
export interface Attendance {
  members: Members;
  uptime: Uptime;
}

const SILENCE = { live: 15 * MINUTE, post: 3 * DAY };

export const isMove = (wait: Wait): wait is MoveWait => 'prompt' in wait;
export const isVote = (wait: Wait): wait is VoteWait => 'request' in wait;

const isAsked = ({ waiting }: Game, wait: MoveWait): boolean => waiting.some(({ id }) => id === wait.prompt);

/** The game is paused, or the seat's go is held up by another's reaction. */
export const isPaused = (game: Game, wait: Wait): boolean =>
  isMove(wait) && (game.status !== 'playing' || !isAsked(game, wait));

/** The channel has been told all that it is owed. The receipt for its last message sets the watches going again. */
export const isHeard = ({ gone, outbox }: Head): boolean => !gone && outbox.every(({ to }) => to !== null);

export function termsOf(loaded: Loaded, wait: Wait, member: Member | undefined): Terms {
  const { game } = loaded;
  const { pace, deadline } = optionsOf(loaded);
  if (isMove(wait)) {
    const { patience, kind } = game.waiting.find(({ id }) => id === wait.prompt) ?? {};
    const hours = kind === INBOX ? 0 : deadline;
    const allowance = patience ? patience * 1000 : Math.ceil(hours * HOUR) || Infinity;
    return { allowance, quietAfter: 0, brief: Boolean(patience), pace, member };
  }
  const request = game.requests.find(({ id }) => id === wait.request);
  const allowance = request && silenceAwaited(request).includes(wait.user) ? SILENCE[wait.pace] : Infinity;
  // Three days include their nights, but the last hour is a waking one.
  return { allowance, quietAfter: allowance - HOUR, brief: false, pace, member };
}

/** A head's waits with their time counted. Whatever changes what counts has to call this first. */
export async function countedWaits(open: OpenGame, now: number, { members, uptime }: Attendance): Promise<Wait[]> {
  const { head } = open;
  if (head.waits.length === 0 || !isHeard(head)) return head.waits.map((wait) => skippedTo(wait, now));
  const outages = await uptime.outages();
  return Promise.all(
    head.waits.map(async (wait) => {
      if (isPaused(head.game, wait)) return skippedTo(wait, now);
      const terms = termsOf(open, wait, undefined);
      const member = terms.allowance < Infinity ? (await dutyFor(head, wait, members))[0]?.member : undefined;
      return countedTo(wait, now, { ...terms, member }, outages);
    }),
  );
}

/** Leaving a seat and coming back to it makes no new player. */
function playersOf(game: Game, role: SeatId): UserId[] {
  const seat = game.seats.find(({ name }) => name === role);
  return seat && isEmpty(seat) ? [answerableFor(game, seat) ?? []].flat() : holdersOf(game, role);
}

/** A team stays the same one while any of it stays. */
const isSameTeam = (before: readonly UserId[], after: readonly UserId[]): boolean =>
  before.length + after.length === 0 || before.some((user) => after.includes(user));

function moveWaits(waits: readonly MoveWait[], before: Game, game: Game, now: number, by: SeatId | null): MoveWait[] {
  const isBrief = (wait: MoveWait): boolean =>
    before.waiting.some(({ id, patience }) => id === wait.prompt && patience);
  // One deadline covers a seat's whole go, so the decision that it has just made hands its watch to the next.
  const unfinished = waits.filter(
    (wait) =>
      game.board.turn === before.board.turn &&
      !isAsked(game, wait) &&
      !isBrief(wait) &&
      (wait.seat === by || !isAsked(before, wait)),
  );
  const held = unfinished.filter(
    (wait) => game.waiting.some(({ reaction }) => reaction) && game.waiting.every(({ seat }) => seat !== wait.seat),
  );
  const carried = (last: MoveWait): MoveWait => {
    const [were, are] = [mindersOf(before, last.seat), mindersOf(game, last.seat)];
    // Somebody who was pinged alone is noted once there are others, who have yet to be.
    const called = last.called ?? (last.told && are.some((user) => !were.includes(user)) ? were : undefined);
    const old = { ...last, called: called?.filter((user) => are.includes(user)) };
    return isSameTeam(playersOf(before, old.seat), playersOf(game, old.seat)) || old.relieved
      ? old
      : { ...old, ...newStopwatch(now), since: now, relieved: true };
  };
  const asked = game.waiting.map(({ id, seat, patience }): MoveWait => {
    const last =
      waits.find((wait) => wait.prompt === id && wait.seat === seat) ??
      unfinished.find((wait) => wait.seat === seat && !patience);
    if (!last) return { ...newStopwatch(now), prompt: id, seat, since: now };
    const old = carried(last);
    const leader = id === old.prompt ? undefined : leaderOf(game, { prompt: id, seat });
    const passesOn = leader !== undefined && old.called?.includes(leader) === false;
    const stays = isSameTeam(holdersOf(before, seat), holdersOf(game, seat));
    const told = old.told && game.status === 'playing' && stays && !passesOn;
    const retimed = game.options.deadline !== before.options.deadline;
    const repaced = retimed || game.options.pace !== before.options.pace;
    return {
      ...old,
      prompt: id,
      told,
      ...(retimed && { spent: 0 }),
      ...(repaced && { reminders: 0, pingedAfter: old.waited }),
    };
  });
  return [...asked, ...held.map((wait) => ({ ...carried(wait), told: false }))];
}

function voteWaits(waits: readonly VoteWait[], after: Loaded, now: number): VoteWait[] {
  const { pace } = optionsOf(after);
  return after.game.requests.flatMap((asked) =>
    undecided(asked).map((user) => {
      const old = waits.find((wait) => wait.request === asked.id && wait.user === user);
      return old ?? { ...newStopwatch(now), request: asked.id, user, pace };
    }),
  );
}

/** The waits after a change that the seat `by` made. They are given counted up to `now`. */
export function nextWaits(waits: readonly Wait[], before: Game, after: Loaded, now: number, by: SeatId | null): Wait[] {
  return [
    ...moveWaits(waits.filter(isMove), before, after.game, now, by),
    ...voteWaits(waits.filter(isVote), after, now),
  ];
}
