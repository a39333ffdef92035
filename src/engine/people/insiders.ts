import { type Fact, isAnnouncedSecret, type SeatId, UMPIRE } from '../facts.ts';
import { type Game, hasUmpire, holdersOf, isEmpty, isTypist, type Seat, type UserId } from '../game.ts';

/** The list is kept in the order in which roles were last held. */
export function noteInsider(game: Game, user: UserId, role: SeatId): void {
  const known = game.insiders.find((insider) => insider.user === user && insider.role === role) ?? { user, role };
  if (game.status !== 'setup' && role !== UMPIRE && holdersOf(game, role).length > 1) known.teamed = true;
  game.insiders = [...game.insiders.filter((other) => other !== known), known];
}

const keeperLists = ({ board: { decks, charts = [] } }: Game): SeatId[][] =>
  [...decks, ...charts].flatMap(({ keepers }) => (keepers ? [keepers] : []));

/** Whether there is anything that a new umpire would learn. A secret deck or chart can be laid out before the start. */
export const holdsSecrets = (game: Game): boolean => game.begun || keeperLists(game).length > 0;

/** Before the start, those who have been told something that the table knows nothing of. */
function noteReaders(game: Game, facts: readonly Fact[]): void {
  const told = facts.flatMap(({ audience }) => (audience === 'everyone' ? [] : [UMPIRE, ...audience]));
  if (told.length > 0) game.briefed = [...new Set([...(game.briefed ?? []), ...told])];
  const typist = game.host !== null && isTypist(game, game.host) ? [game.host] : [];
  for (const role of game.briefed ?? [])
    for (const user of [...holdersOf(game, role), ...(role === UMPIRE ? typist : [])])
      game.readers = [...(game.readers ?? []).filter((old) => old.user !== user || old.role !== role), { user, role }];
}

/** The list is kept in the order in which seats were last held. */
function noteSitters(game: Game): void {
  for (const { name: role, holders } of game.seats)
    for (const user of holders)
      game.sitters = [...(game.sitters ?? []).filter((old) => old.user !== user || old.role !== role), { user, role }];
}

/** Before the start: whether the user last sat elsewhere under an umpire, or the seat had somebody else. */
export function changesSeats({ sitters = [], status }: Game, user: UserId, seat: SeatId): boolean {
  if (status !== 'setup') return false;
  const last = sitters.findLast((sitter) => sitter.user === user);
  return last ? last.role !== seat : sitters.some(({ role }) => role === seat);
}

/** All who know secrets, whether or not the table can tell. */
export const knowers = ({ readers = [], insiders }: Game): Game['insiders'] => [...readers, ...insiders];

/** Records who holds each role, from when it has anything to know. The one typist knows as much as an umpire. */
export function noteInsiders(game: Game, facts: readonly Fact[]): void {
  for (const holder of game.seats.flatMap(({ holders }) => holders))
    if (!game.players.includes(holder)) game.players.push(holder);
  game.begun ||= game.status !== 'setup' || facts.some(isAnnouncedSecret);
  if (!game.begun) noteReaders(game, facts);
  if (!game.begun && hasUmpire(game)) noteSitters(game);
  if (!holdsSecrets(game)) return;
  if (game.host !== null && isTypist(game, game.host)) noteInsider(game, game.host, UMPIRE);
  for (const umpire of game.umpires) noteInsider(game, umpire, UMPIRE);
  for (const { name, holders } of game.seats)
    if (game.begun || keeperLists(game).flat().includes(name))
      for (const holder of holders) noteInsider(game, holder, name);
}

/**
 * Whether the role would add its secrets to another role's that the user has seen. A briefing counts once they are
 * `willing` to take the role, or anybody could find out who has had one by offering them a seat.
 */
export function knowsOtherSecrets(game: Game, user: UserId, role: SeatId, willing: boolean): boolean {
  const known = willing ? knowers(game) : game.insiders;
  const returning = known.findLast((insider) => insider.user === user)?.role === role && role !== UMPIRE;
  const typesForIt = isTypist(game, user) && !game.seats.some(({ name, bot }) => bot && name === role);
  if (returning || typesForIt) return false;
  return known.some((insider) => (insider.user ?? user) === user && insider.role !== role);
}

export const hasBeenPlayed = ({ insiders }: Game, { name }: Seat): boolean =>
  insiders.some(({ role }) => role === name);

/** The seats with a player or a bot, and the empty ones that have had a player, or hold units or cards. */
export function seatsInPlay(game: Game): Seat[] {
  const { state, decks } = game.board;
  const units = state.units.filter(({ hidden }) => !hidden);
  const owners = new Set([...units, ...decks.flatMap(({ dealt }) => dealt)].map(({ seat }) => seat));
  const written = game.secretOrders?.given.map(({ seat }) => seat) ?? [];
  return game.seats.filter(
    (seat) => !isEmpty(seat) || hasBeenPlayed(game, seat) || owners.has(seat.name) || written.includes(seat.name),
  );
}

export const lastSeatOf = ({ insiders }: Game, user: UserId): SeatId | undefined =>
  insiders.findLast((insider) => insider.user === user && insider.role !== UMPIRE)?.role;

/** A seat's team, with those who have left it for no other seat. They share its result. */
export const teamOf = (game: Game, { name, holders }: Seat): UserId[] => [
  ...new Set([
    ...holders,
    ...game.insiders.flatMap(({ user, role, teamed }) =>
      teamed && role === name && user !== null && lastSeatOf(game, user) === name ? user : [],
    ),
  ]),
];

/** Whose result the seat's is: its holder's, or else its last player's, so that nobody escapes a loss by leaving. */
export function answerableFor(game: Game, { name, holders }: Seat): UserId | null {
  const holder = holders[0] ?? null;
  const user = holder ?? game.insiders.findLast(({ role }) => role === name)?.user ?? null;
  return holder !== null || (user !== null && lastSeatOf(game, user) === name) ? user : null;
}
