import { hexName, refuse, refuseUnused } from '../../toolkit.ts';
import type { BomberPlay } from '../kit.ts';
import { type Aircraft, forgetPlace } from '../records/aircraft.ts';
import { choiceFault, type Dodge, dodgedTo, headingAfter, LEVELS } from './dodging.ts';
import { move } from './inputs.ts';
import { inPlay, myFlying } from './lookup.ts';

/** Without a dodge, the aircraft holds its course. */
export function takeDodge(play: BomberPlay, aircraft: Aircraft, chosen: Dodge | undefined): void {
  const { name, track } = aircraft;
  track.go.mayDodge = false;
  if (!chosen) {
    play.tell('everyone', { headline: `${name} holds its course` }, 'routine');
    return;
  }
  track.go.bearings = undefined;
  forgetPlace(aircraft, play.state.units);
  track.height += LEVELS[chosen.level];
  if (track.at) {
    track.at = dodgedTo(track.at, chosen.way);
    track.trail.push({ q: track.at.q, r: track.at.r });
  } else track.heading &&= headingAfter(track.heading, chosen.way);
  const spoilt = track.photo === 'due';
  if (spoilt) track.photo = 'none';
  const where = track.at ? `${chosen.way} to ${hexName(track.at)}` : `${chosen.way} by one hex`;
  play.tell('everyone', {
    headline: `${name} dodges ${where}, at height ${track.height}`,
    reasons: spoilt ? ['That forfeits the photograph.'] : undefined,
    next: track.at ? undefined : 'The fighter may fire if a gun still bears',
  });
}

export const dodge = move('dodge', {
  description: 'Dodge a JU88 that was seen in time',
  gather({ way = 'ahead', ...input }, table) {
    const aircraft = myFlying(table, input.aircraft, 'lancaster');
    if (!aircraft.track.go.mayDodge)
      refuse(`${aircraft.name} may dodge only once a gunner has seen the fighter and the pilot has passed his test.`);
    const { level = 'level' } = input;
    if (way === 'stay' && level !== 'level')
      refuseUnused(input, ['level'], 'is part of a dodge, and it holds its course');
    const chosen = way === 'stay' ? undefined : { way, level };
    const fault = chosen && choiceFault(table, aircraft, chosen);
    return fault ? refuse(fault) : { aircraft, chosen };
  },
  apply: ({ aircraft, chosen }, play) => takeDodge(play, inPlay(play, aircraft), chosen),
});
