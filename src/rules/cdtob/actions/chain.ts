import type { Choice, Input } from '../../../report/report.ts';
import type { Flyer } from '../sorties.ts';
import { standsInPlay } from '../stands.ts';
import type { Seen, Stand, State } from '../state.ts';

/** A strike under way. Its buttons carry all that the next roll needs, so the chain works without a game. */
export interface Link {
  flyer: Flyer;
  /** The last roll was made on a real table, so the next one's form asks for dice too. */
  byHand?: boolean;
  /** The game tracks the stands that it may hit. */
  namesTargets?: boolean;
}

function carried({ id, profile, mission }: Flyer): Input {
  return id ? { aircraft: id } : { aircraft: profile.name, ...(mission === 'strafe' && { strafing: true }) };
}

export function flakChoice({ flyer, byHand }: Link): Choice {
  const form = ['guns', ...(flyer.id ? [] : ['pilot']), ...(byHand ? ['rolled'] : [])];
  return { label: 'Flak…', style: 'primary', command: 'cdtob flak', input: carried(flyer), form };
}

/** The enemy stands that an attack must be told about. Flak alone does not count: some groups track only their guns. */
export const trackedTargets = (state: State, { seat }: Flyer): Stand[] =>
  seat === undefined ? [] : standsInPlay(state).filter((stand) => stand.seat !== seat && !stand.gun);

export const asksOdds = (input: object): boolean => 'odds' in input && input.odds === true;

export const linkFor = (flyer: Flyer, input: object, table: Seen | undefined): Link => ({
  flyer,
  byHand: 'rolled' in input,
  namesTargets: table && trackedTargets(table.view, flyer).length > 0,
});

/** A unit's penalty is the game's to remember; a type's travels in the button. */
export function attackChoices({ flyer, byHand, namesTargets }: Link, label: string, penalty = 0): Choice[] {
  const input = { ...carried(flyer), ...(!flyer.id && penalty > 0 && { penalty }) };
  const attack = { command: 'cdtob attack', input };
  const dice = byHand ? ['rolled'] : [];
  const described = ['targets', 'quality', flyer.profile.penetration ? 'armour' : 'cover', ...dice];
  if (namesTargets) {
    return [
      { ...attack, label: `${label}…`, form: ['stands', 'near', ...dice] },
      { ...attack, label: 'Nothing in the square', input: { ...input, targets: 0 } },
    ];
  }
  return [
    { ...attack, label },
    ...(byHand ? [{ ...attack, label: 'Enter its dice…', form: dice }] : []),
    { ...attack, label: 'Describe the target…', form: described },
  ];
}

export const callFireChoice = (spotter: string | undefined): Choice => ({
  label: 'Call fire…',
  command: 'cdtob call-fire',
  input: { spotter },
  form: ['range', 'target', 'posture'],
});
