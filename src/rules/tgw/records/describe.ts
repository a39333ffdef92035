import { gridReference, lengthText, plural } from '../../toolkit.ts';
import type { TgwTable } from '../kit.ts';
import { EFFECT_NAMES, type Harm } from '../resolvers/damage.ts';
import { bandOf, RUDDER_NEEDS, TOP_SPEED } from '../resolvers/flight.ts';
import { type Aircraft, type Ground, MUNITIONS, type TgwUnit } from '../state.ts';
import { evasionOf, isLost } from './aircraft.ts';
import { type Fit, UNARMED, type Weapon } from './profiles.ts';

type Part = string | false | 0 | undefined;

const present = (parts: readonly Part[]): string[] => parts.filter((part) => typeof part === 'string');
const line = (...parts: Part[]): string => present(parts).join(' · ');

export const inches = (length: number): string => lengthText({ unit: 'in' }, length);

export const speedText = (speed: number): string => `${inches(speed)} (${bandOf(speed)})`;

/** What each piece of damage means for the aircraft. */
export function harmLines({ doom, topSpeed, ailerons, rudder, evasion }: Harm): string[] {
  if (doom) return [`${EFFECT_NAMES[doom]}: it will crash`];
  return present([
    topSpeed < TOP_SPEED && `engine damaged: at most ${inches(topSpeed)} a move`,
    ailerons && `ailerons damaged: ${plural(ailerons, 'turn')} fewer a move`,
    rudder && `rudder damaged: each turn needs ${RUDDER_NEEDS}+`,
    evasion === 'straight' && 'evading: must fly straight for a turn',
    evasion === 'straight-no-attacks' && 'evading: must fly straight for a turn and may not attack',
  ]);
}

export const weaponText = ({ range, strength, shots, type }: Weapon): string =>
  line(type.replace('-', ' '), inches(range), `Strength ${strength}`, plural(shots, 'shot'));

function armament({ crew, guns, rearGuns, gun, handWeapon }: Fit): Part[] {
  return [
    crew > 1 && `crew of ${crew}`,
    guns && plural(guns, 'fixed gun'),
    rearGuns && `${plural(rearGuns, 'rear gun')}${crew > 2 ? ' each' : ''}`,
    gun !== UNARMED.gun && gun,
    (guns === 0 || handWeapon !== UNARMED.handWeapon) && handWeapon,
  ];
}

export const fitText = (fit: Fit): string =>
  line(...armament(fit), fit.bombs && plural(fit.bombs, 'bomb'), fit.grenades && plural(fit.grenades, 'grenade'));

export const recordText = ({ kills, ace }: Aircraft): string => `${plural(kills, 'kill')}${ace ? ', an ace' : ''}`;

function aircraftText(aircraft: Aircraft): string {
  const { where, speed, fit, left, harm, thisTurn } = aircraft;
  const record = (aircraft.kills > 0 || aircraft.ace) && recordText(aircraft);
  if (where === 'crashed') return line('crashed', record);
  if (isLost(aircraft)) return line(...harmLines(harm), record);
  const flying = speed === null ? 'no speed yet' : speedText(speed);
  return line(
    { flying, landed: 'landed', 'off-table': 'off the table' }[where],
    ...armament(fit),
    ...MUNITIONS.map((kind) => (fit[`${kind}s`] || left[kind]) && `${plural(left[kind], kind)} left`),
    record,
    ...harmLines({ ...harm, evasion: evasionOf(aircraft) }),
    thisTurn.usedRunway ? 'used the runway' : thisTurn.moved && 'moved',
    ...thisTurn.acted.map((man) => `${man} has acted`),
  );
}

function groundText({ kind, models, weapon, weapons, toughness, skill, cover, pinned, fired }: Ground): string {
  if (models === 0) return 'destroyed';
  return line(
    kind === 'target' && 'a target',
    plural(models, 'model'),
    weapons && `${Math.min(weapons, models)} × ${weapon}`,
    toughness && `Toughness ${toughness}`,
    skill && `BS ${skill}`,
    cover && 'in cover',
    pinned !== 'no' && 'pinned',
    fired && 'has fired',
  );
}

export function describe(unit: TgwUnit, { scenario }: Pick<TgwTable, 'scenario'>): string {
  const square = scenario && unit.pose && gridReference(scenario.table, unit.pose);
  return line(square, unit.kind === 'aircraft' ? aircraftText(unit) : groundText(unit));
}
