import type { Choice } from '../../report/report.ts';
import { attackBar, freeCrew, isFalling, isFast, isLost } from './aircraft.ts';
import type { TgwPlay } from './kit.ts';
import type { Options } from './options.ts';
import { type Aircraft, MUNITIONS, type TgwUnit } from './state.ts';

export const END_TURN: Choice = { label: 'End my turn', command: 'game done', input: {} };

const SHOT_FORM = ['target', 'range'];
const MOST_READY = 5;

export const crashButton = ({ id, name }: Aircraft): Choice => ({
  label: `Crash ${name}`,
  style: 'danger',
  command: 'tgw crash',
  input: { aircraft: id },
});

export const speedButton = ({ id, name }: Aircraft): Choice => ({
  label: `Move ${name}`,
  command: 'tgw speed',
  input: { aircraft: id },
  form: ['speed', 'turns'],
});

function firstStep(unit: TgwUnit): Choice[] {
  if (isLost(unit)) return [];
  if (unit.kind === 'aircraft') return unit.thisTurn.moved || unit.thisTurn.acted.length > 0 ? [] : [speedButton(unit)];
  if (unit.weapons === 0 || unit.fired || unit.pinned !== 'no') return [];
  return [{ label: `Fire ${unit.name}`, command: 'tgw ground-fire', input: { unit: unit.id }, form: SHOT_FORM }];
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
  const drops = MUNITIONS.filter((weapon) => canDrop && aircraft.left[weapon] > 0).map((weapon) => ({
    label: `Drop a ${weapon}`,
    command: 'tgw drop',
    input: { ...input, weapon },
  }));
  const shots = [
    { label: 'Fire at an aircraft', command: 'tgw dogfight', input, form: SHOT_FORM },
    { label: 'Strafe', command: 'tgw strafe', input, form: SHOT_FORM },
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
