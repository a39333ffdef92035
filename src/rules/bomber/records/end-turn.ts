import type { BomberPlay } from '../kit.ts';
import { fairWeather } from '../state.ts';
import { fullTanks, isFlying, newGo } from './aircraft.ts';
import { owe } from './cards.ts';

export function reachCoast(play: BomberPlay): void {
  if (play.state.coastReached) return;
  play.state.coastReached = true;
  play.tell('everyone', { headline: 'The enemy coast is reached: a Gremlin card now ends each round' }, 'routine');
}

/** Clears the round's limits and weather, counts down the refuelling, and draws the Gremlin card. */
export function endRound(play: BomberPlay): void {
  const { state, options } = play;
  for (const { name, kind, track, log } of state.units) {
    track.go = newGo();
    log.plan = undefined;
    if (track.status !== 'refuelling' || --track.refuel > 0) continue;
    Object.assign(track, { status: 'ready', refuel: 0 });
    Object.assign(log, { fuel: log.tanks ?? fullTanks(kind, options), leak: 0 });
    play.tell('everyone', { headline: `${name} is refuelled and may deploy again` }, 'routine');
  }
  state.weather = fairWeather();
  if (state.coastReached && state.units.some((unit) => unit.kind === 'lancaster' && isFlying(unit)))
    owe(play, { deck: 'gremlin', count: 1 });
}
