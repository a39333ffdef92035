import type { CommandGroup } from '../../src/discord/command.ts';
import { discard, reveal } from './held.ts';
import { create, deal, draw, show, shuffle } from './pile.ts';

export const deckGroup: CommandGroup = {
  name: 'deck',
  description: 'Decks of hidden cards',
  commands: [create, deal, draw, reveal, discard, shuffle, show],
};
