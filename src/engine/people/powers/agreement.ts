// The kinds of consent that the powers share.
import { type SeatId, speaksFor, UMPIRE } from '../../facts.ts';
import { type Game, isUmpire, type Need, type Party, type UserId, viewerOf } from '../../game.ts';
import { holdsSecrets, knowers } from '../insiders.ts';
import {
  anyOf,
  eachOf,
  fellows,
  oneByOne,
  partyOf,
  seated,
  stakeholders,
  stakeIn,
  teammates,
  usersOf,
  without,
} from '../parties.ts';
import { type Asker, isAlone, isNeutral } from './asker.ts';

export const YES: Need[] = [];

export const actsFor = ({ game, user }: Asker, seat: SeatId): boolean => speaksFor(viewerOf(game, user), seat);

export const orNeutral = (asker: Asker, need: Need): Need[] => (isNeutral(asker) ? YES : [{ ...need, neutral: true }]);

export const onlyTeamKnows = (game: Game, user: UserId): boolean =>
  knowers(game).every((insider) => [user, ...usersOf(teammates(game, user))].some((one) => one === insider.user));

/** The others' consent. Where there are none, whoever gains still cannot decide against a bot or a past player. */
export function othersAgree({ game }: Asker, others: Party[], gainer: UserId): Need[] {
  if (others.length > 0) return eachOf(others);
  const opposed = game.seats.some(({ bot }) => bot) || !onlyTeamKnows(game, gainer);
  return opposed ? [anyOf(without(partyOf(game, UMPIRE), gainer))] : YES;
}

/** For what shows one user the others' secrets, or carries their own team's elsewhere. */
export const everybodyAgrees = (asker: Asker, gainer = asker.user): Need[] => [
  ...othersAgree(asker, oneByOne(without(stakeholders(asker.game), gainer)), gainer),
  ...eachOf(teammates(asker.game, gainer)),
];

/** For what changes the game for everybody alike. */
export function tableAgrees(asker: Asker): Need[] {
  const { game, user } = asker;
  if (isUmpire(game, user) || isAlone(game, user)) return YES;
  const others = fellows(game, user);
  return others.length > 0 ? [anyOf(others, partyOf(game, UMPIRE))] : othersAgree(asker, others, user);
}

/** Their consent, somebody neutral, or their silence. */
export const ousted = (parties: Party[]): Need[] =>
  eachOf(parties).map((need) => ({ ...need, neutral: true, silence: usersOf(parties) }));

/** Somebody neutral decides alone, unless it is they who gain. */
export const unlessNeutral = (asker: Asker, needs: Need[], gainer?: UserId): Need[] =>
  isNeutral(asker) && gainer !== asker.user ? YES : needs;

/** The players' consent to a user who will see all that they hold, now or later. */
export const trusted = (asker: Asker, user: UserId): Need[] =>
  holdsSecrets(asker.game) ? everybodyAgrees(asker, user) : eachOf(without(oneByOne(seated(asker.game)), user));

export const seatsAgree = (asker: Asker, seats: readonly SeatId[]): Need[] =>
  eachOf(seats.filter((seat) => !actsFor(asker, seat)).flatMap((seat) => stakeIn(asker.game, seat)));

export const allSeatsAgree = (asker: Asker): Need[] =>
  seatsAgree(
    asker,
    asker.game.seats.map(({ name }) => name),
  );
