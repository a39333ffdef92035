import { defineRuleSet } from '../../engine/rule-set.ts';
import { arrivalsAction, initiativeAction } from './actions/arrivals.ts';
import { callFireAction, smokeAction } from './actions/artillery.ts';
import { attackAction } from './actions/attack.ts';
import { fightersAction } from './actions/fighters.ts';
import { flakAction } from './actions/flak.ts';
import { hitAction, movingAction, resultAction } from './actions/ground.ts';
import { moraleAction } from './actions/morale.ts';
import { placeAction } from './actions/place.ts';
import { aircraftProfileAction, gunProfileAction } from './actions/profiles.ts';
import { eligibleAction, typesAction } from './actions/queries.ts';
import { redirectAction, strikeAction } from './actions/redirect.ts';
import { addAircraftAction, addFlakAction, addStandAction, conditionsAction, rosterRows } from './actions/roster.ts';
import { endTurn } from './clock.ts';
import { CORRECTIONS } from './corrections.ts';
import { conditions, describeAircraft, describeStand } from './describe.ts';
import { sendAction } from './map/air-orders.ts';
import { bot, choices } from './map/choices.ts';
import { prompts } from './map/decisions.ts';
import { moveAction, passAction } from './map/ground-orders.ts';
import { open, whereabouts } from './map/layout.ts';
import { divertAction, markAction, priorityAction } from './map/point-orders.ts';
import { scenarioSchema } from './map/scenario.ts';
import { scoreboard } from './map/score.ts';
import { advance, setUp } from './map/sequence.ts';
import { OPTIONS } from './options.ts';
import { companyOf } from './stands.ts';
import { type Cdtob, newState } from './state.ts';
import { veterans } from './veterans.ts';

export const cdtob = defineRuleSet<Cdtob>({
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
    priorityAction,
  ],
  sides: ['Red', 'Blue'],
  newState,
  view: (state) => state,
  decisions: ['spot', 'smoke', 'move', 'fighters', 'attack', 'divert', 'fire'],
  prompts,
  choices,
  describe: (unit, table) =>
    whereabouts(unit, table) +
    (unit.kind === 'aircraft'
      ? describeAircraft(unit)
      : describeStand(unit, table.turn, companyOf(table.view, unit)[0])),
  status: (table) => [conditions(table), ...scoreboard(table)],
  turns: 'table',
  endTurn,
  corrections: CORRECTIONS,
  roster: {
    kinds: [
      { kind: 'aircraft type', action: 'profile aircraft' },
      { kind: 'gun type', action: 'profile gun' },
      { kind: 'aircraft', action: 'add aircraft' },
      { kind: 'stand', action: 'add stand' },
      { kind: 'flak', action: 'add flak' },
    ],
    rows: rosterRows,
  },
  map: { ...open.map, schema: scenarioSchema, setUp, advance, bot, done: 'cdtob pass' },
  veterans,
});
