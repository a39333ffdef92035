import { refuse } from '../../report/refusal.ts';
import { code, listed, optionName, plural, slash } from '../../report/text.ts';
import { activeSeats, type Board, type DiceKey, type Game, isHeld, type Seat, seatOf } from '../game.ts';
import { sameName } from '../names.ts';
import { noteRewind, rewind } from '../orders/undo.ts';
import { openSteps } from '../orders/undo-steps.ts';
import { seatsNamed } from '../people/alliances.ts';
import { hasConsent } from '../people/consent.ts';
import { answerableFor, lastSeatOf } from '../people/insiders.ts';
import { HOST } from '../people/parties.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';
import { isDraw, verdict, type Winners, withAllies } from './results.ts';

export const DRAW = 'draw';

function askFirst(session: Session, headline: string, reasons: string[], label: string): void {
  const { command, input } = session.order;
  session.replies.push({
    headline,
    reasons,
    choices: [{ label, style: 'danger', command, input: { ...input, confirm: true } }],
  });
}

function callOff(session: Session, headline: string, result: Winners | undefined): void {
  const { game } = session;
  const unstarted = game.status === 'setup';
  const outcome = result ? [`${verdict(result)}.`] : [];
  session.tell('everyone', {
    headline,
    reasons: [...outcome, unstarted ? 'It had not started.' : `It ran for ${plural(game.board.turn, 'turn')}.`],
    next: `${slash('/game log')} and ${slash('/game export')} still work, ${slash('/game reopen')} carries on, and ${slash('/game new')} starts another.`,
  });
  game.status = 'ended';
  game.ending = { playedOut: false, unstarted, result: result ? { ...result, scores: [] } : null, opened: false };
}

/** The seats that can still win, those that a player has left included. */
function contenders(game: Game): Seat[] {
  const active = activeSeats(game);
  const wasLeft = (seat: Seat): boolean =>
    answerableFor(game, seat) !== null || game.insiders.findLast(({ role }) => role === seat.name)?.user === null;
  return game.seats.filter((seat) => !seat.conceded && (active.includes(seat) || wasLeft(seat)));
}

function winnersNamed(game: Game, typed: string): Winners {
  if (sameName(typed, DRAW)) return { winners: contenders(game).map(({ name }) => name) };
  const played = [...contenders(game), ...game.seats.filter(({ conceded }) => conceded)];
  const named = seatsNamed(played, typed).map(({ name, conceded }) =>
    conceded ? refuse(`${name} has conceded, and cannot win.`) : name,
  );
  const result = withAllies(game, named, 'agreed');
  if (result.together && played.every(({ name }) => result.winners.includes(name)))
    refuse(`A win needs a loser, and that is every seat. For a draw, use ${code(`winner:${DRAW}`)}.`);
  return result;
}

export function endGame(session: Session, confirmed: boolean, typedWinner?: string): void {
  const { game } = session;
  const needs = powers.end(session, typedWinner !== undefined);
  const winners = typedWinner === undefined ? undefined : winnersNamed(game, typedWinner);
  if (winners && game.status === 'setup') refuse('The game has not been played, so it has no winner.');
  if (winners && contenders(game).length < 2)
    refuse(`A result needs an opponent, and only one side has played. End the game without ${optionName('winner')}.`);
  if (!confirmed) {
    const lost = game.campaign && !winners && game.status !== 'setup';
    const unrecorded = lost ? [`With no ${code('winner:')}, ${game.campaign?.name} records nothing of it.`] : [];
    const reasons = [...unrecorded, 'It is archived with its log, and the channel is free for a new one.'];
    askFirst(session, 'End this game?', reasons, 'End the game');
    return;
  }
  const wish = `end the game${winners ? ` as a ${isDraw(winners) ? 'draw' : `win for ${listed(winners.winners)}`}` : ' without a result'}`;
  const wayOut = 'You can concede, or ask a server manager who has not played to end it.';
  if (hasConsent(session, needs, wish, { wayOut })) callOff(session, `${session.actorName} ends the game`, winners);
}

export function concede(session: Session, confirmed: boolean): void {
  const { game } = session;
  const seat = seatOf(game, session.user) ?? refuse('Only a player can concede.');
  if (seat.conceded) refuse(`${seat.name} has already conceded.`);
  if (game.status === 'setup') refuse(`The game has not started. Use ${slash('/game leave')} instead.`);
  if (!confirmed) {
    askFirst(session, `Concede for ${seat.name}?`, ['It counts as a loss.'], 'Concede');
    return;
  }
  if (!hasConsent(session, powers.concede(session), 'concede')) return;
  const others = contenders(game).filter((other) => other !== seat);
  const present = activeSeats(game).filter((other) => others.includes(other));
  const rivals = present.length > 0 ? present : others;
  const headline = `${seat.name} concedes`;
  const seats = game.seats.filter((other) => other !== seat);
  const result = withAllies(
    { ...game, seats },
    rivals.map(({ name }) => name),
  );
  if (!isDraw(result) || !rivals.some(isHeld)) {
    callOff(session, headline, rivals.length > 0 ? result : undefined);
    return;
  }
  // The player stays in the seat, so that a campaign records the loss.
  seat.conceded = true;
  if (session.scenario) game.standing.push({ seat: seat.name, kind: 'any', answer: 'bot' });
  session.tell('everyone', {
    headline,
    reasons: [`The others play on${session.scenario ? `, and a bot moves for ${seat.name}` : ''}.`],
  });
}

export function setPaused(session: Session, paused: boolean): void {
  const { game } = session;
  const role = session.role ?? lastSeatOf(game, session.user) ?? HOST;
  if (!paused) powers.run(session, 'resume the game');
  const needs = paused ? powers.pause(session, role) : [];
  if (game.status !== (paused ? 'playing' : 'paused'))
    refuse(paused ? 'Only a game in play can be paused.' : 'The game is not paused.');
  if (!hasConsent(session, needs, 'pause the game again', { fleeting: true, wayOut: 'Make your move first.' })) return;
  if (game.pausedBy !== undefined && game.pausedBy !== role)
    game.overruled = [...new Set([...(game.overruled ?? []), game.pausedBy])];
  game.pausedBy = paused ? role : undefined;
  game.status = paused ? 'paused' : 'playing';
  session.tell('everyone', {
    headline: `${session.actorName} ${paused ? 'pauses' : 'resumes'} the game`,
    reasons: [
      paused
        ? 'There are no moves, reminders or deadlines until it resumes.'
        : 'Any deadline runs on from where it stopped.',
    ],
  });
}

/** A game in play whose channel was deleted comes to another, and waits there for its players. */
export function rehouse(session: Session): void {
  const { game } = session;
  // A player could take it where the others cannot see, and let their time run out.
  if (!session.manager && !powers.isNeutral(session) && !powers.isAlone(game, session.user))
    refuse('That game’s channel was deleted in play. Its umpire or a server manager can take it up in another.');
  if (game.status === 'playing') game.status = 'paused';
  session.tell('everyone', { headline: `${session.actorName} takes up a game whose channel was deleted` });
}

export interface Reopening {
  snapshot(step: number): Promise<Board>;
  newKey(): string;
}

export async function reopen(session: Session, { snapshot, newKey }: Reopening): Promise<void> {
  const { game } = session;
  const needs = powers.reopen(session);
  const ending = game.ending ?? refuse('The game has not ended.');
  if (ending.opened) refuse('This game’s secrets have been published, so it cannot be reopened.');
  const last = openSteps(game.undo).at(-1);
  if (ending.playedOut && !last) refuse('The game was played to its end, and has no move to take back.');
  const wish = `reopen the game${ending.playedOut ? `, going back to before “${last?.label}”` : ''}`;
  if (!hasConsent(session, needs, wish)) return;

  if (ending.playedOut && last) {
    rewind(session, last, await snapshot(last.id));
    noteRewind(session, 1);
    session.skipUndo();
  }
  const fresh = ({ rolled }: DiceKey): DiceKey => ({ key: newKey(), rolled });
  game.retiredDice.push(game.dice);
  game.dice = { open: fresh(game.dice.open), secret: fresh(game.dice.secret) };
  game.status = ending.unstarted ? 'setup' : 'playing';
  game.ending = null;
  session.tell('everyone', {
    headline: `${session.actorName} reopens the game`,
    reasons: [...(ending.playedOut ? [`Undone: ${last?.label}`] : []), 'Its dice have fresh keys.'],
  });
}
