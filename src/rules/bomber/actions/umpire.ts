import { type Choice, clip, findBy, type Question, refuse, slash, UMPIRE } from '../../toolkit.ts';
import type { BomberTable } from '../kit.ts';
import { dealOwed, playCard } from '../records/cards.ts';
import { button, move } from './inputs.ts';

const MENU_SIZE = 25;

export function lookPrompt({ view, options }: BomberTable): Question[] {
  const [deal] = view.owed;
  if (!view.looking || !deal) return [];
  const victim = view.units.find(({ id }) => id === deal.to);
  const question = `see a ${deal.deck === 'damage' ? 'damage' : 'Gremlin'} card${victim ? ` for ${victim.name}` : ''}`;
  return [{ seat: UMPIRE, kind: UMPIRE, question, patience: options['look-seconds'] }];
}

export function lookChoices({ view: { look } }: BomberTable): Choice[] {
  if (!look) return [];
  const others = look.swaps.filter((name) => name !== look.card.name);
  return [
    button(clip(`Deal it: ${look.card.name}`, 80), 'card', {}),
    button('Add words or swap…', 'card', {}, { form: ['words', 'swap'] }),
    ...others.slice(0, MENU_SIZE).map((swap) => button(swap, 'card', { swap }, { menu: 'Swap it for…' })),
  ];
}

export const card = move('card', {
  description: 'Umpire: deal the card that you were shown',
  discreet: true,
  suggest: { swap: (table) => table?.view.look?.swaps ?? [] },
  gather({ swap, words }, { viewer, view: { look } }) {
    if (!viewer.umpire) refuse('Only the umpire sees cards before they are dealt.');
    if (!look)
      refuse(`No card is waiting. To see each one first: ${slash('/game options option:umpire-look value:yes')}.`);
    return { drawn: look.card, swap: swap && findBy(look.swaps, swap, 'card', String), words };
  },
  apply({ drawn, swap, words }, play) {
    const [deal] = play.state.owed;
    play.state.look = undefined;
    if (!deal) return;
    const chosen = play.cardsOf(deal.deck).find(({ name }) => name === swap) ?? drawn;
    play.tell(
      'everyone',
      { headline: swap ? 'The umpire swaps the card, and deals it' : 'The card is dealt' },
      'routine',
    );
    playCard(play, deal, { ...chosen, text: [chosen.text, words].filter(Boolean).join(' ') });
    dealOwed(play);
  },
});
