import { refuse } from '../../report/refusal.ts';
import { optionName, plural } from '../../report/text.ts';
import { roleName, type SeatId, UMPIRE } from '../facts.ts';
import { type Game, hasUmpire } from '../game.ts';
import { findBy, findNamed } from '../names.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';
import { actingSeat } from '../units.ts';
import { dated } from './clock.ts';
import { type Dispatch, deskOf } from './desk.ts';
import { deliver, tellQuietly } from './post.ts';

const MOST_IN_A_TURN = 50;

export const FATES = ['deliver', 'delay', 'lose', 'intercept'] as const;

export const addressesIn = (game: Game): string[] => [
  ...game.seats.map(({ name }) => name),
  ...(hasUmpire(game) ? [UMPIRE] : []),
];

/** The limit is on those written, since one on those that wait would tell the writer which had arrived. */
function countWriting(game: Game, from: SeatId): void {
  const { turn } = game.board;
  const desk = deskOf(game);
  const seats = desk.writers.turn === turn ? desk.writers.seats : [];
  if (seats.filter((seat) => seat === from).length >= MOST_IN_A_TURN)
    refuse(`A seat can write at most ${MOST_IN_A_TURN} dispatches in a turn.`);
  desk.writers = { turn, seats: [...seats, from] };
}

/** Its writer is told the same, whatever becomes of it. */
export function writeDispatch(session: Session, typedTo: string, text: string, typedFrom?: string): void {
  const { game } = session;
  const from = actingSeat(session.table, typedFrom);
  const to = findBy(addressesIn(game), typedTo, 'seat', String);
  if (to === from) refuse(`${from} cannot write to itself. Name another seat in ${optionName('to')}.`);
  const desk = deskOf(game);
  const { turn } = game.board;
  const dispatch: Dispatch = { id: ++desk.serial, from, to: to === UMPIRE ? null : to, text, sent: turn };
  const headline = dated(game, `${from} writes to ${roleName(to)}`);
  const next = hasUmpire(game) && to !== UMPIRE ? 'You will not be told whether it arrives.' : undefined;
  tellQuietly(session, [from], { headline, reasons: [text], next }, { routine: true, kept: true });
  if (hasUmpire(game)) countWriting(game, from);

  const delay = !hasUmpire(game) ? 0 : to === UMPIRE ? undefined : desk.delay;
  if (delay === 0) deliver(session, dispatch, to);
  else desk.dispatches.push(delay === undefined ? dispatch : { ...dispatch, due: turn + delay });
  if (delay === undefined)
    tellQuietly(session, [], { headline: `For your inbox: ${from} to ${roleName(to)}`, reasons: [text] });
}

interface Decision {
  id: number;
  fate: (typeof FATES)[number];
  turns?: number;
  /** Who catches the messenger. */
  seat?: string;
}

export function decideDispatch(session: Session, { id, fate, turns = 1, seat }: Decision): void {
  const { game } = session;
  powers.umpire(session, 'decide what becomes of a dispatch');
  const desk = deskOf(game);
  const dispatch = desk.dispatches.find((each) => each.id === id) ?? refuse('That dispatch has been dealt with.');
  const { from, to } = dispatch;
  const note = (what: string): void =>
    tellQuietly(
      session,
      [],
      { headline: `${from}’s dispatch to ${roleName(to ?? UMPIRE)} ${what}` },
      { routine: true },
    );
  if (fate === 'delay' && to !== null) {
    dispatch.due = game.board.turn + turns;
    note(`arrives as turn ${dispatch.due} begins`);
    return;
  }
  desk.dispatches = desk.dispatches.filter((other) => other !== dispatch);
  if (fate === 'lose' || to === null) note(to === null ? 'is put aside' : 'is lost');
  else if (fate === 'deliver') deliver(session, dispatch, to);
  else {
    const { name } = findNamed(game.seats, seat ?? refuse(`Say who catches it, in ${optionName('seat')}.`), 'seat');
    if (name === from || name === to) refuse(`${name} cannot intercept its own dispatch. Choose another seat.`);
    deliver(session, dispatch, name);
  }
}

export function delayText(delay: number | undefined): string {
  if (delay === undefined) return 'Each dispatch waits for you to decide';
  return delay === 0 ? 'Dispatches arrive at once' : `Dispatches take ${plural(delay, 'turn')}`;
}

export function setUsualDelay(session: Session, turns: number | undefined): void {
  powers.umpire(session, 'set how long dispatches take');
  deskOf(session.game).delay = turns;
  const reasons = ['Those that are already written stay as they are. The players are not told.'];
  tellQuietly(session, [], { headline: delayText(turns), reasons }, { routine: true });
}
