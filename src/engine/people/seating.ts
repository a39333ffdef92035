import { refuse } from '../../report/refusal.ts';
import { capitalised, optionName, quoted, slash } from '../../report/text.ts';
import { SEAT_NAME } from '../contract/scenario.ts';
import { UMPIRE } from '../facts.ts';
import { type Game, isEmpty, isHeld, isUmpire, type Seat, seatOf, type UserId } from '../game.ts';
import { SEAT_NAMES } from '../lifecycle/starting.ts';
import { findNamed, sameName } from '../names.ts';
import type { Session } from '../session.ts';
import { hasConsent } from './consent.ts';
import { answerableFor, knowers, seatsInPlay } from './insiders.ts';
import { HOST, playerIn, umpireIn } from './parties.ts';
import * as powers from './powers/index.ts';

export const DM_NOTICE = `Secrets come by DM, and ${slash('/hand')} always shows them. To turn the DMs off: ${slash('/me dms on:false')}.`;

const MOST_HOLDERS = 10;

/** Takes a user out of their seat, or the umpire's role. */
export function standDown(game: Game, user: UserId): void {
  game.umpires = game.umpires.filter((other) => other !== user);
  for (const seat of game.seats) seat.holders = seat.holders.filter((other) => other !== user);
}

/** An empty seat that nothing belongs to, as Red and Blue are in a new game. */
function spareSeat(game: Game, wanted: readonly string[] = []): Seat | undefined {
  const { decks, charts = [], state } = game.board;
  const keepers = [...decks, ...charts].flatMap(({ keepers = [] }) => keepers);
  const owners = [...keepers, ...state.units.map(({ seat }) => seat)];
  const inPlay = seatsInPlay(game);
  return game.seats.find(
    (seat) => !inPlay.includes(seat) && ![...owners, ...wanted].some((name) => sameName(name, seat.name)),
  );
}

function newSeat(game: Game, typed: string | undefined): Seat {
  if (game.seats.length >= SEAT_NAMES.length && !spareSeat(game))
    refuse(`A game has at most ${SEAT_NAMES.length} seats.`);
  const name = capitalised(
    typed ?? SEAT_NAMES.find((free) => !game.seats.some((seat) => sameName(seat.name, free))) ?? '',
  );
  if (!SEAT_NAME.test(name) || sameName(name, UMPIRE) || sameName(name, HOST))
    refuse(
      `${quoted(name)} cannot be a seat’s name. Use up to 20 letters, digits and spaces, other than “umpire” or “host”.`,
    );
  return { name, holders: [], bot: false };
}

/** Where seats are added as people join, the umpire's roster can name them first. */
export function addSeats({ game, rules, scenario }: Session, names: readonly string[]): void {
  if (scenario || rules.sides || names.length < 2) return;
  for (const name of names.filter((each) => !game.seats.some((seat) => sameName(seat.name, each)))) {
    const spare = spareSeat(game, names);
    if (!spare && game.seats.length >= SEAT_NAMES.length) refuse(`A game has at most ${SEAT_NAMES.length} seats.`);
    game.seats.splice(spare ? game.seats.indexOf(spare) : game.seats.length, 1, newSeat(game, name));
  }
}

function refuseFull({ seats, status }: Game, why: string): never {
  const name = seats.find(({ bot }) => bot)?.name;
  const teams = seats
    .filter(isHeld)
    .map((seat) => ({ label: `Team up with ${seat.name}`, command: 'game join', input: { seat: seat.name } }));
  if (name === undefined) refuse(why, teams);
  if (status !== 'setup')
    refuse(`${why} A player can offer you the bot’s with ${slash(`/game handover role:${name} to:`)}.`);
  refuse(`${why} You can take the bot’s.`, [{ label: `Join as ${name}`, command: 'game join', input: { seat: name } }]);
}

function seatToJoin({ game, rules, scenario, user }: Session, typed: string | undefined): Seat {
  const fixed = scenario !== undefined || rules.sides !== undefined;
  if (typed !== undefined)
    return fixed
      ? findNamed(game.seats, typed, 'seat')
      : (game.seats.find(({ name }) => sameName(name, typed)) ?? newSeat(game, typed));
  const own = seatOf(game, user) ?? game.seats.find((seat) => answerableFor(game, seat) === user);
  const empty = game.seats.filter(isEmpty);
  // These seats have secrets, and only their players know whose is which.
  if (!own && empty.length > 1 && (game.imported || (game.begun && seatsInPlay(game).some(isEmpty))))
    refuse(
      'More than one seat is empty. Which is yours?',
      empty.map(({ name }) => ({ label: `Join as ${name}`, command: 'game join', input: { seat: name } })),
    );
  return own ?? empty[0] ?? (fixed ? refuseFull(game, 'Every seat in this game is taken.') : newSeat(game, undefined));
}

const seen = (game: Game, user: UserId): string =>
  knowers(game).some((insider) => insider.user === user) ? ', having seen other secrets' : '';

export function refuseFullTeam(holders: readonly UserId[]): void {
  if (holders.length >= MOST_HOLDERS) refuse(`At most ${MOST_HOLDERS} users can share a seat, or the umpire’s role.`);
}

export function joinTeam(session: Session, seat: Seat, newcomer: UserId): void {
  const { game, user } = session;
  refuseFullTeam(seat.holders);
  session.order = { command: 'team add', input: { user: newcomer, role: seat.name } };
  const team = `${seat.name}’s team, sharing its units, secrets and result`;
  const wish = `${newcomer === user ? 'join' : 'add a player to'} ${team}`;
  const warning = powers.bringsSecrets(session, seat.name, newcomer) ? '. The newcomer has seen other secrets' : '';
  if (!hasConsent(session, powers.joinTeam(session, seat, newcomer), wish + warning, { invitee: newcomer })) return;
  standDown(game, newcomer);
  seat.holders.push(newcomer);
  session.tell('everyone', {
    headline: `${seat.name} is now a team of ${seat.holders.length}`,
    reasons: [`Any of them can act for it. ${slash('/team give')} shares out its units.`, DM_NOTICE],
  });
}

export function join(session: Session, typed?: string): void {
  const { game, user } = session;
  if (isUmpire(game, user))
    refuse(`The umpire holds no seat. To play instead, step down with ${slash('/game leave')}.`);
  const seat = seatToJoin(session, typed);
  if (seat.holders.includes(user)) refuse(`You already play ${seat.name}.`);
  // Consent to taking an empty seat is not consent to sharing it.
  if (isHeld(seat) && !session.granted) {
    joinTeam(session, seat, user);
    return;
  }
  if (isHeld(seat) || (seat.bot && game.status !== 'setup' && answerableFor(game, seat) !== user))
    refuseFull(game, `${seat.name} is taken.${game.seats.some(isEmpty) ? ' Choose another seat.' : ''}`);
  // Pinned, so that what is agreed to is what happens.
  session.order = { ...session.order, input: { seat: seat.name } };
  if (!hasConsent(session, powers.join(session, seat), `take the seat ${seat.name}${seen(game, user)}`)) return;
  standDown(game, user);
  if (!game.seats.includes(seat)) {
    const spare = spareSeat(game);
    game.seats.splice(spare ? game.seats.indexOf(spare) : game.seats.length, 1, seat);
  }
  Object.assign(seat, { holders: [user], bot: false });
  session.tell('everyone', { headline: `${seat.name} has a player`, reasons: [DM_NOTICE] });
}

export function leave(session: Session): void {
  const { game, role } = session;
  if (role === null) refuse('You have no seat in this game.');
  const seat = seatOf(game, session.user);
  const headline = seat ? `${playerIn(seat)} leaves` : `${umpireIn(game, session.user)} steps down`;
  const succeeded = game.umpires[0] === session.user && game.umpires.length > 1;
  standDown(game, session.user);
  session.tell('everyone', {
    headline,
    next: succeeded ? 'The first assistant is now the umpire.' : undefined,
    reasons:
      seat && !isHeld(seat)
        ? [
            'The seat keeps its units and cards.',
            `Its player can come back with ${slash('/game join')}, but meanwhile the others can give the seat, with its secrets, to a substitute.`,
          ]
        : [],
  });
}

export function seatBot(session: Session, typed?: string): void {
  const { game } = session;
  if (!session.scenario) refuse('Bots play only on the bot’s table. To have one, make the game with a scenario.');
  const seat =
    typed === undefined
      ? (game.seats.find(isEmpty) ??
        refuse(`No seat is empty. To hand your own to a bot, name it with ${optionName('seat')}.`))
      : findNamed(game.seats, typed, 'seat');
  if (seat.bot) refuse(`A bot already plays ${seat.name}.`);
  session.order = { ...session.order, input: { seat: seat.name } };
  if (!hasConsent(session, powers.seatBot(session, seat), `have a bot play ${seat.name}`)) return;
  Object.assign(seat, { holders: [], bot: true });
  session.tell('everyone', { headline: `A bot plays ${seat.name}` });
}
