// On the players' own map, a seat's plotted moves are part of its sealed orders.
import { refuse } from '../../report/refusal.ts';
import { listed, plural, slash } from '../../report/text.ts';
import type { SeatId } from '../facts.ts';
import { type Game, hasUmpire } from '../game.ts';
import { hasOwnMap, isBlind, type Loaded, plotsOf } from '../loaded.ts';
import { isAnswering, secretOrderPrompts, umpireRunsMap, writingSeats } from '../orders/prompts.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';
import { deskOf } from './desk.ts';
import { tellQuietly } from './post.ts';
import { announceRound, closeRound, umpireEndsTurn } from './secret-orders.ts';

/** The one that the umpire is at work on, though players may have begun the next. */
const currentRound = ({ desk, serial }: Game): number => desk?.orders.at(-1)?.round ?? serial.orders;

/** Anything that is plotted now is for the next round. */
export const haveMoved = (game: Game): boolean => game.board.moved === currentRound(game);

/**
 * Whether the open round is one for the umpire that ends with this turn. Off the map it is if some seat has written in
 * it, and the turn has had no other.
 */
function isThisTurns(loaded: Loaded): boolean {
  const { game } = loaded;
  if (isAnswering(game)) return false;
  const round = game.secretOrders;
  const begun = round?.to === 'umpire' && round.given.length > 0 && game.desk?.opened !== game.board.turn;
  return umpireRunsMap(loaded) || (begun && umpireEndsTurn(loaded) && !loaded.rules.sequence);
}

/** The umpire is asked before a seat loses its move by having done nothing. `command` is given again to go on. */
export function refuseUnplotted(session: Session, command: string, input = {}): void {
  const { game } = session;
  const awaited = isThisTurns(session) ? secretOrderPrompts(game) : [];
  const missing = awaited.map(({ seat }) => seat).filter((seat) => plotsOf(session, seat).length === 0);
  if (missing.length > 0)
    refuse(`Nothing has come from ${listed(missing)} for turn ${game.board.turn}.`, [
      { label: `Go on without ${listed(missing)}`, command, input: { ...input, anyway: true } },
      { label: 'Open the inbox', command: 'umpire inbox', input: {} },
    ]);
}

export function closeTurnsRound(session: Session): void {
  const { game } = session;
  const round = game.secretOrders;
  if (round && (hasUmpire(game) ? isThisTurns(session) : round.to === 'umpire')) closeRound(session, round);
}

/** `/map go`. */
export function makePlots(session: Session, anyway = false): void {
  const { game, rules } = session;
  if (!hasOwnMap(session)) refuse(`Moves are plotted only on a map that was made with ${slash('/map new')}.`);
  if (!hasUmpire(game))
    refuse(`With no umpire, plotted moves are made when every seat has ended its turn with ${slash('/game done')}.`);
  powers.umpire(session, 'have the plotted moves made');
  session.requirePlaying();
  if (!anyway) refuseUnplotted(session, 'map go');
  if (!anyway && haveMoved(game))
    refuse(`The moves of turn ${game.board.turn} have been made. Whatever has been plotted since is for the next.`, [
      { label: 'Begin the next turn', command: 'umpire next', input: { turn: game.board.turn } },
      { label: 'Move again in this turn', command: 'map go', input: { anyway: true } },
    ]);
  closeTurnsRound(session);
  rules.ownMap?.plots.make(session.play(), 'tell the table');
  session.edit().moved = currentRound(game);
  const next = `Deal any damage and write your reports. Then ${slash('/umpire next')} begins the next turn.`;
  tellQuietly(session, [], { headline: 'Every plot is carried out', next }, { routine: true });
}

/** As a turn ends, its plots are made. But they are the umpire's to check, so if the players end it they wait. */
export function closePlots(session: Session, byPlayers: boolean): void {
  const { game, rules } = session;
  if (!hasOwnMap(session)) return;
  const waiting = haveMoved(game) ? 0 : game.seats.flatMap(({ name }) => plotsOf(session, name)).length;
  if (!byPlayers || !hasUmpire(game)) {
    closeTurnsRound(session);
    if (waiting > 0) rules.ownMap?.plots.make(session.play());
  } else if (waiting > 0) {
    const choices = [{ label: 'Make them', command: 'map go', input: {} }];
    const next = `${slash('/map go')} makes them.`;
    tellQuietly(session, [], { headline: `${plural(waiting, 'plotted move')} still to be made`, next, choices });
  }
  session.edit().moved = undefined;
}

/** What the umpire has been told is in must not change unnoticed. */
function tellLateChange(session: Session, before: Game, seat: SeatId): void {
  const { game, rules, scenario } = session;
  const plots = plotsOf(session, seat);
  if (plots.join() === plotsOf({ game: before, rules, scenario }, seat).join()) return;
  if (!haveMoved(game))
    tellQuietly(session, [], { headline: `${seat} has changed its plots since the orders came in`, reasons: plots });
  else if (plots.length > 0)
    session.replies.push({
      headline: `The moves of turn ${game.board.turn} have been made, so this is for the next`,
      tone: 'secret',
    });
}

/** A seat that has come into play since the orders came in is waited for too, until the moves are made. */
function awaitLatecomers(game: Game): void {
  const desk = deskOf(game);
  const round = currentRound(game);
  const given = desk.orders.filter((order) => order.round === round).map(({ seat, text }) => ({ seat, text }));
  const allIn = writingSeats(game).every(({ name }) => given.some(({ seat }) => seat === name));
  if (allIn || game.secretOrders || haveMoved(game)) return;
  game.secretOrders = { round, to: 'umpire', given };
  desk.orders = [];
}

/** After every order. A blind game always waits on somebody: the seats to plot, or else the umpire. */
export function followPlots(session: Session, before: Game): void {
  const { game, viewer } = session;
  if (game.status !== 'playing' || !umpireRunsMap(session)) return;
  if (isAnswering(game)) awaitLatecomers(game);
  if (!isAnswering(game)) {
    if (!game.secretOrders && isBlind(session) && writingSeats(game).length > 0) announceRound(session);
  } else if (game.board !== before.board && game.board.turn === before.board.turn)
    for (const seat of session.facts.some(({ audience }) => audience === 'everyone') ? [] : viewer.seats)
      tellLateChange(session, before, seat);
}
