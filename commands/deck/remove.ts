import { gameCommand } from '../../src/discord/command.ts';
import { removeDeck } from '../../src/engine/cards/dealing.ts';
import { deck, deckNames } from './fields.ts';

export const remove = gameCommand({
  path: 'deck remove',
  description: 'Take a deck out of the game, with every card dealt from it',
  inputs: { deck },
  suggest: { deck: deckNames },
  change(input, session) {
    removeDeck(session, input.deck, 'remove');
  },
});
