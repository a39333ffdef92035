import { refuse } from '../report/refusal.ts';
import { capitalised, code, quoted } from '../report/text.ts';
import { hasConsent } from './consent.ts';
import { UMPIRE } from './facts.ts';
import { type Game, type Seat, seatOf } from './game.ts';
import { answerableFor, knowsOtherSecrets, lastSeatOf } from './insiders.ts';
import { requireParticipant, runsGame, SEAT_NAMES } from './lifecycle.ts';
import { findNamed, sameName } from './names.ts';
import { SEAT_NAME } from './scenario.ts';
import type { Session } from './session.ts';

export const DM_NOTICE = `Hidden cards come by DM, and ${code('/hand')} always shows them. To turn the DMs off: ${code('/me dms on:false')}.`;

const isEmpty = ({ holder, bot }: Seat): boolean => holder === null && !bot;

function newSeat(game: Game, typed: string | undefined): Seat {
  if (game.seats.length >= SEAT_NAMES.length) refuse(`A game has at most ${SEAT_NAMES.length} seats.`);
  const name = capitalised(
    typed ?? SEAT_NAMES.find((free) => !game.seats.some((seat) => sameName(seat.name, free))) ?? '',
  );
  if (!SEAT_NAME.test(name) || sameName(name, UMPIRE))
    refuse(`${quoted(name)} cannot be a seat’s name. Use up to 20 letters, digits and spaces, other than “umpire”.`);
  return { name, holder: null, bot: false };
}

function seatToJoin({ game, rules, scenario, user }: Session, typed: string | undefined): Seat {
  const fixed = scenario !== undefined || rules.sides !== undefined;
  if (typed !== undefined)
    return fixed
      ? findNamed(game.seats, typed, 'seat')
      : (game.seats.find(({ name }) => sameName(name, typed)) ?? newSeat(game, typed));
  const empty = game.seats.filter(isEmpty);
  const former = game.seats.find((seat) => seat.holder === null && seat.name === lastSeatOf(game, user));
  const seat = seatOf(game, user) ?? former ?? empty[0];
  return seat ?? (fixed ? refuse('Every seat in this game is taken.') : newSeat(game, undefined));
}

export function join(session: Session, typed?: string): void {
  const { game, user } = session;
  if (game.umpire === user) refuse('The umpire holds no seat. To play instead, step down with /game leave.');
  const seat = seatToJoin(session, typed);
  if (seat.holder === user) refuse(`You already play ${seat.name}.`);
  if (seat.holder !== null || (seat.bot && game.status !== 'setup' && answerableFor(game, seat) !== user))
    refuse(`${seat.name} is taken. Choose another seat.`);
  if (knowsOtherSecrets(game, user, seat.name)) {
    // Pinned, so that what is agreed to is what happens.
    session.order = { ...session.order, input: { seat: seat.name } };
    if (!hasConsent(session, `take the seat ${seat.name}, having seen other secrets`)) return;
  }
  const former = seatOf(game, user);
  if (former) former.holder = null;
  if (!game.seats.includes(seat)) game.seats.push(seat);
  Object.assign(seat, { holder: user, bot: false });
  session.tell('everyone', {
    headline: `${seat.name} has a player`,
    reasons: [DM_NOTICE],
  });
}

export function leave(session: Session): void {
  const { game, role } = session;
  if (role === null) refuse('You have no seat in this game.');
  const seat = seatOf(game, session.user);
  if (seat) seat.holder = null;
  else game.umpire = null;
  session.tell('everyone', {
    headline: seat ? `${seat.name}’s player leaves` : 'The umpire steps down',
    reasons: seat ? ['The seat keeps its units and cards for whoever joins next.'] : [],
  });
}

export function seatBot(session: Session, typed?: string): void {
  const { game } = session;
  if (!runsGame(session)) requireParticipant(session, 'seat a bot');
  if (!session.scenario) refuse('Bots play only on the bot’s table. To have one, make the game with a scenario.');
  const seat =
    typed === undefined
      ? (game.seats.find(isEmpty) ?? refuse('No seat is empty. To hand your own to a bot, name it with seat:.'))
      : findNamed(game.seats, typed, 'seat');
  if (seat.bot) refuse(`A bot already plays ${seat.name}.`);
  if (seat.holder !== null && seat.holder !== session.user && !runsGame(session))
    refuse(`${seat.name} has a player, who can hand it to a bot.`);
  Object.assign(seat, { holder: null, bot: true });
  session.tell('everyone', { headline: `A bot plays ${seat.name}` });
}
