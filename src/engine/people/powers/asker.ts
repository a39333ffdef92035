// How somebody stands in a game.
import { refuse } from '../../../report/refusal.ts';
import { UMPIRE } from '../../facts.ts';
import { type Game, hasUmpire, isUmpire, type Request, type UserId } from '../../game.ts';
import { fellows, HOST, partyOf, seated, usersOf } from '../parties.ts';

/** Somebody who wants to do something in a game. A session is one. */
export interface Asker {
  readonly game: Game;
  readonly user: UserId;
  /** They may manage the server. */
  readonly manager: boolean;
  /** Their earlier request for the same, to which all whom it asked have agreed. */
  readonly granted?: Request | undefined;
}

/** The umpire; or the game's maker or a server manager, if they have never held a seat in it. */
export function isNeutral({ game, user, manager }: Asker): boolean {
  if (isUmpire(game, user)) return true;
  return !game.players.includes(user) && (user === game.maker || (manager && !game.players.includes(null)));
}

/** Nobody else can gain or lose by what this user does. */
export function isAlone(game: Game, user: UserId): boolean {
  return !hasUmpire(game) && game.campaign === null && fellows(game, user).length === 0;
}

export function takePart({ game, user }: Asker, doing: string): void {
  if (!usersOf([...seated(game), ...partyOf(game, UMPIRE), ...partyOf(game, HOST)]).includes(user))
    refuse(`Only the host, the umpire or a player can ${doing}.`, [{ label: 'Join', command: 'game join', input: {} }]);
}

/** Server managers and the game's maker have a say in how it is run, even from outside it. */
export function run(asker: Asker, doing: string): void {
  if (!asker.manager && !isNeutral(asker)) takePart(asker, doing);
}

export function umpire({ game, user }: Asker, doing: string): void {
  if (!isUmpire(game, user)) refuse(`Only the umpire can ${doing}.`);
}
