import { defineRuleSet } from '../../engine/contract/rule-set.ts';
import { activateUnit } from './actions/activate.ts';
import { boltOnActions } from './actions/commands.ts';
import { giveDisruption, retired } from './actions/harm.ts';
import { melee } from './actions/melee.ts';
import { addLeaders, addUnits, attach } from './actions/muster.ts';
import { shoot } from './actions/shoot.ts';
import { spend } from './actions/spend.ts';
import { open } from './battle/layout.ts';
import { chargeUnit, moveUnit } from './battle/moving.ts';
import { giveOrders } from './battle/orders.ts';
import { bot } from './battle/prompts.ts';
import { sequence } from './battle/sequence.ts';
import { setUp } from './battle/set-up.ts';
import { standingOrders, standingRules } from './battle/standing-orders.ts';
import { OPTIONS } from './options.ts';
import { records } from './records/index.ts';
import { scenarioSchema } from './scenario.ts';
import type { AwiKit } from './state.ts';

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
  newState: () => ({ units: [], armyLosses: {}, agenda: [] }),
  view: (state) => state,
  records,
  sequence,
  map: { ...open.map, schema: scenarioSchema, setUp, bot, standing: standingRules },
});
