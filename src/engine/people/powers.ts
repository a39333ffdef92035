// Who may do what. Each power refuses, or returns the consent that it needs, which is none for a plain yes.
// docs/help/umpiring.md shows the same rules as a table.
import { refuse } from '../../report/refusal.ts';
import { slash } from '../../report/text.ts';
import type { Deck } from '../cards/decks.ts';
import type { Unit } from '../contract/table.ts';
import { type SeatId, speaksFor, UMPIRE, type Viewer } from '../facts.ts';
import {
  type Game,
  hasUmpire,
  isHeld,
  isUmpire,
  type Need,
  type Party,
  type Request,
  type Seat,
  type SecretOrders,
  seatOf,
  type UserId,
  viewerOf,
} from '../game.ts';
import { answerableFor, changesSeats, hasBeenPlayed, holdsSecrets, knowers, knowsOtherSecrets } from './insiders.ts';
import {
  anyOf,
  chiefUmpire,
  eachOf,
  fellows,
  HOST,
  oneByOne,
  partyOf,
  seated,
  stakeholders,
  stakeIn,
  teammates,
  usersOf,
  without,
} from './parties.ts';

/** Somebody who wants to do something in a game. A session is one. */
export interface Asker {
  readonly game: Game;
  readonly user: UserId;
  /** They may manage the server. */
  readonly manager: boolean;
  /** Their earlier request for the same, to which all whom it asked have agreed. */
  readonly granted?: Request | undefined;
}

const YES: Need[] = [];

/** With these a host could roll, read or time out for another player. */
const OPTIONS_OF_TRUST = ['real-dice', 'one-typist', 'deadline', 'pace'];

/** The umpire; or the game's maker or a server manager, if they have never held a seat in it. */
export function isNeutral({ game, user, manager }: Asker): boolean {
  if (isUmpire(game, user)) return true;
  return !game.players.includes(user) && (user === game.maker || (manager && !game.players.includes(null)));
}

/** Nobody else can gain or lose by what this user does. */
export function isAlone(game: Game, user: UserId): boolean {
  return !hasUmpire(game) && game.campaign === null && fellows(game, user).length === 0;
}

const actsFor = ({ game, user }: Asker, seat: SeatId): boolean => speaksFor(viewerOf(game, user), seat);

const orNeutral = (asker: Asker, need: Need): Need[] => (isNeutral(asker) ? YES : [{ ...need, neutral: true }]);

const onlyTeamKnows = (game: Game, user: UserId): boolean =>
  knowers(game).every((insider) => [user, ...usersOf(teammates(game, user))].some((one) => one === insider.user));

/** The others' consent. Where there are none, whoever gains still cannot decide against a bot or a past player. */
function othersAgree({ game }: Asker, others: Party[], gainer: UserId): Need[] {
  if (others.length > 0) return eachOf(others);
  const opposed = game.seats.some(({ bot }) => bot) || !onlyTeamKnows(game, gainer);
  return opposed ? [anyOf(without(partyOf(game, UMPIRE), gainer))] : YES;
}

/** For what shows one user the others' secrets, or carries their own team's elsewhere. */
const everybodyAgrees = (asker: Asker, gainer = asker.user): Need[] => [
  ...othersAgree(asker, oneByOne(without(stakeholders(asker.game), gainer)), gainer),
  ...eachOf(teammates(asker.game, gainer)),
];

/** For what changes the game for everybody alike. */
function tableAgrees(asker: Asker): Need[] {
  const { game, user } = asker;
  if (isUmpire(game, user) || isAlone(game, user)) return YES;
  const others = fellows(game, user);
  return others.length > 0 ? [anyOf(others, partyOf(game, UMPIRE))] : othersAgree(asker, others, user);
}

// Taking part

export function takePart({ game, user }: Asker, doing: string): void {
  if (!usersOf([...seated(game), ...partyOf(game, UMPIRE), ...partyOf(game, HOST)]).includes(user))
    refuse(`Only the host, the umpire or a player can ${doing}.`, [{ label: 'Join', command: 'game join', input: {} }]);
}

/** Server managers and the game's maker have a say in how it is run, even from outside it. */
export function run(asker: Asker, doing: string): void {
  if (!asker.manager && !isNeutral(asker)) takePart(asker, doing);
}

export function umpire({ game, user }: Asker, doing: string): void {
  if (!isUmpire(game, user)) refuse(`Only the umpire can ${doing}.`);
}

// Seats and roles

function admitted({ game }: Asker, newcomer: UserId): Need[] {
  if ((game.status === 'setup' && !game.imported) || usersOf(seated(game)).includes(newcomer)) return YES;
  const doorkeepers = anyOf(game.host === game.umpires[0] ? [] : partyOf(game, HOST), partyOf(game, UMPIRE));
  const hostHasLeft = game.host !== null && game.players.includes(game.host) && !seatOf(game, game.host);
  const players = hostHasLeft || doorkeepers.groups.length === 0 ? seated(game) : [];
  return [{ ...anyOf(...doorkeepers.groups, players), neutral: true }];
}

/** A seat that nobody has played may hold a briefing. The umpire is asked either way, so the asking tells nothing. */
function firstPlayer(asker: Asker, seat: Seat, newcomer: UserId): Need[] {
  const { game } = asker;
  const umpires = changesSeats(game, newcomer, seat.name) ? without(partyOf(game, UMPIRE), newcomer) : [];
  return [...eachOf(umpires).map((need) => ({ ...need, neutral: true })), ...sharesResult(asker, newcomer)];
}

/** An empty seat that has had a player holds that player's secrets, and a bot's holds a side's. */
function inherited(asker: Asker, seat: Seat, heir: UserId | null): Need[] {
  const { game } = asker;
  if (!hasBeenPlayed(game, seat) && !(seat.bot && game.status !== 'setup'))
    return heir === null ? YES : firstPlayer(asker, seat, heir);
  const others = heir === null ? seated(game) : without(seated(game), heir);
  return [{ ...anyOf(stakeIn(game, seat.name), others), neutral: true }];
}

/** In a campaign against bots alone, a friend who became the umpire or an opponent could agree to undo a loss. */
function botsProtected({ game }: Asker): Need[] {
  const alone = game.campaign && game.status !== 'setup' && !hasUmpire(game) && stakeholders(game).length < 2;
  return alone && game.seats.some(({ bot }) => bot) ? [{ ...anyOf(), neutral: true }] : YES;
}

export const bringsSecrets = ({ game, user, granted }: Asker, role: SeatId, taker: UserId): boolean =>
  knowsOtherSecrets(game, taker, role, taker === user || granted?.agreed.includes(taker) === true);

const secretsKept = (asker: Asker, role: SeatId, taker: UserId): Need[] =>
  bringsSecrets(asker, role, taker) ? everybodyAgrees(asker, taker) : YES;

/** Their consent, somebody neutral, or their silence. */
const ousted = (parties: Party[]): Need[] =>
  eachOf(parties).map((need) => ({ ...need, neutral: true, silence: usersOf(parties) }));

const unseated = ({ game }: Asker, role: SeatId): Need[] => ousted(oneByOne(partyOf(game, role)));

const isAssistant = (game: Game, user: UserId): boolean => game.umpires.indexOf(user) > 0;

/** An assistant is not neutral about who umpires. */
function umpireOusted(asker: Asker, parties: Party[], gainer?: UserId): Need[] {
  const needs = ousted(parties).map((need) => ({ ...need, interested: asker.game.umpires.slice(1) }));
  return isAssistant(asker.game, asker.user) ? needs : unlessNeutral(asker, needs, gainer);
}

/** Somebody neutral decides alone, unless it is they who gain. */
const unlessNeutral = (asker: Asker, needs: Need[], gainer?: UserId): Need[] =>
  isNeutral(asker) && gainer !== asker.user ? YES : needs;

export function join(asker: Asker, seat: Seat): Need[] {
  const { game, user } = asker;
  if (answerableFor(game, seat) === user) return YES;
  return [...admitted(asker, user), ...inherited(asker, seat, user), ...secretsKept(asker, seat.name, user)];
}

/** Once a campaign's game has begun, nobody is let in on a likely win without the other players' say. */
function sharesResult(asker: Asker, gainer?: UserId): Need[] {
  const { game } = asker;
  const players = eachOf(game.campaign && game.status !== 'setup' ? stakeholders(game) : []);
  return unlessNeutral(
    asker,
    players.map((need) => ({ ...need, neutral: true })),
    gainer,
  );
}

/** Joining a seat that is held, or bringing somebody into it. Silence gives no teammate. */
export function joinTeam(asker: Asker, seat: Seat, newcomer: UserId): Need[] {
  const { game, user } = asker;
  if (newcomer !== user) takePart(asker, 'add a teammate');
  const welcome = anyOf(oneByOne(partyOf(game, seat.name)), without(partyOf(game, UMPIRE), newcomer));
  return [welcome, ...sharesResult(asker, newcomer), ...secretsKept(asker, seat.name, newcomer)];
}

export function addAssistant(asker: Asker, to: UserId): Need[] {
  takePart(asker, 'appoint an assistant');
  return [...eachOf(chiefUmpire(asker.game)), ...trusted(asker, to)];
}

/** Taking one user out of a team, or from among the assistants. */
export function dismiss(asker: Asker, leaver: Party): Need[] {
  run(asker, 'remove a teammate');
  const assists = leaver.users.some((user) => isUmpire(asker.game, user));
  return assists ? umpireOusted(asker, [leaver]) : unlessNeutral(asker, ousted([leaver]));
}

/** In a campaign a new unit becomes its commander's veteran, so its present `owners` are asked. */
export function giveUnits({ game, user }: Asker, seat: Seat, owners: readonly UserId[]): Need[] {
  if (!game.campaign || isUmpire(game, user)) return YES;
  return eachOf(oneByOne(partyOf(game, seat.name)).filter(({ users }) => users.some((one) => owners.includes(one))));
}

export function ally(asker: Asker, seats: readonly Seat[]): Need[] {
  takePart(asker, 'make an alliance');
  for (const { name, bot } of seats)
    if (!actsFor(asker, name) && (bot || stakeIn(asker.game, name).length === 0))
      refuse(`${name} has no player to agree to an alliance.`);
  return [
    ...seatsAgree(
      asker,
      seats.map(({ name }) => name),
    ),
    ...sharesResult(asker),
  ];
}

/** Once play has begun, nobody drops an ally on the eve of a win. */
export function leaveAlliance(asker: Asker, allies: readonly SeatId[]): Need[] {
  const needs = asker.game.status === 'setup' ? YES : seatsAgree(asker, allies);
  return needs.map((need) => ({ ...need, neutral: true }));
}

export function seatBot(asker: Asker, seat: Seat): Need[] {
  run(asker, 'seat a bot');
  return unlessNeutral(asker, !isHeld(seat) ? inherited(asker, seat, null) : unseated(asker, seat.name));
}

export function emptyRole(asker: Asker, role: SeatId): Need[] {
  run(asker, 'empty a seat');
  if (role === UMPIRE) return umpireOusted(asker, chiefUmpire(asker.game));
  return unlessNeutral(asker, unseated(asker, role));
}

export function giveSeat(asker: Asker, seat: Seat, to: UserId): Need[] {
  const { game, user } = asker;
  run(asker, 'hand over a seat');
  const silence = usersOf(partyOf(game, seat.name));
  const vacated = !isHeld(seat) ? inherited(asker, seat, to) : unseated(asker, seat.name);
  // A host who has vanished from a seat cannot admit their own substitute.
  const entry = silence.includes(user) ? YES : admitted(asker, to).map((need) => ({ ...need, silence }));
  const opposed = seat.bot && answerableFor(game, seat) === null ? botsProtected(asker) : YES;
  return [...unlessNeutral(asker, [...vacated, ...entry, ...opposed], to), ...secretsKept(asker, seat.name, to)];
}

export function giveHostsRole(asker: Asker, to: UserId): Need[] {
  const { game } = asker;
  run(asker, 'hand over the host’s role');
  const vacated = game.host === null ? [{ ...anyOf(seated(game)), neutral: true }] : unseated(asker, HOST);
  return [...unlessNeutral(asker, vacated), ...(game.options['one-typist'] ? trusted(asker, to) : YES)];
}

/** The players' consent to a user who will see all that they hold, now or later. */
const trusted = (asker: Asker, user: UserId): Need[] =>
  holdsSecrets(asker.game) ? everybodyAgrees(asker, user) : eachOf(without(oneByOne(seated(asker.game)), user));

export function giveUmpiresRole(asker: Asker, to: UserId): Need[] {
  const { game, user } = asker;
  run(asker, 'hand over the umpire’s role');
  if (isAssistant(game, to)) return umpireOusted(asker, chiefUmpire(game));
  if (user === game.umpires[0]) return secretsKept(asker, UMPIRE, to);
  const appoints = isNeutral(asker) && !holdsSecrets(game) && !game.briefed;
  return [
    ...umpireOusted(asker, chiefUmpire(game), to),
    ...unlessNeutral(asker, botsProtected(asker)),
    ...(appoints ? YES : trusted(asker, to)),
  ];
}

// The rules and the record

/** `option` is left out for a deck or chart that is put in place of another. */
export function changeRules(asker: Asker, option?: string): Need[] {
  const { game, user } = asker;
  takePart(asker, 'change how the game is played');
  if (option === 'one-typist' && (holdsSecrets(game) || !isUmpire(game, user)))
    return [...tableAgrees(asker), ...trusted(asker, game.host ?? user)];
  if (game.status !== 'setup' || user !== game.host || isUmpire(game, user)) return tableAgrees(asker);
  return game.campaign || OPTIONS_OF_TRUST.includes(option ?? '') ? unlessNeutral(asker, eachOf(seated(game))) : YES;
}

export function enterCampaign(asker: Asker): Need[] {
  const { game, user } = asker;
  if (user !== game.host && !isNeutral(asker)) refuse('Only the host or the umpire can put a game in a campaign.');
  return unlessNeutral(asker, eachOf(oneByOne(seated(game))));
}

/** `role` is the asker's. Pausing again and again would stall the game for ever. */
export function pause(asker: Asker, role: SeatId): Need[] {
  run(asker, 'pause the game');
  return asker.game.overruled?.includes(role) ? unlessNeutral(asker, tableAgrees(asker)) : YES;
}

export function undo(asker: Asker, ownAndUnseen: boolean): Need[] {
  const { umpire, seats } = viewerOf(asker.game, asker.user);
  if (!umpire && seats.length === 0) refuse('Only a player or the umpire can undo.');
  return ownAndUnseen ? YES : tableAgrees(asker);
}

/** With no umpire, players on their own table put their own records right, as they would on paper. */
export function correct(asker: Asker, unit: Unit | undefined, secret = false): Need[] {
  const { game, user } = asker;
  if (isUmpire(game, user)) return YES;
  if (hasUmpire(game)) refuse('Only the umpire corrects the record in this game.');
  if (game.scenario !== null)
    refuse(`On the bot’s table only an umpire corrects the record. Use ${slash('/game undo')} to take back a mistake.`);
  if (unit && !actsFor(asker, unit.seat)) refuse(`${unit.name} belongs to ${unit.seat}, who can correct it.`);
  if (viewerOf(game, user).seats.length === 0) refuse('Only a player can correct this game.');
  return unit && !secret && !game.campaign ? YES : allSeatsAgree(asker);
}

/** A new grid or sighting range could show a player what is hidden from them. */
export function changeMap(asker: Asker): Need[] {
  if (!hasUmpire(asker.game)) return allSeatsAgree(asker);
  umpire(asker, 'change the map');
  return YES;
}

/** Going on without a step of the sequence of play. `losers` are the seats that would lose by it. */
export function waveThrough(asker: Asker, losers: readonly SeatId[]): Need[] {
  const { game, user } = asker;
  takePart(asker, 'wave a step through');
  if (isUmpire(game, user) || isAlone(game, user)) return YES;
  const present = [...new Set(losers)].filter((seat) => !actsFor(asker, seat)).flatMap((seat) => partyOf(game, seat));
  return present.length > 0 ? [anyOf(present, partyOf(game, UMPIRE))] : YES;
}

/** A result that is typed in against another seat's unit, with no die to back it. */
export function enterResult(game: Game, viewer: Viewer, seat: SeatId): Need[] {
  if (speaksFor(viewer, seat) || game.seats.some(({ name, bot }) => bot && name === seat)) return YES;
  const need = anyOf(stakeIn(game, seat), partyOf(game, UMPIRE));
  return need.groups.length > 0 ? [need] : YES;
}

// Cards, sealed orders and rooms

const seatsAgree = (asker: Asker, seats: readonly SeatId[]): Need[] =>
  eachOf(seats.filter((seat) => !actsFor(asker, seat)).flatMap((seat) => stakeIn(asker.game, seat)));

const allSeatsAgree = (asker: Asker): Need[] =>
  seatsAgree(
    asker,
    asker.game.seats.map(({ name }) => name),
  );

/** A secret deck is its owner's or the umpire's to open. One with neither is everybody's. */
function ownerAgrees(asker: Asker, { keepers }: Deck): Need[] {
  const { game, user } = asker;
  if (!keepers || isUmpire(game, user) || keepers.some((seat) => actsFor(asker, seat))) return YES;
  const owner = anyOf(...keepers.map((seat) => stakeIn(game, seat)), partyOf(game, UMPIRE));
  return owner.groups.length > 0 ? [owner] : eachOf(stakeholders(game));
}

/** Dealing or shuffling. `touched` are the seats that lose cards by it, or whose units a card would harm. */
export function deal(asker: Asker, deck: Deck, doing: string, touched: readonly SeatId[] = []): Need[] {
  const { game, user } = asker;
  if (isUmpire(game, user)) return YES;
  if (hasUmpire(game)) refuse(`Only the umpire can ${doing} in this game.`);
  if (deck.role && game.scenario !== null) refuse(`On the bot’s table the bot deals ${deck.name} itself.`);
  takePart(asker, doing);
  return [...ownerAgrees(asker, deck), ...seatsAgree(asker, touched)];
}

/** Whoever takes cards out of a deck that the rules use can read it, or stack it. */
export function dealToHand(asker: Asker, deck: Deck, doing: string): Need[] {
  return deal(asker, deck, doing, deck.role ? asker.game.seats.map(({ name }) => name) : []);
}

export const draw = (asker: Asker, deck: Deck): Need[] =>
  deck.role ? dealToHand(asker, deck, `draw from ${deck.name}`) : ownerAgrees(asker, deck);

/** Removing a deck, or replacing it with a corrected one. The cards in hands go too, which takes their holders. */
export function withdrawDeck(asker: Asker, deck: Deck): Need[] {
  const { game, user } = asker;
  if (isUmpire(game, user)) return YES;
  takePart(asker, 'remove or replace a deck');
  const owner = deck.owner ?? deck.keepers?.[0];
  const holders = [...new Set(deck.dealt.flatMap(({ seat }) => (seat === null || actsFor(asker, seat) ? [] : seat)))];
  if (owner !== undefined && actsFor(asker, owner)) return seatsAgree(asker, holders);
  if (user === game.host && !deck.keepers && holders.length === 0) return YES;
  if (owner === undefined && !hasUmpire(game))
    return [...ownerAgrees(asker, deck), ...eachOf(without(seated(game), user))];
  return refuse(`Only ${owner ? `${owner}, who brought it, or ` : ''}the umpire can remove or replace ${deck.name}.`);
}

/** Sealed orders go to the umpire, unless the umpire says otherwise. */
export function callForOrders(asker: Asker, to: SecretOrders['to']): Need[] {
  takePart(asker, 'call for orders');
  return to === 'everyone' ? eachOf(partyOf(asker.game, UMPIRE)) : YES;
}

/** Opening a round before every seat has written. */
export function revealOrders(asker: Asker, { given }: SecretOrders): Need[] {
  const { game, user } = asker;
  takePart(asker, 'reveal the orders');
  const writers = given.flatMap(({ seat }) => (actsFor(asker, seat) ? [] : stakeIn(game, seat)));
  if (isUmpire(game, user) || given.every(({ seat }) => actsFor(asker, seat))) return YES;
  return [anyOf(writers, partyOf(game, UMPIRE))];
}

/** All who can read a room see the seat's secrets, so nobody else can say so for any of its players. */
export const linkRoom = ({ game }: Asker, seat: Seat): Need[] => eachOf(oneByOne(partyOf(game, seat.name)));

// The end

/** A player who asks to be forgotten gives up their say in the result. */
const isLastLeft = ({ game, user }: Asker): boolean =>
  !hasUmpire(game) &&
  game.seats.every(({ bot }) => !bot) &&
  seatOf(game, user) !== undefined &&
  game.insiders.some((insider) => insider.user === null && insider.role !== UMPIRE);

/** Calling a game off spares somebody a loss, so it is asked about too; but nobody need wait for a vanished player. */
export function end(asker: Asker, withResult: boolean): Need[] {
  const { game, user } = asker;
  run(asker, 'end the game');
  if (game.status === 'setup' && user === game.host) return YES;
  const counts = withResult || (game.campaign !== null && game.status !== 'setup');
  const others = oneByOne(without(counts ? stakeholders(game) : seated(game), user));
  const team = teammates(game, user);
  const opponents = counts && !isLastLeft(asker) ? othersAgree(asker, others, user) : eachOf(others);
  const silence = usersOf([...others, ...team]);
  return [...opponents, ...eachOf(team)].flatMap((need) => orNeutral(asker, withResult ? need : { ...need, silence }));
}

/** A team loses together. */
export const concede = ({ game, user }: Asker): Need[] => ousted(teammates(game, user));

export function reopen(asker: Asker): Need[] {
  const { game, user } = asker;
  run(asker, 'reopen the game');
  if (isUmpire(game, user)) return YES;
  if (isAlone(game, user)) return eachOf(teammates(game, user));
  if (game.ending?.result) return everybodyAgrees(asker);
  return unlessNeutral(asker, eachOf(seated(game)));
}

/** An umpire has secrets too, and may know why the players' should stay so. */
export function exportSecrets(asker: Asker): Need[] {
  const { game, user } = asker;
  takePart(asker, 'take a complete export');
  return isUmpire(game, user) ? YES : [...everybodyAgrees(asker), ...eachOf(partyOf(game, UMPIRE))];
}

export function openSecrets(asker: Asker): Need[] {
  const { game, user } = asker;
  takePart(asker, 'open the game’s secrets');
  if (hasUmpire(game)) return eachOf(partyOf(game, UMPIRE));
  const nothingToProtect = game.ending?.playedOut && onlyTeamKnows(game, user);
  return nothingToProtect ? eachOf(teammates(game, user)) : everybodyAgrees(asker);
}

// Campaigns

type Member = Pick<Asker, 'user' | 'manager'>;
type Founded = { founder: UserId | null };

/** Admitting a player, or striking out a result. */
export function runCampaign({ user, manager }: Member, { founder }: Founded, doing: string): void {
  if (user !== founder && !manager) refuse(`Only the campaign’s founder or a server manager can ${doing}.`);
}

/** A founder who starts a game has seen who is at the table. */
export const admitsByStarting = ({ user }: Member, { founder }: Founded): boolean => user === founder;

/** Whether a game can count that this user umpires, or whose result they declare. */
export const officiates = ({ user, manager }: Member, { members }: { members: readonly UserId[] }): boolean =>
  manager || members.includes(user);

/** Finishing or deleting it. Its `running` games then count for nothing, which would spare their players a loss. */
export function closeCampaign(member: Member, campaign: Founded, running: readonly Game[], doing: string): void {
  runCampaign(member, campaign, doing);
  if (running.some(({ status, players }) => status !== 'setup' && players.includes(member.user)))
    refuse(
      `You are playing in one of this campaign’s games. End that first, or ask a server manager who is not playing to ${doing}.`,
    );
  if (member.manager && running.some(({ status, players }) => status !== 'setup' && players.includes(null)))
    refuse(
      `A server manager who played in one of this campaign’s games has used ${slash('/me forget')}, so no manager can ${doing} until that game ends.`,
    );
}

/** `players` are those with a result in it. */
export function deleteCampaign(
  member: Member,
  campaign: Founded,
  running: readonly Game[],
  players: readonly UserId[],
): void {
  closeCampaign(member, campaign, running, 'delete it');
  if (!member.manager && players.some((player) => player !== member.user))
    refuse('Other players have results in this campaign, so only a server manager can delete it. You can finish it.');
}
