import { defineRuleSet } from '../../engine/rule-set.ts';
import { unitById } from '../../engine/units.ts';
import { activateUnit } from './actions/activate.ts';
import { boltOnActions } from './actions/commands.ts';
import { giveDisruption, retired } from './actions/harm.ts';
import { melee } from './actions/melee.ts';
import { addLeaders, addUnits, attach } from './actions/muster.ts';
import { shoot } from './actions/shoot.ts';
import { spend, spendingChoices, spendingPrompts } from './actions/spend.ts';
import { open } from './battle/layout.ts';
import { chargeUnit, moveUnit } from './battle/moving.ts';
import { giveOrders, standingOrders } from './battle/orders.ts';
import { battleChoices, battlePrompts, botAnswer, standingRules } from './battle/prompts.ts';
import { advance, battleStatus, setUp } from './battle/sequence.ts';
import { corrections } from './corrections.ts';
import { ROSTER_KINDS, rosterRows } from './muster-roll.ts';
import { OPTIONS } from './options.ts';
import { describe, endTurn } from './records.ts';
import { scenarioSchema } from './scenario.ts';
import type { AwiKit } from './state.ts';
import { releaseLeader } from './troops.ts';
import { veterans } from './veterans.ts';

export const awi = defineRuleSet<AwiKit>({
  name: 'awi',
  title: 'AWI dice-pool activation',
  description: 'Dice-pool activation for the American War of Independence, with BKC, PBI and DBA bolt-ons',
  options: OPTIONS,
  actions: [
    ...[activateUnit, spend, giveDisruption, retired, addUnits, addLeaders, attach, shoot, melee],
    ...[moveUnit, chargeUnit, giveOrders, standingOrders],
    ...boltOnActions,
  ],
  newState: () => ({ units: [], armyLosses: {}, active: null }),
  view: ({ units, armyLosses, active }) => ({ units, armyLosses, active }),
  prompts: (table) => (table.scenario ? battlePrompts(table) : spendingPrompts(table)),
  decisions: ['activate', 'spend'],
  choices(table, prompt) {
    if (table.scenario) return battleChoices(table, prompt);
    return prompt.unit ? spendingChoices(unitById(table.view, prompt.unit, 'unit')) : [];
  },
  describe,
  status: battleStatus,
  turns: 'side',
  endTurn,
  corrections,
  onRemove({ state }, piece) {
    if (piece.kind === 'unit') releaseLeader(state, piece);
  },
  roster: { kinds: ROSTER_KINDS, rows: ({ view }) => rosterRows(view) },
  map: {
    ...open.map,
    schema: scenarioSchema,
    setUp,
    advance,
    bot: botAnswer,
    standing: standingRules,
  },
  veterans,
});
