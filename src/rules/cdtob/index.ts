import { defineRuleSet } from '../toolkit.ts';
import { addAircraftAction, addFlakAction, addStandAction, conditionsAction } from './actions/adding.ts';
import { arrivalsAction, initiativeAction } from './actions/arrivals.ts';
import { callFireAction, smokeAction } from './actions/artillery.ts';
import { attackAction } from './actions/attack.ts';
import { declareAction } from './actions/declare.ts';
import { fightersAction } from './actions/fighters.ts';
import { flakAction } from './actions/flak.ts';
import { hitAction, movingAction, resultAction } from './actions/ground.ts';
import { orderTo } from './actions/inputs.ts';
import { moraleAction } from './actions/morale.ts';
import { passAction } from './actions/pass.ts';
import { placeAction } from './actions/place.ts';
import { aircraftProfileAction, gunProfileAction } from './actions/profiles.ts';
import { eligibleAction, typesAction } from './actions/queries.ts';
import { redirectAction, strikeAction } from './actions/redirect.ts';
import type { CdtobKit } from './kit.ts';
import { sendAction } from './map/air-orders.ts';
import { moveAction } from './map/ground-orders.ts';
import { open } from './map/layout.ts';
import { divertAction, markAction, priorityAction } from './map/point-orders.ts';
import { scenarioSchema } from './map/scenario.ts';
import { setUp } from './map/set-up.ts';
import { OPTIONS } from './options.ts';
import { records } from './records/index.ts';
import { sequence } from './sequence.ts';
import { shapes } from './shapes.ts';
import { newState } from './state.ts';

export const cdtob = defineRuleSet<CdtobKit>({
  name: 'cdtob',
  title: 'CDTOB air strikes',
  description: 'Simplified air rules for Command Decision: Test of Battle',
  options: OPTIONS,
  actions: [
    strikeAction,
    redirectAction,
    flakAction,
    attackAction,
    hitAction,
    moraleAction,
    fightersAction,
    arrivalsAction,
    initiativeAction,
    placeAction,
    smokeAction,
    callFireAction,
    eligibleAction,
    typesAction,
    addAircraftAction,
    addStandAction,
    addFlakAction,
    aircraftProfileAction,
    gunProfileAction,
    conditionsAction,
    movingAction,
    resultAction,
    sendAction,
    divertAction,
    markAction,
    moveAction,
    passAction,
    declareAction,
    priorityAction,
  ],
  sides: ['Red', 'Blue'],
  newState,
  shapes,
  view: (state) => state,
  records,
  sequence,
  map: { ...open.map, schema: scenarioSchema, setUp, done: orderTo('pass', {}) },
});
