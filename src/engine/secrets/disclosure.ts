import { refuse, unlessRefused } from '../../report/refusal.ts';
import { code } from '../../report/text.ts';
import { UMPIRE } from '../facts.ts';
import type { DiceKeys, Game, UserId } from '../game.ts';
import { hasConsent } from '../people/consent.ts';
import { noteInsider } from '../people/insiders.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';

export const allDiceKeys = ({ retiredDice, dice }: Game): DiceKeys[] => [...retiredDice, dice];

/** Publishes an ended game's secret keys, which give away every secret draw. It cannot reopen afterwards. */
export function openSecrets(session: Session): void {
  const { game } = session;
  const needs = powers.openSecrets(session);
  const ending = game.ending ?? refuse('A game’s secrets can be opened only once it has ended.');
  if (ending.opened) refuse('This game’s secrets are already open.');
  if (!hasConsent(session, needs, 'open all of the game’s secrets, for good')) return;
  session.tell('everyone', {
    headline: `${session.actorName} opens the game’s secrets`,
    reasons: [
      ...allDiceKeys(game).map(({ secret }) => `Secret key: ${code(secret.key)}`),
      'Anybody can now read the whole log and export the whole game. It cannot be reopened.',
    ],
  });
  ending.opened = true;
}

/** False for an onlooker, and for a player whose only opponents are bots, which never consent. */
export const mayAskForExport = (game: Game, user: UserId): boolean =>
  unlessRefused(() => powers.exportSecrets({ game, user, manager: false }))?.every(({ groups }) => groups.length > 0) ??
  false;

/** Whether the caller may take a complete export now. If the players have to be asked, they are. */
export function allowCompleteExport(session: Session): boolean {
  const { game, user } = session;
  const needs = game.mayExport.includes(user) ? [] : powers.exportSecrets(session);
  if (!hasConsent(session, needs, 'take a complete export with every secret', { fleeting: true })) return false;
  if (session.granted) {
    // The last to agree is the one who would get the reply.
    game.mayExport.push(user);
    const download = { label: 'Take the export', command: 'game export', input: { complete: true } };
    session.tell('everyone', { headline: `${session.actorName} may take a complete export`, choices: [download] });
    return false;
  }
  game.mayExport = game.mayExport.filter((other) => other !== user);
  noteInsider(game, user, UMPIRE);
  session.tell('everyone', { headline: `${session.actorName} takes a complete export, with every secret` });
  session.reveal();
  return true;
}
