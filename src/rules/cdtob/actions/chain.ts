import type { Choice, Input } from '../../../report/report.ts';
import type { Flyer } from '../sorties.ts';

/** A strike under way. Its buttons carry all that the next roll needs, so the chain works without a game. */
export interface Link {
  flyer: Flyer;
  /** The last roll was made on a real table, so the next one's form asks for dice too. */
  byHand?: boolean;
}

export const rolledByHand = (input: object): boolean => 'rolled' in input;

function carried({ id, profile, mission }: Flyer): Input {
  return id ? { aircraft: id } : { aircraft: profile.name, ...(mission === 'strafe' && { strafing: true }) };
}

export function flakChoice({ flyer, byHand }: Link): Choice {
  const form = ['guns', ...(flyer.id ? [] : ['pilot']), ...(byHand ? ['rolled'] : [])];
  return { label: 'Flak…', style: 'primary', command: 'cdtob flak', input: carried(flyer), form };
}

/** A unit's penalty is the game's to remember; a type's travels in the button. */
export function attackChoices({ flyer, byHand }: Link, label: string, penalty = 0): Choice[] {
  const input = { ...carried(flyer), ...(!flyer.id && penalty > 0 && { penalty }) };
  const dice = byHand ? ['rolled'] : [];
  const target = flyer.id ? ['stands', 'near'] : ['targets', 'quality', flyer.profile.penetration ? 'armour' : 'cover'];
  return [
    { label, command: 'cdtob attack', input },
    ...(byHand ? [{ label: 'Enter its dice…', command: 'cdtob attack', input, form: dice }] : []),
    {
      label: flyer.id ? 'Name the targets…' : 'Describe the target…',
      command: 'cdtob attack',
      input,
      form: [...target, ...dice],
    },
  ];
}

export const callFireChoice = (spotter: string | undefined): Choice => ({
  label: 'Call fire…',
  command: 'cdtob call-fire',
  input: { spotter },
  form: ['range', 'target', 'posture'],
});
