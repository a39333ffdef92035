import type { Aftermath } from '../../../engine/actions.ts';
import type { SeatId } from '../../../engine/facts.ts';
import { oneOf, required, unitName } from '../../../engine/inputs.ts';
import { ownUnit } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import type { Choice } from '../../../report/report.ts';
import { PATROL_RADIUS } from '../resolvers/fighters.ts';
import {
  airOrder,
  attacksGround,
  awaitingPlacement,
  flyerOf,
  overTable,
  placeChoice,
  requireFlying,
  sortieOf,
  usualMission,
  whyCannotFly,
} from '../sorties.ts';
import { type Aircraft, MISSIONS, type Mission, move, type Playing, type Seen } from '../state.ts';
import { callFireChoice, flakChoice } from './chain.ts';
import { PATROL_FIELDS, patrolsTyped, refuseBarred } from './redirect.ts';

const ORDER = 'The order is A’s fighters, B’s fighters, A’s attack aircraft, then B’s.';
const INITIATIVE: Choice = { label: 'Roll initiative', command: 'cdtob initiative', input: {} };

const rankOf = ({ profile, seat }: Aircraft, order: readonly SeatId[] = []): number =>
  (profile.role === 'fighter' ? 0 : 2) + (seat === order[1] ? 1 : 0);

const bothSides = (aircraft: readonly Aircraft[]): boolean => new Set(aircraft.map(({ seat }) => seat)).size > 1;

export function nextPlacement({ state, seats }: Playing): Aftermath {
  const spotters = overTable(state).filter(({ profile, sortie }) => profile.role === 'spotter' && !sortie?.mission);
  const order = airOrder(state, seats);
  const waiting = awaitingPlacement(state);
  if (!order && bothSides(waiting))
    return { next: 'Next: initiative, since neither side has air superiority', choices: [INITIATIVE] };
  const [next] = [...spotters, ...waiting.toSorted((one, other) => rankOf(one, order) - rankOf(other, order))];
  if (next) {
    const when = next.profile.role === 'spotter' ? '' : ', once ground movement is over';
    return { next: `Next: ${next.seat} places ${next.name}${when}`, choices: [placeChoice(next)] };
  }
  const strikes = overTable(state).filter(
    ({ sortie }) => attacksGround(sortie?.mission) && !sortie?.point && !sortie?.end,
  );
  if (strikes.length === 0) return {};
  return {
    next: 'Next: the defender picks an alternative point within 24″ of each target point',
    choices: strikes
      .slice(0, 5)
      .map(({ id, name }) => ({ label: `Strike: ${name}`, command: 'cdtob strike', input: { aircraft: id } })),
  };
}

function requireTurnToPlace({ view, seats }: Seen, aircraft: Aircraft): void {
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

export const MISSION_FIELD = oneOf('Its usual one by default', MISSIONS);

export const MISSION_TEXT: Record<Mission, string> = {
  attack: 'marks its target point',
  strafe: 'will strafe',
  patrol: `patrols a ${PATROL_RADIUS}″ radius`,
  spot: 'takes up its station',
  home: 'goes home',
};

export const placeAction = move({
  name: 'place',
  description: 'Place an aircraft, in the proper order',
  inputs: { aircraft: required(unitName('Yours', 'mine', 'aircraft')), mission: MISSION_FIELD, ...PATROL_FIELDS },
  only: 'own',
  gather(input, table) {
    const aircraft = ownUnit(table, input.aircraft, 'aircraft');
    requireFlying(aircraft);
    if (aircraft.sortie?.mission) refuse(`${aircraft.name} is placed already, to ${aircraft.sortie.mission}.`);
    const mission = input.mission ?? usualMission(aircraft.profile);
    const fault = whyCannotFly(table.view, aircraft, mission);
    if (fault)
      refuse(`${fault}.`, [
        { label: 'Send it home', command: 'cdtob place', input: { aircraft: aircraft.id, mission: 'home' } },
      ]);
    if (mission !== 'spot' && mission !== 'home') requireTurnToPlace(table, aircraft);
    if (attacksGround(mission)) refuseBarred(patrolsTyped(input));
    return { aircraft, mission };
  },
  apply({ aircraft, mission }, play) {
    sortieOf(play.state, aircraft.id, mission);
    const headline = `${aircraft.name} ${MISSION_TEXT[mission]}`;
    if (mission !== 'spot') return play.tell('everyone', { headline, ...nextPlacement(play) });
    play.tell('everyone', {
      headline,
      next: 'Next: flak at the spotter, then its call for fire',
      choices: [flakChoice({ flyer: flyerOf(aircraft, mission) }), callFireChoice(aircraft.id)],
    });
  },
});
