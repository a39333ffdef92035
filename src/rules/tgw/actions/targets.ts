import { type Aftermath, capitalised, plural, type Report, unitById } from '../../toolkit.ts';
import type { TgwPlay, TgwTable } from '../kit.ts';
import { shelterOf } from '../map/shelter.ts';
import type { Options } from '../options.ts';
import { inflict, isFalling, isFast, isLost } from '../records/aircraft.ts';
import { describe, harmLines } from '../records/describe.ts';
import { hasBegunTurn } from '../records/turn.ts';
import { IMPOSSIBLE } from '../resolvers/casualties.ts';
import { ARMOUR, combined, type Harm, UNHARMED } from '../resolvers/damage.ts';
import type { Aim } from '../resolvers/gunnery.ts';
import type { Target, Toll } from '../resolvers/shooting.ts';
import type { State, TgwUnit } from '../state.ts';

/** A target with its name, and with its id if it is a unit in the game. */
export interface Quarry extends Target {
  name: string;
  id?: string;
  parked?: boolean;
}

export const aircraftQuarry = (fast: boolean, options: Options, view?: State): Quarry => ({
  name: 'the aircraft',
  airframe: { fast, pilotToughness: options['pilot-toughness'], charts: view?.charts },
});

export function groundQuarry(models: number, toughness: number | undefined, cover: boolean, options: Options): Quarry {
  const save = cover ? options['cover-save'] : IMPOSSIBLE;
  return { name: 'the target', victims: { models, toughness: toughness ?? options.toughness, save } };
}

export function quarryOf(
  unit: TgwUnit,
  { options, scenario, view }: Pick<TgwTable, 'options' | 'scenario'> & { view: State | undefined },
): Quarry {
  const { id, name } = unit;
  if (unit.kind === 'aircraft')
    return { id, parked: unit.where === 'landed', ...aircraftQuarry(isFast(unit), options, view), name };
  const cover = unit.cover || shelterOf(unit, { scenario }).cover;
  const toughness = unit.toughness ?? (unit.kind === 'target' ? options['target-toughness'] : undefined);
  return { id, ...groundQuarry(unit.models, toughness, cover, options), name };
}

function armourText(strength: number, fast: boolean): string {
  const glances = ARMOUR - strength;
  if (glances > 6) return `Strength ${strength} cannot harm it`;
  if (fast) return `${Math.max(1, glances)}+ glances, and nothing penetrates at fast speed`;
  if (glances < 1) return 'every hit penetrates';
  return glances === 6 ? 'a 6 glances' : `a ${glances} glances, and ${glances + 1}+ penetrates`;
}

export function quarryLines({ airframe, victims }: Quarry, strength: number): string[] {
  if (airframe) return [`Armour ${ARMOUR}: ${armourText(strength, airframe.fast)}`];
  if (!victims) return [];
  return [`Toughness ${victims.toughness}${victims.save < IMPOSSIBLE ? `, saving on ${victims.save}+ in cover` : ''}`];
}

const isDamaged = (harm: Harm): boolean => harmLines({ ...harm, evasion: 'none' }).length > 0;

/** A toll's row in the odds, then the totals that it counts towards. */
export function tollLabels({ hits, harm, lost, pinned }: Toll): string[] {
  if (lost !== undefined)
    return [`${plural(lost, 'model')} lost`, ...(lost > 0 ? ['Any loss'] : []), ...(pinned ? ['Pinned'] : [])];
  if (hits === 0) return [harm ? 'No hits' : '0 hits'];
  const totals = ['At least one hit'];
  if (!harm) return [plural(hits, 'hit'), ...totals];
  if (harm.doom) return ['Shot down', ...totals];
  if (isDamaged(harm)) return ['Damaged', ...totals];
  return [harm.evasion === 'none' ? 'Hit, to no effect' : 'Forced to evade', ...totals];
}

function tollHeadline(firer: string, { hits, harm, lost, pinned }: Toll, { name, victims, parked }: Quarry): string {
  if (hits === 0) return `${firer} misses ${name}`;
  if (harm?.doom) return `${firer} ${parked ? 'destroys' : 'shoots down'} ${name}`;
  if (harm && isDamaged(harm)) return `${firer} damages ${name}`;
  if (harm && harm.evasion !== 'none') return `${firer} forces ${name} to evade`;
  if (lost && lost === victims?.models) return `${firer} destroys ${name}`;
  const scores = `${firer} scores ${plural(hits, 'hit')} on ${name}`;
  if (lost || pinned) return `${scores}: ${plural(lost ?? 0, 'model')} lost${pinned ? ', and pinned' : ''}`;
  return harm || victims ? `${scores}, to no effect` : scores;
}

export function tollReport(
  firer: string,
  toll: Toll,
  quarry: Quarry,
  { why, strength }: Pick<Aim, 'why' | 'strength'>,
): Report {
  const effects = harmLines(toll.harm ?? UNHARMED).map(capitalised);
  return {
    headline: capitalised(tollHeadline(firer, toll, quarry)),
    reasons: [...why, ...(toll.hits > 0 ? quarryLines(quarry, strength) : []), ...(quarry.parked ? [] : effects)],
    tone: toll.harm?.doom || toll.lost ? 'good' : undefined,
  };
}

/** Marks a toll on the unit that took it, and says how that unit now stands. */
export function applyToll({ harm, lost = 0, pinned }: Omit<Toll, 'hits'>, { id }: Quarry, play: TgwPlay): Aftermath {
  if (id === undefined) return {};
  const unit = unitById(play.state, id);
  if (unit.kind !== 'aircraft') {
    unit.models -= lost;
    if (pinned) unit.pinned = hasBegunTurn(play.state, unit.seat) ? 'next-turn' : 'this-turn';
    return lost > 0 && !isLost(unit) ? { reasons: [`${unit.name}: ${describe(unit, play)}`] } : {};
  }
  const fresh = harmLines(harm ?? UNHARMED).join();
  const inAll = harmLines(combined(unit.harm, harm ?? UNHARMED));
  inflict(unit, harm ?? UNHARMED);
  if (!isFalling(unit))
    return fresh && fresh !== inAll.join() ? { reasons: [`${unit.name} in all: ${inAll.join('; ')}`] } : {};
  return {
    next: `${unit.name} crashes at the start of ${unit.seat}’s next turn`,
  };
}

export function countHits({ state, scenario }: TgwPlay, seat: string, hits: number): void {
  if (scenario) state.hits[seat] = (state.hits[seat] ?? 0) + hits;
}
