import { does, gridReference, headingText, inRange, plural, pointOf, shifted } from '../../toolkit.ts';
import { disembark } from '../actions/moving.ts';
import type { EpicPlay } from '../kit.ts';
import { isBroken } from '../resolvers/morale.ts';
import { type Drift, hitKills, type Loss, lossOf } from '../resolvers/shooting.ts';
import { cm, isAirborne } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { isAlive, isInert, isOnTable, passengersOf, victimOf } from './detachments.ts';

/** What a loss means to anyone, in a game or not. */
export function lossLines({ drift, stands }: Loss): string[] {
  const fall =
    drift && `The wreck drifts ${cm(drift.distance)} on ${headingText(drift.bearing)} and hits what is beneath.`;
  return [...(fall ? [fall] : []), ...(stands > 0 ? [`${plural(stands, 'stand')} aboard lost (our house rule).`] : [])];
}

function removeModels(play: EpicPlay, unit: Detachment, count: number): string {
  unit.models -= count;
  // A loss wakes a player who has left moves to be made for them.
  play.setStanding(unit.seat, { autopilot: false });
  play.involve(unit);
  if (!isAlive(unit)) return `${does(unit.name, 'is', 'are')} out of the game`;
  const breaks = unit.nerve === 'steady' && isBroken(unit, play.options);
  if (breaks) unit.nerve = isInert(unit) ? 'tested' : 'shaken';
  const news = breaks ? `, broken${isInert(unit) ? '' : ', and must test morale'}` : '';
  return `${unit.name}: ${unit.models} of ${unit.size} left${news}`;
}

function crush(play: EpicPlay, wreck: Detachment, { bearing, distance }: Drift): void {
  if (!play.scenario) return;
  const point = pointOf(shifted(wreck.at, bearing, distance));
  for (const unit of play.state.units) {
    if (!isOnTable(unit) || isAirborne(unit) || !inRange(unit.at, point, play.options['wreck-size'] / 2)) continue;
    const killed = hitKills(victimOf(play.state, unit), 0, play.options, play.dice);
    const headline = `The wreck of ${wreck.name} falls on ${unit.name} at ${gridReference(play.scenario.table, point)}`;
    play.tell(
      'everyone',
      killed ? { headline, reasons: takeModels(play, unit, 1) } : { headline: `${headline}, harmlessly` },
    );
  }
}

/** Takes a loss off a unit and its passengers, and says where that leaves them. */
export function suffer(play: EpicPlay, unit: Detachment, loss: Loss, by?: Detachment): string[] {
  if (loss.models === 0) return [];
  const passengers = passengersOf(play.state, unit);
  const lines = [removeModels(play, unit, loss.models)];
  if (by) by.kills += loss.models;
  let stands = loss.stands;
  for (const troops of passengers) {
    const share = Math.min(stands, troops.models);
    stands -= share;
    if (share > 0) lines.push(removeModels(play, troops, share));
    if (!isAirborne(unit) || !isAlive(troops)) disembark(troops, unit);
  }
  if (loss.drift) crush(play, unit, loss.drift);
  return lines;
}

/** The same for a loss that no resolver has rolled the consequences of. */
export function takeModels(play: EpicPlay, unit: Detachment, models: number): string[] {
  const loss = lossOf(victimOf(play.state, unit), models, play.options, play.dice);
  return [...lossLines(loss), ...suffer(play, unit, loss)];
}
