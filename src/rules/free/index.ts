import { defineRuleSet, type Kit } from '../toolkit.ts';

/** No rules of its own: the engine's seats, dice, decks and turns, for any other game. */
export const free = defineRuleSet<Kit>({
  name: 'free',
  title: 'Free play',
  description: 'Seats, dice, decks and turns for any other game',
  options: {},
  actions: [],
  newState: () => ({ units: [] }),
  view: () => ({ units: [] }),
  records: { describe: ({ kind }) => kind, corrections: [], turns: 'side' },
});
