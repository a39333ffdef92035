import { type Choice, doneButton } from '../../toolkit.ts';
import type { TgwPlay } from '../kit.ts';
import type { Options } from '../options.ts';
import { attackBar, freeCrew, isFalling, isFast, isLost } from '../records/aircraft.ts';
import { type Aircraft, MUNITIONS, type TgwUnit } from '../state.ts';
import { button } from './inputs.ts';

export const END_TURN: Choice = doneButton('End my turn');

const SHOT_FORM = ['target', 'range'] as const;
const MOST_READY = 5;

export const crashButton = ({ id, name }: Aircraft): Choice =>
  button(`Crash ${name}`, 'crash', { aircraft: id }, { style: 'danger' });

export const speedButton = ({ id, name }: Aircraft): Choice =>
  button(`Move ${name}`, 'speed', { aircraft: id }, { form: ['speed', 'turns'] });

function firstStep(unit: TgwUnit): Choice[] {
  if (isLost(unit)) return [];
  if (unit.kind === 'aircraft') return unit.thisTurn.moved || unit.thisTurn.acted.length > 0 ? [] : [speedButton(unit)];
  if (unit.weapons === 0 || unit.fired || unit.pinned !== 'no') return [];
  return [button(`Fire ${unit.name}`, 'ground-fire', { unit: unit.id }, { form: SHOT_FORM })];
}

/** How the first few of these units would begin their turn, crashes first. */
export function readyButtons(units: readonly TgwUnit[]): Choice[] {
  const crashes = units.flatMap((unit) => (unit.kind === 'aircraft' && isFalling(unit) ? [crashButton(unit)] : []));
  return [...crashes, ...units.flatMap(firstStep)].slice(0, MOST_READY);
}

function attackButtons(aircraft: Aircraft, options: Options): Choice[] {
  if (freeCrew(aircraft).length === 0) return [];
  const input = { aircraft: aircraft.id };
  const canDrop = !attackBar(aircraft, 'drop', options) && !isFast(aircraft);
  const drops = MUNITIONS.filter((weapon) => canDrop && aircraft.left[weapon] > 0).map((weapon) =>
    button(`Drop a ${weapon}`, 'drop', { ...input, weapon }),
  );
  const shots = [
    button('Fire at an aircraft', 'dogfight', input, { form: SHOT_FORM }),
    button('Strafe', 'strafe', input, { form: SHOT_FORM }),
  ];
  return attackBar(aircraft, 'fire', options) ? drops : [...drops, ...shots];
}

/** What a side may do on its own table once this unit has moved or attacked. The bot's table has prompts instead. */
export function nextSteps(unit: TgwUnit, { state, options, scenario }: TgwPlay): Choice[] {
  if (scenario) return [];
  const attacks = unit.kind === 'aircraft' && !isLost(unit) ? attackButtons(unit, options) : [];
  const others = state.units.filter((other) => other.seat === unit.seat && !isLost(other));
  return [...attacks, ...readyButtons(others), END_TURN];
}
