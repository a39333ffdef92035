import { gameCommand, type Suggester } from '../../src/discord/command.ts';
import { discardCard, heldCards, revealCard } from '../../src/engine/cards/hands.ts';
import { flag, required, seatName, text } from '../../src/engine/contract/inputs.ts';
import { speaksFor } from '../../src/engine/facts.ts';
import { deckNames } from './fields.ts';

const inputs = {
  card: required(text('A card in your hand')),
  deck: text('Its deck, if that is in doubt'),
  seat: seatName('For an umpire: whose hand'),
};

const ownCards: Suggester = ({ open, table }) =>
  open && table
    ? heldCards(open.game.board.decks, (seat) => speaksFor(table.viewer, seat)).map(({ name }) => name)
    : [];

const suggest = { card: ownCards, deck: deckNames };

export const reveal = gameCommand({
  path: 'deck reveal',
  description: 'Show everyone a card in your hand',
  inputs,
  suggest,
  change: (input, session) => revealCard(session, input),
});

export const discard = gameCommand({
  path: 'deck discard',
  description: 'Discard a card, face down unless it has been revealed',
  inputs: { ...inputs, open: flag('Face up, for everyone to see') },
  suggest,
  discreet: ({ open }) => open !== true,
  change: (input, session) => discardCard(session, input, input.open ?? false),
});
