import { refuse } from '../report/refusal.ts';
import { plural } from '../report/text.ts';
import { hasConsent } from './consent.ts';
import type { Session } from './session.ts';

/** The host, the umpire and the server's managers run a game; other players need each other's consent. */
export function runsGame({ actor, game }: Session): boolean {
  return 'user' in actor && (actor.manager === true || actor.user === game.host || actor.user === game.umpire);
}

export function endGame(session: Session, confirmed: boolean): void {
  const { game } = session;
  if (!runsGame(session) && session.role === null)
    refuse('Only the host, the umpire or the players can end this game.');
  if (!confirmed) {
    session.replies.push({
      headline: 'End this game?',
      reasons: ['It is archived with its log, and the channel is free for a new one.'],
      choices: [{ label: 'End the game', style: 'danger', command: 'game end', input: { confirm: true } }],
    });
    return;
  }
  if (!runsGame(session) && !hasConsent(session, 'end the game', 'lasting')) return;
  session.tell('everyone', {
    headline: `${session.actorName} ends the game`,
    reasons: [game.status === 'setup' ? 'It had not started.' : `It ran for ${plural(game.board.turn, 'turn')}.`],
    next: '/game log still shows what happened, and /game new starts another.',
  });
  game.status = 'ended';
}
