// Who may take, share or give away a seat or a role.
import { refuse } from '../../../report/refusal.ts';
import { type SeatId, UMPIRE } from '../../facts.ts';
import {
  type Game,
  hasUmpire,
  isHeld,
  isUmpire,
  type Need,
  type Party,
  type Seat,
  seatOf,
  type UserId,
} from '../../game.ts';
import { answerableFor, changesSeats, hasBeenPlayed, holdsSecrets, knowsOtherSecrets } from '../insiders.ts';
import {
  anyOf,
  chiefUmpire,
  eachOf,
  HOST,
  oneByOne,
  partyOf,
  seated,
  stakeholders,
  stakeIn,
  usersOf,
  without,
} from '../parties.ts';
import { actsFor, everybodyAgrees, ousted, seatsAgree, trusted, unlessNeutral, YES } from './agreement.ts';
import { type Asker, isNeutral, run, takePart } from './asker.ts';

function admitted({ game }: Asker, newcomer: UserId): Need[] {
  if ((game.status === 'setup' && !game.imported) || usersOf(seated(game)).includes(newcomer)) return YES;
  const doorkeepers = anyOf(game.host === game.umpires[0] ? [] : partyOf(game, HOST), partyOf(game, UMPIRE));
  const hostHasLeft = game.host !== null && game.players.includes(game.host) && !seatOf(game, game.host);
  const players = hostHasLeft || doorkeepers.groups.length === 0 ? seated(game) : [];
  return [{ ...anyOf(...doorkeepers.groups, players), neutral: true }];
}

/** A seat that nobody has played may hold a briefing. The umpire is asked either way, so the asking tells nothing. */
function firstPlayer(asker: Asker, seat: Seat, newcomer: UserId): Need[] {
  const { game } = asker;
  const umpires = changesSeats(game, newcomer, seat.name) ? without(partyOf(game, UMPIRE), newcomer) : [];
  return [...eachOf(umpires).map((need) => ({ ...need, neutral: true })), ...sharesResult(asker, newcomer)];
}

/** An empty seat that has had a player holds that player's secrets, and a bot's holds a side's. */
function inherited(asker: Asker, seat: Seat, heir: UserId | null): Need[] {
  const { game } = asker;
  if (!hasBeenPlayed(game, seat) && !(seat.bot && game.status !== 'setup'))
    return heir === null ? YES : firstPlayer(asker, seat, heir);
  const others = heir === null ? seated(game) : without(seated(game), heir);
  return [{ ...anyOf(stakeIn(game, seat.name), others), neutral: true }];
}

/** In a campaign against bots alone, a friend who became the umpire or an opponent could agree to undo a loss. */
function botsProtected({ game }: Asker): Need[] {
  const alone = game.campaign && game.status !== 'setup' && !hasUmpire(game) && stakeholders(game).length < 2;
  return alone && game.seats.some(({ bot }) => bot) ? [{ ...anyOf(), neutral: true }] : YES;
}

export const bringsSecrets = ({ game, user, granted }: Asker, role: SeatId, taker: UserId): boolean =>
  knowsOtherSecrets(game, taker, role, taker === user || granted?.agreed.includes(taker) === true);

const secretsKept = (asker: Asker, role: SeatId, taker: UserId): Need[] =>
  bringsSecrets(asker, role, taker) ? everybodyAgrees(asker, taker) : YES;

const unseated = ({ game }: Asker, role: SeatId): Need[] => ousted(oneByOne(partyOf(game, role)));

const isAssistant = (game: Game, user: UserId): boolean => game.umpires.indexOf(user) > 0;

/** An assistant is not neutral about who umpires. */
function umpireOusted(asker: Asker, parties: Party[], gainer?: UserId): Need[] {
  const needs = ousted(parties).map((need) => ({ ...need, interested: asker.game.umpires.slice(1) }));
  return isAssistant(asker.game, asker.user) ? needs : unlessNeutral(asker, needs, gainer);
}

export function join(asker: Asker, seat: Seat): Need[] {
  const { game, user } = asker;
  if (answerableFor(game, seat) === user) return YES;
  return [...admitted(asker, user), ...inherited(asker, seat, user), ...secretsKept(asker, seat.name, user)];
}

/** Once a campaign's game has begun, nobody is let in on a likely win without the other players' say. */
function sharesResult(asker: Asker, gainer?: UserId): Need[] {
  const { game } = asker;
  const players = eachOf(game.campaign && game.status !== 'setup' ? stakeholders(game) : []);
  return unlessNeutral(
    asker,
    players.map((need) => ({ ...need, neutral: true })),
    gainer,
  );
}

/** Joining a seat that is held, or bringing somebody into it. Silence gives no teammate. */
export function joinTeam(asker: Asker, seat: Seat, newcomer: UserId): Need[] {
  const { game, user } = asker;
  if (newcomer !== user) takePart(asker, 'add a teammate');
  const welcome = anyOf(oneByOne(partyOf(game, seat.name)), without(partyOf(game, UMPIRE), newcomer));
  return [welcome, ...sharesResult(asker, newcomer), ...secretsKept(asker, seat.name, newcomer)];
}

export function addAssistant(asker: Asker, to: UserId): Need[] {
  takePart(asker, 'appoint an assistant');
  return [...eachOf(chiefUmpire(asker.game)), ...trusted(asker, to)];
}

/** Taking one user out of a team, or from among the assistants. */
export function dismiss(asker: Asker, leaver: Party): Need[] {
  run(asker, 'remove a teammate');
  const assists = leaver.users.some((user) => isUmpire(asker.game, user));
  return assists ? umpireOusted(asker, [leaver]) : unlessNeutral(asker, ousted([leaver]));
}

/** In a campaign a new unit becomes its commander's veteran, so its present `owners` are asked. */
export function giveUnits({ game, user }: Asker, seat: Seat, owners: readonly UserId[]): Need[] {
  if (!game.campaign || isUmpire(game, user)) return YES;
  return eachOf(oneByOne(partyOf(game, seat.name)).filter(({ users }) => users.some((one) => owners.includes(one))));
}

export function ally(asker: Asker, seats: readonly Seat[]): Need[] {
  takePart(asker, 'make an alliance');
  for (const { name, bot } of seats)
    if (!actsFor(asker, name) && (bot || stakeIn(asker.game, name).length === 0))
      refuse(`${name} has no player to agree to an alliance.`);
  return [
    ...seatsAgree(
      asker,
      seats.map(({ name }) => name),
    ),
    ...sharesResult(asker),
  ];
}

/** Once play has begun, nobody drops an ally on the eve of a win. */
export function leaveAlliance(asker: Asker, allies: readonly SeatId[]): Need[] {
  const needs = asker.game.status === 'setup' ? YES : seatsAgree(asker, allies);
  return needs.map((need) => ({ ...need, neutral: true }));
}

export function seatBot(asker: Asker, seat: Seat): Need[] {
  run(asker, 'seat a bot');
  return unlessNeutral(asker, !isHeld(seat) ? inherited(asker, seat, null) : unseated(asker, seat.name));
}

export function emptyRole(asker: Asker, role: SeatId): Need[] {
  run(asker, 'empty a seat');
  if (role === UMPIRE) return umpireOusted(asker, chiefUmpire(asker.game));
  return unlessNeutral(asker, unseated(asker, role));
}

export function giveSeat(asker: Asker, seat: Seat, to: UserId): Need[] {
  const { game, user } = asker;
  run(asker, 'hand over a seat');
  const silence = usersOf(partyOf(game, seat.name));
  const vacated = !isHeld(seat) ? inherited(asker, seat, to) : unseated(asker, seat.name);
  // A host who has vanished from a seat cannot admit their own substitute.
  const entry = silence.includes(user) ? YES : admitted(asker, to).map((need) => ({ ...need, silence }));
  const opposed = seat.bot && answerableFor(game, seat) === null ? botsProtected(asker) : YES;
  return [...unlessNeutral(asker, [...vacated, ...entry, ...opposed], to), ...secretsKept(asker, seat.name, to)];
}

export function giveHostsRole(asker: Asker, to: UserId): Need[] {
  const { game } = asker;
  run(asker, 'hand over the host’s role');
  const vacated = game.host === null ? [{ ...anyOf(seated(game)), neutral: true }] : unseated(asker, HOST);
  return [...unlessNeutral(asker, vacated), ...(game.options['one-typist'] ? trusted(asker, to) : YES)];
}

export function giveUmpiresRole(asker: Asker, to: UserId): Need[] {
  const { game, user } = asker;
  run(asker, 'hand over the umpire’s role');
  if (isAssistant(game, to)) return umpireOusted(asker, chiefUmpire(game));
  if (user === game.umpires[0]) return secretsKept(asker, UMPIRE, to);
  const appoints = isNeutral(asker) && !holdsSecrets(game) && !game.briefed;
  return [
    ...umpireOusted(asker, chiefUmpire(game), to),
    ...unlessNeutral(asker, botsProtected(asker)),
    ...(appoints ? YES : trusted(asker, to)),
  ];
}
