import { gameCommand } from '../../src/discord/command.ts';
import * as dealing from '../../src/engine/cards/dealing.ts';
import { pickName } from '../../src/engine/cards/deck-reports.ts';
import { required, text } from '../../src/engine/contract/inputs.ts';
import { findNamed } from '../../src/engine/names.ts';
import { deck, deckNames, recipient } from '../deck/fields.ts';

export const deal = gameCommand({
  path: 'umpire deal',
  description: 'Deal a card of your choosing',
  inputs: { deck, card: required(text('Which card')), ...recipient },
  suggest: {
    deck: deckNames,
    card({ open, table, typed }) {
      const deck = open && table?.viewer.umpire && findNamed(open.game.board.decks, typed.deck ?? '', 'deck');
      return deck ? deck.cards.map((_, index) => pickName(deck, index)) : [];
    },
  },
  discreet: true,
  change: ({ deck, card, to, unit }, session) => dealing.deal(session, { deck, to, unit, count: 1, chosen: card }),
});
