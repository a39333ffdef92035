import {
  capitalised,
  findUnit,
  needed,
  refuse,
  refuseUnused,
  slash,
  speaksFor,
  untrackedFireRule,
} from '../../toolkit.ts';
import type { Options } from '../options.ts';
import { refuseLost } from '../records/aircraft.ts';
import { harmLines } from '../records/describe.ts';
import { type Blow, EFFECT_NAMES, type Harm, type Hit, harmOf, rollChart } from '../resolvers/damage.ts';
import { bandOf } from '../resolvers/flight.ts';
import type { State } from '../state.ts';
import { speedOf } from './attacker.ts';
import { resolver } from './inputs.ts';
import { applyToll } from './targets.ts';

interface Struck extends Blow {
  hit: Hit;
  name: string;
  id?: string;
  parked?: boolean;
}

function struck(input: { hit: Hit; strength?: number; speed?: number }, options: Options, view?: State): Struck {
  const { hit, speed, strength = options['lmg-strength'] } = input;
  const fast = speed !== undefined && bandOf(speed) === 'fast';
  return {
    name: 'The aircraft',
    hit,
    strength,
    fast,
    pilotToughness: options['pilot-toughness'],
    charts: view?.charts,
  };
}

const explain = ({ hit, fast, strength }: Struck): string[] => [
  `A ${hit} hit at Strength ${strength}${hit === 'penetrating' && fast ? ', which only glances at fast speed' : ''}`,
];

const consequences = (harm: Harm, { parked }: Struck): string[] =>
  parked && harm.doom ? ['It is destroyed where it stands'] : harmLines(harm).map(capitalised);

export const damage = resolver('damage', {
  description: 'Roll on an aircraft damage chart',
  quick: struck,
  gather(input, table): Struck {
    const aircraft = findUnit(table, needed(input.aircraft, 'aircraft'), 'aircraft');
    const { id, name, where } = aircraft;
    const parked = where === 'landed';
    if (!speaksFor(table.viewer, aircraft.seat))
      refuse(`Damage follows from fire, such as ${slash('/tgw dogfight')}. ${untrackedFireRule(aircraft)}`);
    refuseLost(aircraft);
    if (where === 'off-table') refuse(`${name} is off the table, where nothing can hit it.`);
    if (parked) refuseUnused(input, ['speed'], 'does not apply to a parked aircraft');
    const speed = parked ? undefined : speedOf(aircraft, input.speed);
    return { ...struck({ ...input, speed }, table.options, table.view), id, name, parked };
  },
  resolve: (given, dice) => rollChart(given.hit, given, dice),
  report: (effect, given) => ({
    headline: `${given.name}: ${EFFECT_NAMES[effect]}`,
    reasons: [...explain(given), ...consequences(harmOf(effect), given)],
    tone: harmOf(effect).doom && 'bad',
  }),
  label: (effect) => [capitalised(EFFECT_NAMES[effect]), ...(harmOf(effect).doom ? ['It will crash'] : [])],
  explain,
  apply: (effect, held, play) => applyToll({ harm: harmOf(effect) }, held, play),
});
