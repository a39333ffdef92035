import type { CommandGroup } from '../../src/discord/command.ts';
import { exportDeck } from './export.ts';
import { discard, reveal } from './held.ts';
import { importDeck } from './import.ts';
import { create, deal, draw, show, shuffle } from './pile.ts';
import { remove } from './remove.ts';
import { use } from './use.ts';

export const deckGroup: CommandGroup = {
  name: 'deck',
  description: 'Decks of hidden cards',
  commands: [create, deal, draw, reveal, discard, shuffle, show, importDeck, exportDeck, use, remove],
};
