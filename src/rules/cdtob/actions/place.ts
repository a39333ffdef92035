import { actor, agreeing, does, findUnit, refuse, refuseUnused } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import { hasReached, refuseIfLate } from '../own-table/timing.ts';
import { placingOf, unpaired } from '../own-table/waits.ts';
import { attacksGround, requireFlying, sortieOf, usualMission, whyCannotFly } from '../records/sorties.ts';
import { PATROL_RADIUS } from '../resolvers/fighters.ts';
import { type Aircraft, type Mission, opponentOf } from '../state.ts';
import { button, move } from './inputs.ts';
import { patrolsTyped, refuseBarred, refuseUnknownPatrols } from './redirect.ts';

export function missionText(name: string, mission: Mission, hasPoint = false): string {
  const its = agreeing(name, 'its', 'their');
  return {
    attack: `${does(name, 'marks')} ${its} target point`,
    strafe: hasPoint ? `${does(name, 'marks')} ${its} strafing point` : `${name} will strafe`,
    patrol: `${does(name, 'patrols')} a ${PATROL_RADIUS}″ radius`,
    spot: `${does(name, 'takes')} up ${its} station`,
    home: `${does(name, 'goes', 'go')} home`,
  }[mission];
}

function foeOf(table: CdtobTable, { seat }: Aircraft, typed: string): Aircraft {
  const foe = findUnit(table, typed, 'aircraft');
  const free = unpaired(table.view, opponentOf(table.seats, seat));
  return free.includes(foe) ? foe : refuse(`${foe.name} is not an enemy patrol that is free to fight.`);
}

export const placeAction = move('place', {
  description: 'Place an aircraft, in the proper order',
  only: 'own',
  due: ({ aircraft, mission }, table) =>
    mission === 'home' || hasReached(table, placingOf(actor(table, aircraft, 'aircraft', 'aircraft'))),
  gather(input, table) {
    const aircraft = actor(table, input.aircraft, 'aircraft', 'aircraft');
    const { sortie, name } = aircraft;
    requireFlying(aircraft);
    const mission = input.mission ?? usualMission(aircraft.profile);
    const callsOff = mission === 'home' && attacksGround(sortie?.mission) && !sortie?.point && !sortie?.shotAt;
    if (sortie?.mission && !callsOff) refuse(`${name} is placed already, to ${sortie.mission}.`);
    const fault = whyCannotFly(table.view, aircraft, mission);
    if (fault) refuse(`${fault}.`, [button('Send it home', 'place', { aircraft: aircraft.id, mission: 'home' })]);
    if (mission !== 'home') refuseIfLate(table, aircraft);
    if (attacksGround(mission)) {
      refuseUnknownPatrols(table, aircraft.seat, input);
      refuseBarred(patrolsTyped(input));
    } else refuseUnused(input, ['enemy-fighters', 'own-fighters'], 'matters only to a ground attack');
    if (mission !== 'patrol') refuseUnused(input, ['foe', 'clear'], 'matters only to a patrol');
    const foe = input.foe === undefined ? undefined : foeOf(table, aircraft, input.foe);
    return { aircraft, mission, foe, clear: input.clear };
  },
  apply({ aircraft, mission, foe, clear }, play) {
    const sortie = Object.assign(sortieOf(play.state, aircraft.id, mission), { mission });
    if (clear) sortie.foe = null;
    if (foe) {
      sortie.foe = foe.id;
      sortieOf(play.state, foe.id, 'patrol').foe = aircraft.id;
    }
    const reasons = foe && [`It overlaps ${foe.name}’s, so they fight as the turn ends`];
    play.tell('everyone', { headline: missionText(aircraft.name, mission), reasons });
  },
});
