import { oneOf, refuseUnused, required, unitName } from '../../../engine/contract/inputs.ts';
import { speaksFor } from '../../../engine/facts.ts';
import { untrackedFireRule } from '../../../engine/orders/actors.ts';
import { findUnit, needed } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import { capitalised } from '../../../report/text.ts';
import { refuseLost } from '../aircraft.ts';
import { ATTACKER_FIELDS, speedOf } from '../attacker.ts';
import { harmLines } from '../describe.ts';
import { resolver } from '../kit.ts';
import { type Options, strengthField } from '../options.ts';
import { type Blow, EFFECT_NAMES, type Harm, type Hit, harmOf, rollChart } from '../resolvers/damage.ts';
import { bandOf } from '../resolvers/flight.ts';
import { applyToll } from '../targets.ts';

interface Struck extends Blow {
  hit: Hit;
  name: string;
  id?: string;
  parked?: boolean;
}

function struck(input: { hit: Hit; strength?: number; speed?: number }, options: Options): Struck {
  const { hit, speed, strength = options['lmg-strength'] } = input;
  const fast = speed !== undefined && bandOf(speed) === 'fast';
  return { name: 'The aircraft', hit, strength, fast, pilotToughness: options['pilot-toughness'] };
}

const explain = ({ hit, fast, strength }: Struck): string[] => [
  `A ${hit} hit at Strength ${strength}${hit === 'penetrating' && fast ? ', which only glances at fast speed' : ''}`,
];

const consequences = (harm: Harm, { parked }: Struck): string[] =>
  parked && harm.doom ? ['It is destroyed where it stands'] : harmLines(harm).map(capitalised);

export const damage = resolver({
  name: 'damage',
  description: 'Roll on an aircraft damage chart',
  inputs: {
    hit: required(oneOf('The kind of hit', ['glancing', 'penetrating'])),
    aircraft: unitName('The aircraft hit', 'mine', 'aircraft'),
    strength: strengthField('Of the weapon'),
    speed: ATTACKER_FIELDS.speed,
  },
  quick: struck,
  gather(input, table): Struck {
    const aircraft = findUnit(table, needed(input.aircraft, 'aircraft'), 'aircraft');
    const { id, name, where } = aircraft;
    const parked = where === 'landed';
    if (!speaksFor(table.viewer, aircraft.seat))
      refuse(`Damage follows from fire, such as /tgw dogfight. ${untrackedFireRule(aircraft)}`);
    refuseLost(aircraft);
    if (where === 'off-table') refuse(`${name} is off the table, where nothing can hit it.`);
    if (parked) refuseUnused(input, ['speed'], 'does not apply to a parked aircraft');
    const speed = parked ? undefined : speedOf(aircraft, input.speed);
    return { ...struck({ ...input, speed }, table.options), id, name, parked };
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
