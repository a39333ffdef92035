import type { Suggester } from '../../src/discord/command.ts';
import { MOST_DEALT } from '../../src/engine/cards/dealing.ts';
import { integer, required, text, unitName, user } from '../../src/engine/contract/inputs.ts';

export const deck = required(text('Which deck'));
export const count = integer('How many; 1 by default', 1, MOST_DEALT);
export const recipient = {
  to: user('A seated player'),
  unit: unitName('Or a unit, to which the card’s effect applies', 'any'),
};

export const deckNames: Suggester = ({ open }) => open?.game.board.decks.map(({ name }) => name) ?? [];
