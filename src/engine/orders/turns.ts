import { refuse } from '../../report/refusal.ts';
import type { Choice } from '../../report/report.ts';
import { capitalised, listed } from '../../report/text.ts';
import { turnButton } from '../contract/actions.ts';
import type { SeatId } from '../facts.ts';
import { hasUmpire, isHeld, type Seat } from '../game.ts';
import { hasOwnMap, optionsOf } from '../loaded.ts';
import { sameName } from '../names.ts';
import { closePlots } from '../secrets/plots.ts';
import { sealOrders, umpireEndsTurn } from '../secrets/secret-orders.ts';
import type { Session } from '../session.ts';
import { actingSeat } from '../units.ts';
import { act } from './acting.ts';
import { finishGo, isLed } from './own-table.ts';
import { awaitsPlayers, nextToPlay, seatsToPlay } from './prompts.ts';

/** `/game done`. */
export function endTurn(session: Session, seat?: string): void {
  const done = session.rules.map?.done;
  const { table } = session;
  const forAll = seat === undefined && (table.viewer.umpire || table.viewer.seats.length > 1);
  if (isLed(session)) finishGo(session, forAll ? undefined : actingSeat(table, seat));
  else if (!session.scenario) endOwnTurn(session, seat);
  else if (done) act(session, { ...done, input: { seat } });
  else refuse('In this game the turn ends by itself, once its decisions are made.', [turnButton()]);
}

/** The seat whose turn is to end, or undefined for everybody's. */
function seatEnding(session: Session, typed: string | undefined): SeatId | undefined {
  const { game, table } = session;
  const due = optionsOf(session)['turn-order'] ? nextToPlay(game)?.seat : undefined;
  const { umpire, seats } = table.viewer;
  // Somebody has to be able to move past a seat whose player has left.
  const awaited = due ? [due] : hasOwnMap(session) ? seatsToPlay(game) : [];
  const abandoned = hasUmpire(game) || seats.length === 0 ? [] : awaited.filter((seat) => !isHeld(seat));
  const passed = abandoned.find(({ name }) => typed !== undefined && sameName(typed, name));
  if (passed) return passed.name;
  const pass = ({ name }: Seat): Choice => ({
    label: `End ${name}’s turn`,
    command: 'game done',
    input: { seat: name },
  });
  const named = (umpire || seats.length > 1) && typed === undefined ? undefined : actingSeat(table, typed);
  // On a map that they share, nobody can run on ahead of the others.
  if (!due && named !== undefined && hasOwnMap(session) && !hasUmpire(game) && game.board.done.includes(named)) {
    if (awaited.length === 0) return undefined;
    const others = listed(awaited.map(({ name }) => name));
    refuse(`${named} has ended turn ${game.board.turn} already. It waits for ${others}.`, abandoned.map(pass));
  }
  if (!due) return named;
  if (named !== undefined && named !== due.name)
    refuse(`It is ${due.name}’s turn, not ${named}’s.`, abandoned.map(pass));
  return due.name;
}

/** The clock for rules that have no sequence of play. */
function endOwnTurn(session: Session, typedSeat?: string): void {
  const seat = seatEnding(session, typedSeat);
  session.requirePlaying();
  if (seat !== undefined && umpireEndsTurn(session)) sealOrders(session, seat);
  else passTurn(session, seat);
}

/** A turn that the seats end themselves is over when the last seat that it waited for leaves or concedes. */
export function endDesertedTurn(session: Session): void {
  const { game } = session;
  if (game.status !== 'playing' || game.board.done.length === 0 || seatsToPlay(game).length > 0) return;
  if (session.scenario || isLed(session) || umpireEndsTurn(session) || awaitsPlayers(game)) return;
  session.skipUndo();
  passTurn(session, undefined, true);
}

function passTurn(session: Session, seat: SeatId | undefined, deserted = false): void {
  const { game, rules } = session;
  const remaining = seatsToPlay(game).map(({ name }) => name);
  if (seat === undefined) closePlots(session, deserted);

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
    headline:
      seat === undefined
        ? `${capitalised(rules.turnName)} ${board.turn} ends`
        : `${seat} ends ${rules.turnName} ${board.turn}`,
    next: last ? `${capitalised(rules.turnName)} ${board.turn + 1} begins` : undefined,
  });
  if (!deserted) rules.records.endTurn?.(play, seat === undefined ? remaining : [seat]);
  if (!last) return;
  rules.records.closeTurn?.(play);
  if (seat !== undefined) closePlots(session, !session.viewer.umpire);
  nextTurn();
}
