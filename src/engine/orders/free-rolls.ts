import type { Random } from '../../dice/dice.ts';
import type { Report } from '../../report/report.ts';
import { type SeatId, UMPIRE } from '../facts.ts';
import { type Game, isUmpire, seatOf, type UserId } from '../game.ts';
import type { Session } from '../session.ts';

/** The rolls of players and the umpire are numbered and logged. Anybody else's are their own affair. */
export const rollsCount = (game: Game, user: UserId): boolean =>
  isUmpire(game, user) || seatOf(game, user) !== undefined;

/** Who sees a secret roll, besides the umpire. */
export const rollers = ({ role }: Session): SeatId[] => (role === null || role === UMPIRE ? [] : [role]);

/** A roll that no rule asked for, on the game's dice. The table is not told of a secret one that is `unseen`. */
export function rollInGame(session: Session, secret: boolean, roll: (random: Random) => Report, unseen = false): void {
  const { actorName } = session;
  const rolled = roll((secret ? session.secret : session.open).random);
  const report = { ...rolled, footnote: [rolled.footnote, `${actorName}’s roll`].filter(Boolean).join(' · ') };
  if (secret) {
    if (!unseen) session.tell('everyone', { headline: `${actorName} rolls in secret` });
    session.facts.push({ audience: rollers(session), report: { ...report, tone: 'secret' }, kept: true });
  } else session.tell('everyone', report);
}
