import type { Choice } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import type { Flyer } from '../records/sorties.ts';
import { standsInPlay } from '../records/stands.ts';
import type { Stand, State } from '../state.ts';
import { button } from './inputs.ts';

/** A strike under way. Its buttons carry all that the next roll needs, so the chain works without a game. */
export interface Link {
  flyer: Flyer;
  /** The last roll was made on a real table, so the next one's form asks for dice too. */
  byHand?: boolean;
  /** The game tracks the stands that it may hit. */
  namesTargets?: boolean;
}

function carried({ id, profile, mission }: Flyer): { aircraft: string; strafing?: boolean } {
  return id ? { aircraft: id } : { aircraft: profile.name, ...(mission === 'strafe' && { strafing: true }) };
}

export function flakChoice({ flyer, byHand }: Link): Choice {
  const form = (['guns', 'pilot', 'rolled'] as const).filter(
    (name) => ({ guns: true, pilot: !flyer.id, rolled: byHand })[name],
  );
  return button('Flak…', 'flak', carried(flyer), { style: 'primary', form });
}

/** The enemy stands that an attack must be told about. Flak alone does not count: some groups track only their guns. */
export const trackedTargets = (state: State, { seat }: Flyer): Stand[] =>
  seat === undefined ? [] : standsInPlay(state).filter((stand) => stand.seat !== seat && !stand.gun);

export const asksOdds = (input: object): boolean => 'odds' in input && input.odds === true;

export const linkFor = (flyer: Flyer, input: object, table: CdtobTable | undefined): Link => ({
  flyer,
  byHand: 'rolled' in input,
  namesTargets: table && trackedTargets(table.view, flyer).length > 0,
});

/** A unit's penalty is the game's to remember; a type's travels in the button. */
export function attackChoices({ flyer, byHand, namesTargets }: Link, label: string, penalty = 0): Choice[] {
  const input = { ...carried(flyer), ...(!flyer.id && penalty > 0 && { penalty }) };
  const dice = byHand ? (['rolled'] as const) : [];
  if (namesTargets) {
    return [
      button(`${label}…`, 'attack', input, { form: ['stands', 'near', ...dice] }),
      button('Nothing in the square', 'attack', { ...input, targets: 0 }),
    ];
  }
  const protection = flyer.profile.penetration ? 'armour' : 'cover';
  return [
    button(label, 'attack', input),
    ...(byHand ? [button('Enter its dice…', 'attack', input, { form: dice })] : []),
    button('Describe the target…', 'attack', input, { form: ['targets', 'quality', protection, ...dice] }),
  ];
}

export const callFireChoice = (spotter: string | undefined): Choice =>
  button('Call fire…', 'call-fire', { spotter }, { form: ['range', 'target', 'posture'] });
