import { defineRuleSet } from '../toolkit.ts';
import { add, defineProfile, defineWeapon, listProfiles } from './actions/adding.ts';
import { combat, dogfight } from './actions/combat.ts';
import { casualties, initiative, morale, objective } from './actions/end-phase.ts';
import { fire, special } from './actions/fire.ts';
import { go, place } from './actions/go.ts';
import { orderTo } from './actions/inputs.ts';
import { checkMove, load, moveUnit, unload } from './actions/moves.ts';
import { orderUnit, ready, revealOrders } from './actions/orders.ts';
import { chooseStart, pass, snapLater } from './actions/passing.ts';
import { aimAt, spot } from './actions/questions.ts';
import { chaosCard, shokk } from './actions/shokk.ts';
import type { EpicKit } from './kit.ts';
import { open } from './map/layout.ts';
import { scenarioSchema } from './map/scenario.ts';
import { setUp } from './map/set-up.ts';
import { standing, standingOrders } from './map/standing-orders.ts';
import { OPTIONS } from './options.ts';
import { records } from './records/index.ts';
import { sequence } from './sequence.ts';
import { shapes } from './shapes.ts';
import { newState, SIDES, viewOf } from './state.ts';

export const epic = defineRuleSet<EpicKit>({
  name: 'epic',
  title: 'NetEpic flyers',
  description: 'Warprat’s flyer rules for NetEpic',
  options: OPTIONS,
  actions: [
    add,
    defineProfile,
    defineWeapon,
    listProfiles,
    orderUnit,
    ready,
    revealOrders,
    standingOrders,
    initiative,
    chooseStart,
    moveUnit,
    checkMove,
    load,
    unload,
    go,
    pass,
    snapLater,
    place,
    aimAt,
    fire,
    special,
    spot,
    shokk,
    chaosCard,
    dogfight,
    combat,
    casualties,
    morale,
    objective,
  ],
  sides: SIDES,
  newState: newState,
  shapes,
  view: viewOf,
  records,
  sequence,
  map: { ...open.map, schema: scenarioSchema, setUp, standing, done: orderTo('pass', {}) },
});
