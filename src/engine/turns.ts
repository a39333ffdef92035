import { refuse } from '../report/refusal.ts';
import { act } from './acting.ts';
import { optionsOf } from './game.ts';
import { seatsToPlay } from './prompts.ts';
import type { Session } from './session.ts';
import { actingSeat } from './units.ts';

/** `/game done`. */
export function endTurn(session: Session, seat?: string): void {
  const command = session.rules.map?.done;
  if (!session.scenario) endOwnTurn(session, seat);
  else if (command) act(session, { command, input: { seat } });
  else
    refuse('In this game the turn ends by itself, once its decisions are made.', [
      { label: 'What can I do?', command: 'game turn', input: {} },
    ]);
}

/** The clock on the players' own table. */
function endOwnTurn(session: Session, typedSeat?: string): void {
  const { game, rules, table } = session;
  const inOrder = optionsOf(session)['turn-order'];
  const remaining = seatsToPlay(game).map(({ name }) => name);
  const forAll = table.viewer.umpire || table.viewer.seats.length > 1;
  const named = forAll && typedSeat === undefined ? undefined : actingSeat(table, typedSeat);
  if (inOrder && named !== undefined && remaining.length > 0 && named !== remaining[0])
    refuse(`It is ${remaining[0]}’s turn, not ${named}’s.`);
  const seat = inOrder ? (named ?? remaining[0]) : rules.turns === 'side' ? named : undefined;
  session.requirePlaying();

  const play = session.play();
  const board = session.edit();
  const nextTurn = (): void => {
    play.nextTurn();
    board.done = [];
  };
  // A seat that ends its turn twice has left the others behind, and is in the next turn.
  if (seat !== undefined && board.done.includes(seat)) nextTurn();
  if (seat !== undefined) board.done.push(seat);
  const last = seat === undefined || seatsToPlay(game).length === 0;
  play.tell('everyone', {
    headline: seat === undefined ? `Turn ${board.turn} ends` : `${seat} ends turn ${board.turn}`,
    next: last ? `Turn ${board.turn + 1} begins` : undefined,
  });
  if (rules.turns === 'side') rules.endTurn?.(play, seat === undefined ? remaining : [seat]);
  else if (last) rules.endTurn?.(play, table.seats);
  if (last) nextTurn();
}
