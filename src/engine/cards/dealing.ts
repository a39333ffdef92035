import { refuse } from '../../report/refusal.ts';
import type { Choice, Report } from '../../report/report.ts';
import { optionName, plural, quoted, slash } from '../../report/text.ts';
import type { Kit } from '../contract/table.ts';
import type { TrackRules } from '../contract/tracks.ts';
import { UMPIRE } from '../facts.ts';
import { seatOf, type UserId } from '../game.ts';
import { checkedName, findNamed, sameName } from '../names.ts';
import { hasConsent } from '../people/consent.ts';
import * as powers from '../people/powers/index.ts';
import { tellQuietly } from '../secrets/post.ts';
import type { Session } from '../session.ts';
import { actingSeat, findUnit, unitById } from '../units.ts';
import { cardLine, holders, pickName } from './deck-reports.ts';
import {
  type Card,
  type CardStack,
  cardOf,
  checkCards,
  countCards,
  countsWithout,
  type Deck,
  draw,
  pickCard,
  pileSize,
  requirePile,
  returnDiscards,
  setAside,
} from './decks.ts';

export const MOST_DECKS = 20;
export const MOST_DEALT = 100;
const SHOW_HAND: Choice = { label: 'Show my hand', command: 'hand', input: {} };

const deckNamed = ({ game }: Session, typed: string): Deck => findNamed(game.board.decks, typed, 'deck');
export const deckToChange = (session: Session, typed: string): Deck => findNamed(session.edit().decks, typed, 'deck');

export function newDeck(session: Session, typedName: string, cards: CardStack[], secret: boolean): void {
  powers.takePart(session, 'add a deck');
  const name = checkedName(typedName, 'deck');
  checkCards(cards);
  const { decks } = session.edit();
  if (decks.some((deck) => sameName(deck.name, name)))
    refuse(
      `There is already a deck called ${quoted(name)}. Choose another name, or take it out with ${slash('/deck remove')}.`,
    );
  if (decks.length >= MOST_DECKS) refuse(`A game can hold at most ${MOST_DECKS} decks.`);
  const { role } = session;
  const owner = role === null || role === UMPIRE ? undefined : role;
  decks.push({ name, cards, dealt: [], ...(owner && { owner }), ...(secret && { keepers: owner ? [owner] : [] }) });
  session.tell('everyone', {
    headline: `New deck: ${name}, ${plural(countCards(cards), 'card')}`,
    reasons: secret ? ['What it holds is secret.'] : [],
    choices: [{ label: 'Show the deck', command: 'deck show', input: { deck: name } }],
  });
}

/** Whether it has gone: it stays while consent is awaited. */
export function removeDeck(session: Session, typed: string, doing: 'remove' | 'replace'): boolean {
  const { name, role, dealt } = deckNamed(session, typed);
  if (role) refuse(`The rules draw from ${name}. Put another in its place with ${slash(`/deck use as:${role}`)}.`);
  if (!hasConsent(session, powers.withdrawDeck(session, deckNamed(session, name)), `${doing} the deck ${name}`))
    return false;
  const board = session.edit();
  board.decks = board.decks.filter((deck) => deck.name !== name);
  const held = dealt.filter(({ seat }) => seat !== null).length;
  session.tell('everyone', {
    headline: `${session.actorName} ${doing}s the deck ${name}`,
    reasons: held > 0 ? [`${plural(held, 'card')} taken back from hands`] : [],
  });
  return true;
}

function chosenCard(deck: Deck, typed: string): number {
  const left = countsWithout(deck, deck.dealt);
  const inPile = left.flatMap((count, index) => (count > 0 ? { index, name: pickName(deck, index) } : []));
  return findNamed(inPile, typed, 'card in the pile').index;
}

const cardsGot = (receiver: string, deck: Deck, cards: readonly Card[]): Report => ({
  headline: `${receiver} gets ${plural(cards.length, 'card')} from ${deck.name}`,
  reasons: cards.map(cardLine),
  tone: 'secret',
});

/** A typed card has no effect but its text, or even its name. A name such as `Damage 3` sets nothing. */
function effectOf({ name, text, effect }: Card, tracks: TrackRules<Kit>): string[] {
  const written = effect ?? text ?? (tracks.isChange(name) ? name : undefined);
  return written === undefined ? [] : [written];
}

export interface Deal {
  deck: string;
  to?: UserId;
  unit?: string;
  count: number;
  /** The card that the umpire picks. */
  chosen?: string;
}

export function deal(session: Session, { deck: deckName, to, unit: unitName, count, chosen }: Deal): void {
  const seen = deckNamed(session, deckName);
  if (chosen !== undefined) powers.umpire(session, 'deal a chosen card');
  if ((to === undefined) === (unitName === undefined))
    refuse(`Say who gets the cards: a player with ${optionName('to')}, or else a unit.`);
  const unit = unitName === undefined ? undefined : findUnit(session.table, unitName);
  const seat =
    unit?.seat ??
    seatOf(session.game, to ?? '')?.name ??
    refuse(`That user has no seat. They can take one with ${slash('/game join')}.`);
  const { role } = seen;
  const applied = unit && role && session.rules.decks;
  const tracks = unit && session.rules.records.tracks;
  const needs =
    applied || tracks ? powers.deal(session, seen, 'deal', [seat]) : powers.dealToHand(session, seen, 'deal');
  if (!applied) requirePile(seen, count);
  const receiver = unit ? session.openName(unit) : seat;
  if (!hasConsent(session, needs, `deal ${plural(count, 'card')} from ${seen.name} to ${receiver}`)) return;
  const deck = deckToChange(session, seen.name);
  if (applied && pileSize(deck) < count) returnDiscards(deck);
  requirePile(deck, count);
  // A player's deal is always announced, or they could learn the pile by dealing it to themselves.
  const unseen = session.isUnseenFor(unit);
  session.requirePlaying(unseen);

  const cards = Array.from({ length: count }, () => {
    const card = chosen === undefined ? pickCard(deck, session.secret.random) : chosenCard(deck, chosen);
    if (unseen) setAside(deck, card);
    else deck.dealt.push({ card, seat: applied ? null : seat, faceUp: false });
    return cardOf(deck, card);
  });
  session.reveal();
  if (!unseen)
    session.tell('everyone', {
      headline: `${session.actorName} deals ${plural(count, chosen === undefined ? 'card' : 'chosen card')} to ${receiver}`,
      reasons: [`${deck.name}: ${pileSize(deck)} left in the pile`],
      choices: [SHOW_HAND],
    });
  if (applied) {
    const play = session.play();
    for (const card of cards) applied.onCard(play, role, card, unitById(play.state, unit.id));
    session.advance();
  } else if (unit && unseen) tellQuietly(session, [seat], cardsGot(unit.name, deck, cards), { kept: true });
  else session.tell([seat], cardsGot(seat, deck, cards));
  if (tracks) {
    const play = session.play();
    const texts = cards.flatMap((card) => effectOf(card, tracks));
    tracks.apply(play, unitById(play.state, unit.id), { texts, audience: [seat] });
  }
}

export function drawCards(session: Session, deckName: string, count: number, faceUp: boolean): void {
  const seen = deckNamed(session, deckName);
  // The umpire has no hand, so what the umpire draws is shown, or noted, and discarded.
  const seat = session.viewer.umpire ? null : actingSeat(session.table);
  const needs = powers.draw(session, seen);
  requirePile(seen, count);
  if (!hasConsent(session, needs, `draw ${plural(count, 'card')} from ${seen.name}${faceUp ? ', face up' : ''}`))
    return;
  const deck = deckToChange(session, seen.name);
  session.requirePlaying();
  const dealt = Array.from({ length: count }, () => Object.assign(draw(deck, seat, session.secret.random), { faceUp }));
  const lines = dealt.map(({ card }) => cardLine(cardOf(deck, card)));
  const headline = `${session.actorName} draws ${plural(count, 'card')} from ${deck.name}`;
  session.tell('everyone', {
    headline,
    reasons: [...(faceUp ? lines : []), `${pileSize(deck)} left in the pile`],
    choices: seat ? [SHOW_HAND] : [],
  });
  if (!faceUp) session.tell(seat ? [seat] : [], { headline, reasons: lines, tone: 'secret' });
}

export function shuffle(session: Session, deckName: string, hands: boolean): void {
  const seen = deckNamed(session, deckName);
  const needs = powers.deal(session, seen, 'shuffle', hands ? holders(seen) : []);
  if (!hasConsent(session, needs, `shuffle ${seen.name}${hands ? ', taking back every hand' : ''}`)) return;
  const deck = deckToChange(session, seen.name);
  const before = deck.dealt.length;
  delete deck.aside;
  if (hands) deck.dealt = [];
  else returnDiscards(deck);
  session.tell('everyone', {
    headline: `${session.actorName} shuffles ${deck.name}`,
    reasons: [
      `${plural(before - deck.dealt.length, 'card')} returned from the discards${hands ? ' and hands' : ''}; ${pileSize(deck)} in the pile`,
    ],
  });
}
