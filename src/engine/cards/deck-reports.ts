import type { Report, Section } from '../../report/report.ts';
import { clip, plural, strong } from '../../report/text.ts';
import { detailsText } from '../contract/details.ts';
import { hears, type SeatId, speaksFor, type Viewer } from '../facts.ts';
import type { Loaded } from '../loaded.ts';
import { tableOf } from '../loaded.ts';
import {
  type Card,
  cardOf,
  countsOnTop,
  countsWithout,
  type DealtCard,
  type Deck,
  LONGEST_CARD_NAME,
  pileSize,
} from './decks.ts';

export const cardLine = ({ name, text, effect, details }: Card): string =>
  `${strong(name)}${text ? `: ${text}` : ''}${effect ? ` [${effect}]` : ''}${detailsText(details)}`;

/** What to type to pick a card. Where different cards share a name, the rest of each tells them apart. */
export function pickName(deck: Deck, index: number): string {
  const { name, text, effect, details } = cardOf(deck, index);
  if (deck.cards.filter((other) => other.name === name).length === 1) return name;
  return clip([`${name}${detailsText(details)}`, effect, text].filter(Boolean).join(' · '), LONGEST_CARD_NAME);
}

export const holders = (deck: Deck): SeatId[] => [...new Set(deck.dealt.flatMap(({ seat }) => seat ?? []))];
const heldBy = (deck: Deck, seat: SeatId | null): DealtCard[] => deck.dealt.filter((dealt) => dealt.seat === seat);

/** What anybody at the table can count. */
export function deckSummary(deck: Deck): string {
  const discards = heldBy(deck, null).length;
  const hands = holders(deck).map((seat) => `${seat} holds ${heldBy(deck, seat).length}`);
  return [`${pileSize(deck)} in the pile`, ...(discards > 0 ? [`${discards} discarded`] : []), ...hands].join(', ');
}

const isSeen = (viewer: Viewer, { seat, faceUp }: DealtCard): boolean =>
  faceUp || viewer.umpire || (seat !== null && speaksFor(viewer, seat));

/** To a player, the pile, other hands and face-down discards are one pool. */
export function deckReport(deck: Deck, viewer: Viewer): Report {
  const seen = deck.dealt.filter((dealt) => isSeen(viewer, dealt));
  const sections: Section[] = [...holders(deck), null].map((seat) => ({
    title: seat === null ? 'Discards' : `${seat}’s hand`,
    lines: seen.filter((dealt) => dealt.seat === seat).map(({ card }) => cardLine(cardOf(deck, card))),
  }));
  const open = hears(viewer, deck.keepers ?? 'everyone');
  const stacks = (title: string, counts: number[]): Section => ({
    title,
    lines: counts.flatMap((count, card) => (count > 0 ? `${count}× ${cardLine(cardOf(deck, card))}` : [])),
  });
  const unseen = countsWithout(deck, seen);
  if (viewer.umpire) {
    const onTop = countsOnTop(deck);
    const aside = unseen.map((count, card) => count - (onTop[card] ?? 0));
    sections.push(stacks('In the pile', onTop), stacks('Dealt to hidden units, and counted as in the pile', aside));
  } else if (open) sections.push(stacks('Cards that you have not seen', unseen));
  return {
    headline: deck.name,
    reasons: [deckSummary(deck), ...(open ? [] : ['What the deck holds is secret.'])],
    sections: sections.filter(({ lines }) => lines.length > 0),
  };
}

/** For `/hand`: the viewer's cards, and what the rules keep secret for them. */
export function handReports(loaded: Loaded, viewer: Viewer): Report[] {
  const sections = loaded.game.board.decks.flatMap((deck) =>
    holders(deck)
      .filter((seat) => speaksFor(viewer, seat))
      .map((seat) => ({
        title: `${seat}: ${plural(heldBy(deck, seat).length, 'card')} from ${deck.name}`,
        lines: heldBy(deck, seat).map(
          ({ card, faceUp }) => `• ${cardLine(cardOf(deck, card))}${faceUp ? ' (revealed)' : ''}`,
        ),
      })),
  );
  const secrets = loaded.rules.records.secrets?.(tableOf(loaded, viewer)) ?? [];
  if (sections.length > 0)
    return [{ headline: viewer.umpire ? 'Every hand' : 'Your hand', sections, tone: 'secret' }, ...secrets];
  return secrets;
}
