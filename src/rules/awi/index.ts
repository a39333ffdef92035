import { defineRuleSet } from '../toolkit.ts';
import { activateUnit } from './actions/activate.ts';
import { activateAll } from './actions/activate-all.ts';
import { addLeaders, addUnits, attach } from './actions/adding.ts';
import { boltOnActions } from './actions/bolt-ons.ts';
import { giveDisruption, retired } from './actions/harm.ts';
import { holdFire, melee, noMelee } from './actions/melee.ts';
import { shoot } from './actions/shoot.ts';
import { spend } from './actions/spend.ts';
import type { AwiKit } from './kit.ts';
import { actionsOf, bot } from './map/choices.ts';
import { open } from './map/layout.ts';
import { chargeUnit, moveUnit } from './map/moving.ts';
import { plan } from './map/order-builder.ts';
import { giveOrders } from './map/orders.ts';
import { scenarioSchema } from './map/scenario.ts';
import { setUp } from './map/set-up.ts';
import { standing, standingOrders } from './map/standing-orders.ts';
import { OPTIONS } from './options.ts';
import { records } from './records/index.ts';
import { sequence } from './sequence.ts';
import { shapes } from './shapes.ts';

export const awi = defineRuleSet<AwiKit>({
  name: 'awi',
  title: 'AWI dice-pool activation',
  description: 'Dice-pool activation for the American War of Independence, with BKC, PBI and DBA bolt-ons',
  options: OPTIONS,
  actions: [
    ...[activateUnit, activateAll, spend, giveDisruption, retired, addUnits, addLeaders, attach, shoot, melee],
    ...[holdFire, noMelee],
    ...[moveUnit, chargeUnit, giveOrders, standingOrders, plan, actionsOf],
    ...boltOnActions,
  ],
  newState: () => ({ units: [], armyLosses: {}, agenda: [] }),
  shapes,
  view: (state) => state,
  records,
  sequence,
  map: { ...open.map, schema: scenarioSchema, setUp, bot, standing: standing },
});
