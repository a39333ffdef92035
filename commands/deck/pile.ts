import { gameCommand, viewCommand } from '../../src/discord/command.ts';
import * as dealing from '../../src/engine/cards/dealing.ts';
import { deckReport } from '../../src/engine/cards/deck-reports.ts';
import { flag, required, text } from '../../src/engine/contract/inputs.ts';
import { findNamed } from '../../src/engine/names.ts';
import { readCardList } from '../../src/formats/decks/deck.ts';
import { refuse } from '../../src/report/refusal.ts';
import { slash } from '../../src/report/text.ts';
import { count, deck, deckNames, recipient } from './fields.ts';

const suggest = { deck: deckNames };

export const create = gameCommand({
  path: 'deck new',
  description: 'Add a deck to the game',
  inputs: {
    name: required(text('What to call it')),
    cards: required(text('Such as 3x Holed; Engine fire; 2x Fuel leak', { most: 6000 })),
    secret: flag('Players cannot see what it holds'),
  },
  discreet: ({ secret }) => secret === true,
  change: ({ name, cards, secret = false }, session) => dealing.newDeck(session, name, readCardList(cards), secret),
});

export const deal = gameCommand({
  path: 'deck deal',
  description: 'Deal hidden cards; the channel sees only how many',
  inputs: { deck, ...recipient, count },
  suggest,
  change: ({ deck, to, unit, count = 1 }, session) => dealing.deal(session, { deck, to, unit, count }),
});

export const draw = gameCommand({
  path: 'deck draw',
  description: 'Draw cards into your hand',
  inputs: { deck, count, open: flag('Face up, for everyone to see') },
  suggest,
  change: ({ deck, count = 1, open = false }, session) => dealing.drawCards(session, deck, count, open),
});

export const shuffle = gameCommand({
  path: 'deck shuffle',
  description: 'Shuffle the discards back into the pile',
  inputs: { deck, hands: flag('Take back every hand too') },
  suggest,
  change: ({ deck, hands = false }, session) => dealing.shuffle(session, deck, hands),
});

export const show = viewCommand({
  path: 'deck show',
  description: 'See a deck as you may know it',
  inputs: { deck: text('Which deck; all of them by default') },
  suggest,
  audience: 'caller',
  show({ deck }, { game: { board } }, viewer) {
    if (board.decks.length === 0) refuse(`This game has no decks yet. Add one with ${slash('/deck new')}.`);
    return (deck === undefined ? board.decks : [findNamed(board.decks, deck, 'deck')]).map((one) =>
      deckReport(one, viewer),
    );
  },
});
