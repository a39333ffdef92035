// Which of a team is pinged for a wait, and whose absence and quiet hours its deadline respects.

import { UMPIRE } from '../../engine/facts.ts';
import { commanderOf, type Game, type UserId } from '../../engine/game.ts';
import { mindersOf } from '../delivery/recipients.ts';
import type { Member, Members } from '../members/members.ts';
import type { Head } from '../storage/records.ts';
import { whenAwake } from './quiet-hours.ts';
import type { MoveWait, Wait } from './records.ts';

export interface OnDuty {
  user: UserId;
  member: Member;
}

/** Whoever has been given the unit that is waited on. Assistants stand behind the umpire in the same way. */
export function leaderOf(game: Game, { prompt, seat }: Pick<MoveWait, 'prompt' | 'seat'>): UserId | undefined {
  if (seat === UMPIRE) return game.umpires[0];
  const id = game.waiting.find((asked) => asked.id === prompt)?.unit;
  return id === undefined ? undefined : commanderOf(game, { id, seat });
}

/** Those whom a wait's next ping could go to. The first one's time is what counts. */
export async function dutyFor({ guild, game }: Head, wait: Wait, members: Members): Promise<OnDuty[]> {
  const users = 'user' in wait ? [wait.user] : mindersOf(game, wait.seat);
  const team = await Promise.all(users.map(async (user) => ({ user, member: await members.read(guild, user) })));
  if ('user' in wait || team.length < 2) return team;
  const { countedTo: now, called = [] } = wait;
  const soonest = team.toSorted((one, other) => whenAwake(one.member, now) - whenAwake(other.member, now));
  const present = soonest.filter(({ member }) => member.awayUntil <= now);
  if (present.length === 0) return soonest.slice(0, 1);
  if (!wait.told) {
    const leader = present.find(({ user }) => user === leaderOf(game, wait));
    return leader ? [leader] : present;
  }
  const rank = ({ user, member }: OnDuty): number =>
    member.reminders === 'off' ? team.length + 1 : called.includes(user) ? called.indexOf(user) : team.length;
  return present.toSorted((one, other) => rank(one) - rank(other));
}

/** Those on duty who are pinged now: the first, and any others who are awake and have not turned reminders off. */
export const toPing = (duty: readonly OnDuty[], { told, countedTo: now }: Wait): OnDuty[] =>
  duty.filter(
    ({ member }, index) => index === 0 || (whenAwake(member, now) <= now && !(told && member.reminders === 'off')),
  );

export function withCalled(game: Game, wait: Wait, users: UserId[]): Wait {
  return 'user' in wait ? wait : { ...wait, called: mindersOf(game, wait.seat).length > 1 ? users : undefined };
}

/** When all who were pinged have gone away or left, their teammates have yet to be told. */
export function handedOn(wait: Wait, duty: readonly OnDuty[]): Wait {
  const unheard = 'called' in wait && wait.called && !duty.some(({ user }) => wait.called?.includes(user));
  return unheard ? { ...wait, told: false } : wait;
}
