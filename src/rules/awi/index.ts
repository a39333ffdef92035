import { defineRuleSet } from '../../engine/rule-set.ts';
import { unitById } from '../../engine/units.ts';
import { activateUnit } from './actions/activate.ts';
import { giveDisruption, retired } from './actions/harm.ts';
import { addLeaders, addUnits, attach } from './actions/muster.ts';
import { spend, spendingChoices, spendingPrompts } from './actions/spend.ts';
import { OPTIONS } from './options.ts';
import { corrections, describe, endTurn } from './records.ts';
import type { AwiKit } from './state.ts';
import { releaseLeader } from './troops.ts';

export const awi = defineRuleSet<AwiKit>({
  name: 'awi',
  title: 'AWI dice-pool activation',
  description: 'Dice-pool activation for the American War of Independence, with BKC, PBI and DBA bolt-ons',
  options: OPTIONS,
  actions: [activateUnit, spend, giveDisruption, retired, addUnits, addLeaders, attach],
  newState: () => ({ units: [], armyLosses: {} }),
  // Nothing in these rules is secret.
  view: (state) => state,
  prompts: spendingPrompts,
  choices: ({ view }, { unit }) => (unit ? spendingChoices(unitById(view, unit, 'unit')) : []),
  describe,
  turns: 'side',
  endTurn,
  corrections,
  onRemove({ state }, piece) {
    if (piece.kind === 'unit') releaseLeader(state, piece);
  },
});
