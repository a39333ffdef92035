import { ONLOOKER, type Question, unitById } from '../../toolkit.ts';
import { rollForTurn } from '../actions/arrivals.ts';
import type { CdtobPlay } from '../kit.ts';
import { namesOf } from '../records/describe.ts';
import { sortieOf, usualMission } from '../records/sorties.ts';
import { changeSide, sideRecord } from '../state.ts';
import { onCall, type Placing, toPlace } from './waits.ts';

/** A fighter that has arrived patrols. The others stay away. */
function leaveUnplaced(play: CdtobPlay, step: Placing): void {
  const waiting = (step.kind === 'attack' ? onCall : toPlace)(play.seenBy(ONLOOKER), step);
  const away = waiting.filter(({ sortie }) => !sortie || step.kind === 'spot');
  for (const { id, sortie } of waiting) if (sortie) sortieOf(play.state, id, step.kind === 'spot' ? 'home' : 'patrol');
  if (away.length > 0) play.tell('everyone', { headline: `Not flying this turn: ${namesOf(away)}` }, 'routine');
}

/** Records that a question of the players' own table has been declined, or waved through. */
export function passQuestion(play: CdtobPlay, { kind, seat, unit }: Question): void {
  const { state } = play;
  if (kind === 'arrivals' || kind === 'initiative') rollForTurn(play);
  const isPlacing = kind === 'spot' || kind === 'fighters' || kind === 'attack';
  if (isPlacing) leaveUnplaced(play, { kind, seat });
  if (isPlacing || kind === 'smoke' || kind === 'fire')
    changeSide(state, seat, { passed: [...(sideRecord(state, seat).passed ?? []), kind] });
  if (!unit) return;
  const sortie = sortieOf(state, unit, usualMission(unitById(state, unit, 'aircraft').profile));
  if (kind === 'call-fire') sortie.mission = 'home';
  if (kind === 'redirect') sortie.point = 'primary';
  if (kind === 'flak') Object.assign(sortie, { shotAt: true, unmeasured: undefined });
  if (kind === 'strike') sortie.end = 'acted';
  if (kind === 'fight') sortie.foe = null;
}
