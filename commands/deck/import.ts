import { command } from '../../src/discord/command.ts';
import { text } from '../../src/engine/contract/inputs.ts';
import { bringIn, NAMING, SHEET_FILE } from '../library/importing.ts';

export const importDeck = command({
  path: 'deck import',
  description: 'Bring your own deck, from a spreadsheet or a list',
  heavy: true,
  inputs: { ...SHEET_FILE, ...NAMING, cards: text('In place of a file: 3x Holed; Engine fire', { most: 6000 }) },
  discreet: true,
  neededInForm: ['name', 'cards'],
  run: (input, call) => bringIn(call, 'deck', { ...input, typed: { option: 'cards', text: input.cards } }),
});
