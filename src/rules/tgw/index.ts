import { defineRuleSet } from '../toolkit.ts';
import { ROSTER_ACTIONS } from './actions/adding.ts';
import { blast, clear } from './actions/blast.ts';
import { damage } from './actions/damage.ts';
import { done } from './actions/done.ts';
import { crash, drop } from './actions/falls.ts';
import { dogfight, groundFire, strafe } from './actions/fire.ts';
import { orderTo } from './actions/inputs.ts';
import { losses } from './actions/losses.ts';
import { MOVE_ACTIONS } from './actions/moves.ts';
import type { TgwKit } from './kit.ts';
import { aim } from './map/aim.ts';
import { fly } from './map/fly.ts';
import { open } from './map/layout.ts';
import { scenarioSchema } from './map/scenario.ts';
import { setUp } from './map/set-up.ts';
import { moveTroops } from './map/side-orders.ts';
import { standing, standingOrders } from './map/standing-orders.ts';
import { OPTIONS } from './options.ts';
import { charts } from './records/charts.ts';
import { records } from './records/index.ts';
import { sequence } from './sequence.ts';
import { shapes } from './shapes.ts';

export const tgw = defineRuleSet<TgwKit>({
  name: 'tgw',
  title: 'WW1 aircraft',
  description: 'WW1 aircraft for The Great War',
  example: 'tgw drop weapon:bomb speed:18',
  options: OPTIONS,
  actions: [
    ...ROSTER_ACTIONS,
    ...MOVE_ACTIONS,
    drop,
    blast,
    clear,
    strafe,
    dogfight,
    groundFire,
    damage,
    crash,
    losses,
    fly,
    aim,
    moveTroops,
    done,
    standingOrders,
  ],
  newState: () => ({ units: [], weapons: [], profiles: [], agenda: [], hits: {} }),
  shapes,
  view: (state) => state,
  records,
  charts,
  sequence,
  map: { ...open.map, schema: scenarioSchema, setUp, standing, done: orderTo('done', {}) },
});
