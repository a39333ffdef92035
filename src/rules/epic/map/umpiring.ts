// The steps that need the map, which players at their own table see to themselves.
import { finishGame, holderOf, homeEdge, objectivesOf, onEdge, pointText, scenarioOf } from '../../toolkit.ts';
import type { EpicPlay } from '../kit.ts';
import { unitsOf } from '../records/detachments.ts';
import { replacing } from '../records/profiles.ts';
import { pastThePost, talliesOf, whyNoClaim } from '../records/scoring.ts';
import { isAirborne } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { activate, activationOf } from './activation.ts';
import { wholeTable } from './viewpoints.ts';

/** Moves a unit that is falling back. A landed Floater takes off to do so. */
export function retreat(play: EpicPlay, unit: Detachment): void {
  const scenario = scenarioOf(play);
  const home = pointText(onEdge(scenario.table, homeEdge(scenario, unit.seat), unit.at));
  const to = unit.profile.move > 0 ? home : undefined;
  const elevation = unit.kind === 'floater' && !isAirborne(unit) ? 'low' : undefined;
  activate(play, activationOf(wholeTable(play), unit, 'fall-back', { unit: unit.id, to, elevation }));
}

export function claimObjectives(play: EpicPlay): void {
  const { state, options } = play;
  const claimants = state.units
    .filter((unit) => !whyNoClaim(state, unit, options))
    .map(({ at, seat }) => ({ ...at, seat }));
  for (const { name, ...at } of objectivesOf(scenarioOf(play).table)) {
    const seat = holderOf(at, claimants, options['objective-range']);
    if (seat === undefined || state.objectives.some((held) => held.name === name && held.seat === seat)) continue;
    state.objectives = replacing(state.objectives, { name, seat });
    play.tell('everyone', { headline: `${seat} takes ${name}` });
  }
}

export function finishIfOver(play: EpicPlay): boolean {
  const { state, options, seats } = play;
  const tallies = talliesOf(state, seats, options);
  const endings = [
    pastThePost(tallies, options).length > 0 && `A side has reached ${options['points-to-win']} victory points.`,
    seats.some((seat) => unitsOf(state, seat).length === 0) && 'A side has no units left.',
    play.turn >= scenarioOf(play).turns && 'That was the last turn.',
  ];
  const why = endings.find(Boolean);
  if (why) finishGame(play, tallies, why);
  return Boolean(why);
}
