import type { Choice } from '../../report/report.ts';
import { listed, userMention } from '../../report/text.ts';
import type { Game, Need, Party, Request, UserId } from '../game.ts';
import { usersOf } from './parties.ts';

type Answers = Pick<Request, 'agreed' | 'declined' | 'silent' | 'neutral'>;

/** The groups that could still meet a need, each less those who have agreed. An empty group has met it. */
function outstanding({ groups, neutral, silence = [] }: Need, answers: Answers): Party[][] {
  if (neutral && answers.neutral) return [[]];
  const agrees = (user: UserId): boolean =>
    answers.agreed.includes(user) || (silence.includes(user) && answers.silent.includes(user));
  return groups
    .filter((group) => !usersOf(group).some((user) => answers.declined.includes(user)))
    .map((group) => group.filter(({ users }) => !users.some(agrees)));
}

export const unmet = (needs: readonly Need[], answers: Answers): Need[] =>
  needs.filter((need) => outstanding(need, answers).every((group) => group.length > 0));

export const wanted = (request: Request): Party[][][] =>
  unmet(request.needs, request).map((need) => outstanding(need, request));

export const undecided = (request: Request): UserId[] => [...new Set(usersOf(wanted(request).flat(2)))];

/** Those who will be taken to agree if they go on saying nothing. */
export const silenceAwaited = (request: Request): UserId[] =>
  undecided(request).filter((user) => !undecided({ ...request, silent: [...request.silent, user] }).includes(user));

/** Who has still to agree, by role. */
export function awaited(request: Request): string {
  const parties = wanted(request).flat(2);
  // Somebody with two roles is named once.
  const nameOf = ({ name, users }: Party): string =>
    parties.find((first) => first.users.join() === users.join())?.name ?? name;
  const needs = wanted(request).map((groups) => groups.map((group) => [...new Set(group.map(nameOf))]));
  const each = new Set(needs.flatMap(([only = [], ...others]) => (others.length > 0 ? [] : only)));
  const either = needs
    .filter((groups) => !groups.some((names) => names.every((name) => each.has(name))))
    .map((groups) => [...new Set(groups.map((names) => `${names.length > 1 ? 'each of ' : ''}${listed(names)}`))]);
  const prefix = each.size + either.length > 1 ? 'either ' : '';
  return listed([
    ...each,
    ...new Set(either.map((options) => `${options.length > 1 ? prefix : ''}${listed(options, 'or')}`)),
  ]);
}

/** The log names no user, so this is added as a request is shown. */
export const peopleIn = ({ by, invitee }: Request): string =>
  `Asked by ${userMention(by)}${invitee && invitee !== by ? `, for ${userMention(invitee)}` : ''}`;

export function voteButtons({ id }: Request): Choice[] {
  return [
    { label: 'Agree', style: 'primary', command: 'game vote', input: { request: id, agree: true } },
    { label: 'Decline', command: 'game vote', input: { request: id, agree: false } },
  ];
}

/** Somebody whom the table sees give an order has not vanished, so only their own word will do. */
export function notePresence({ requests }: Game, user: UserId): void {
  for (const need of requests.flatMap(({ needs }) => needs))
    need.silence &&= need.silence.filter((other) => other !== user);
}

/** Every user whom a request names. */
export const usersIn = ({ by, needs, agreed }: Request): UserId[] => [
  by,
  ...agreed,
  ...needs.flatMap(({ groups, interested = [] }) => [...usersOf(groups.flat()), ...interested]),
];
