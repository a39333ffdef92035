import type { Choice, InputOf, Setting } from '../../toolkit.ts';
import type { CdtobKit, CdtobTable } from '../kit.ts';
import type { Flyer } from '../records/sorties.ts';
import { hasController, standsInPlay } from '../records/stands.ts';
import { weaponOf } from '../resolvers/attack.ts';
import type { Aircraft, Stand, State } from '../state.ts';
import { button, type SMOKE_FIELDS } from './inputs.ts';

/** A strike by a type of aircraft. Its buttons carry all that the next roll needs, so the chain works without a game. */
export interface Link {
  flyer: Flyer;
  /** The last roll was made on a real table, so the next one's form asks for dice too. */
  byHand?: boolean;
}

const carried = ({ profile, mission }: Flyer): { aircraft: string; strafing?: boolean } => ({
  aircraft: profile.name,
  ...(mission === 'strafe' && { strafing: true }),
});

export const flakChoice = ({ flyer, byHand }: Link): Choice =>
  button('Flak…', 'flak', carried(flyer), {
    style: 'primary',
    form: byHand ? ['guns', 'pilot', 'rolled'] : ['guns', 'pilot'],
  });

/** The enemy stands that an attack must be told about. Flak alone does not count: some groups track only their guns. */
export const trackedTargets = (state: State, { seat }: Flyer): Stand[] =>
  seat === undefined ? [] : standsInPlay(state).filter((stand) => stand.seat !== seat && !stand.gun);

export const asksOdds = (input: object): boolean => 'odds' in input && input.odds === true;

export const linkFor = (flyer: Flyer, input: object): Link => ({ flyer, byHand: 'rolled' in input });

/** A form's field for real dice, in a game where somebody may enter them. */
export const diceField = ({ hasUmpire, options }: Setting<CdtobKit>): 'rolled'[] =>
  hasUmpire || ('real-dice' in options && options['real-dice'] === true) ? ['rolled'] : [];

/** Asks what is under a unit's attack, and no more than its weapon and the game's record leave open. */
export function attackForm(table: CdtobTable, flyer: Flyer): Choice {
  const { kind, attacks } = weaponOf(flyer.profile, flyer.mission === 'strafe', table.options);
  const named = trackedTargets(table.view, flyer).length > 0;
  const splits = kind !== 'he' && attacks > 1;
  const guided = flyer.seat !== undefined && hasController(table.view, flyer.seat);
  const facts = named
    ? (['stands', 'near', ...(guided ? (['spotted'] as const) : [])] as const)
    : (['targets', 'quality', kind === 'anti-armour' ? 'armour' : 'cover'] as const);
  return button(
    `Attack with ${flyer.name}…`,
    'attack',
    { aircraft: flyer.id ?? flyer.name, ...(splits && { split: true }) },
    { form: [...facts, ...(splits ? (['split'] as const) : []), ...diceField(table)] },
  );
}

export function attackChoices({ flyer, byHand }: Link, label: string, penalty = 0): Choice[] {
  const input = { ...carried(flyer), ...(penalty > 0 && { penalty }) };
  const dice = byHand ? (['rolled'] as const) : [];
  const protection = flyer.profile.penetration ? 'armour' : 'cover';
  return [
    button(label, 'attack', input),
    ...(byHand ? [button('Enter its dice…', 'attack', input, { form: dice })] : []),
    button('Describe the target…', 'attack', input, { form: ['targets', 'quality', protection, ...dice] }),
  ];
}

export const callFireChoice = (spotter: string | undefined, dice: readonly 'rolled'[] = []): Choice =>
  button('Call fire…', 'call-fire', { spotter }, { form: ['range', 'target', 'posture', 'battery', ...dice] });

export const smokeChoice = (table: CdtobTable, input: InputOf<typeof SMOKE_FIELDS>): Choice =>
  button(
    'Request smoke…',
    'smoke',
    { dedicated: false, caller: 'regular', ...input, rolled: undefined },
    { form: ['dedicated', 'caller', 'suppressed', ...diceField(table)] },
  );

export const barChoice = ({ id, name }: Aircraft): Choice =>
  button(`Our patrols bar ${name}`, 'declare', { aircraft: id, fact: 'barred' });
