import { ownUnit, refuse, refuseUnused } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import {
  airOrder,
  attacksGround,
  flyerOf,
  overTable,
  placeChoice,
  requireFlying,
  sortieOf,
  usualMission,
  whyCannotFly,
} from '../records/sorties.ts';
import { PATROL_RADIUS } from '../resolvers/fighters.ts';
import type { Aircraft, Mission } from '../state.ts';
import { callFireChoice, flakChoice } from './chain.ts';
import { button, move } from './inputs.ts';
import { bothSides, INITIATIVE, nextStep, rankOf } from './next-step.ts';
import { patrolsTyped, refuseBarred } from './redirect.ts';

const ORDER = 'The order is A’s fighters, B’s fighters, A’s attack aircraft, then B’s.';

function requireTurnToPlace({ view, seats }: CdtobTable, aircraft: Aircraft): void {
  const others = overTable(view).filter((other) => other !== aircraft && other.profile.role !== 'spotter');
  const order = airOrder(view, seats);
  if (!order && bothSides([aircraft, ...others])) {
    refuse('Both sides have aircraft and neither has air superiority, so initiative decides who places first.', [
      INITIATIVE,
    ]);
  }
  const rank = rankOf(aircraft, order);
  const earlier = others.find((other) => !other.sortie?.mission && rankOf(other, order) < rank);
  if (earlier) refuse(`${earlier.seat} must place ${earlier.name} first. ${ORDER}`, [placeChoice(earlier)]);
  const later = others.find((other) => other.sortie?.mission && rankOf(other, order) > rank);
  if (later) refuse(`It is too late for ${aircraft.name} this turn: ${later.name} is placed already. ${ORDER}`);
}

export const MISSION_TEXT: Record<Mission, string> = {
  attack: 'marks its target point',
  strafe: 'will strafe',
  patrol: `patrols a ${PATROL_RADIUS}″ radius`,
  spot: 'takes up its station',
  home: 'goes home',
};

export const placeAction = move('place', {
  description: 'Place an aircraft, in the proper order',
  only: 'own',
  gather(input, table) {
    const aircraft = ownUnit(table, input.aircraft, 'aircraft');
    requireFlying(aircraft);
    if (aircraft.sortie?.mission) refuse(`${aircraft.name} is placed already, to ${aircraft.sortie.mission}.`);
    const mission = input.mission ?? usualMission(aircraft.profile);
    const fault = whyCannotFly(table.view, aircraft, mission);
    if (fault) refuse(`${fault}.`, [button('Send it home', 'place', { aircraft: aircraft.id, mission: 'home' })]);
    if (mission !== 'spot' && mission !== 'home') requireTurnToPlace(table, aircraft);
    if (attacksGround(mission)) refuseBarred(patrolsTyped(input));
    else refuseUnused(input, ['enemy-fighters', 'own-fighters'], 'matters only to a ground attack');
    return { aircraft, mission };
  },
  apply({ aircraft, mission }, play) {
    sortieOf(play.state, aircraft.id, mission);
    const headline = `${aircraft.name} ${MISSION_TEXT[mission]}`;
    if (mission !== 'spot') return play.tell('everyone', { headline, ...nextStep(play) });
    play.tell('everyone', {
      headline,
      next: 'Next: flak at the spotter, then its call for fire',
      choices: [flakChoice({ flyer: flyerOf(aircraft, mission) }), callFireChoice(aircraft.id)],
    });
  },
});
