import { defineRuleSet } from '../toolkit.ts';
import { add, set, show } from './actions/units.ts';
import type { FreeKit } from './kit.ts';
import { records } from './records/index.ts';
import { view } from './view.ts';

/** It enforces no rules: it keeps the records and the secrets, and people decide the rest. */
export const free = defineRuleSet<FreeKit>({
  name: 'free',
  title: 'Free play',
  description: 'Record cards, hidden damage, dice, decks and turns for any other game',
  groups: { unit: 'Units and their record cards' },
  manual: 'any-game',
  options: {},
  newState: () => ({ units: [] }),
  view,
  actions: [add, set, show],
  records,
});
