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
import { OPTIONS } from './options.ts';
import { type Cdtob, newState } from './state.ts';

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
  ],
  sides: ['Red', 'Blue'],
  newState,
  view: (state) => state,
  describe: (unit, { turn }) => (unit.kind === 'aircraft' ? describeAircraft(unit) : describeStand(unit, turn)),
  status: (table) => [conditions(table)],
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
});
