import { plural, type Section, someNames, unitsOfKind } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { type AircraftProfile, ROLE_NAMES } from '../resolvers/aircraft.ts';
import { type TargetType, weaponOf } from '../resolvers/attack.ts';
import { GROUND_NAMES } from '../resolvers/eligibility.ts';
import { reachOf } from '../resolvers/flak.ts';
import type { Aircraft, Arrival, FlakPriority, Mark, Sortie, Stand } from '../state.ts';
import { LAST_TURN } from '../state.ts';
import { describeGun } from './guns.ts';
import { airOrder } from './sorties.ts';

export const namesOf = (units: readonly { name: string }[]): string =>
  someNames([...new Set(units.map(({ name }) => name))], 'and');

const joined = (parts: readonly (string | false | null | undefined)[]): string => parts.filter(Boolean).join(' · ');

export function describeProfile(profile: AircraftProfile, rules: Options): string {
  const { role, penetration, build, guns } = profile;
  const { kind, hit, square, attacks } = weaponOf(profile, false, rules);
  return joined([
    role === 'spotter' && 'calls fire',
    role === 'fighter' && 'patrols',
    kind === 'he' && `HE ${hit} on a ${square}″ square`,
    penetration &&
      `penetration ${penetration.cd ?? `${rules['bu-181-penetration']} (ours)`} CD, ${penetration.bob} Bob`,
    profile.weapon && `${plural(attacks, 'attack')} at ${hit}`,
    (role === 'fighter' || role === 'strafer') && (guns >= 2 ? 'can strafe' : 'too few guns to strafe'),
    build !== 'ordinary' && build,
  ]);
}

function arrivalText({ on, from, until }: Arrival): string {
  const turns = until < LAST_TURN ? `, turns ${from}–${until}` : from > 1 ? `, from turn ${from}` : '';
  return `arrives on ${on} or less${turns}`;
}

const SORTIE_ENDS = { aborted: 'aborted', barred: 'turned back by a patrol', acted: 'sortie made' };

function sortieText({ mission, point, penalty, end }: Sortie): string {
  if (end) return SORTIE_ENDS[end];
  if (!mission) return 'arrived, not yet placed';
  return joined([
    mission === 'home' ? 'gone home' : `placed to ${mission}`,
    point && `${point} point`,
    penalty > 0 && `flak −${penalty}`,
  ]);
}

export function describeAircraft({ name, profile, pilot, arrival, sortie, lost, kills }: Aircraft): string {
  const role = ROLE_NAMES[profile.role];
  const type = profile.name === name || profile.name.toLowerCase() === role ? role : `${profile.name}, ${role}`;
  const tally = kills > 0 && plural(kills, 'kill');
  if (lost) return joined([type, 'shot down', tally]);
  return joined([
    type,
    `${pilot} pilot`,
    arrival ? arrivalText(arrival) : !sortie && 'on call',
    sortie && sortieText(sortie),
    tally,
  ]);
}

const TYPE_NAMES: Record<TargetType, string> = {
  personnel: 'personnel',
  soft: 'soft vehicle',
  'weak-afv': 'weak AFV',
  afv: 'AFV',
};

const MARK_NAMES: Record<Mark, string> = {
  moving: 'moving',
  fired: 'has fired flak',
  suppressed: 'suppressed',
  'forced-back': 'forced back',
  'near-strike': '−2 morale',
  'must-test': 'must test morale',
  tested: 'morale tested',
};

function standProfile(stand: Stand): string {
  const { name, type, gun, company } = stand;
  return joined([
    `${stand.quality} ${TYPE_NAMES[type]}`,
    gun && `${describeGun(gun)} flak to ${reachOf(gun)}″`,
    stand.march && stand.march.speed > 0 && `moves ${stand.march.speed}″`,
    stand.controller && 'air controller',
    type.endsWith('afv') && `armour ${stand.armour}, weight ${stand.weight}`,
    `morale ${stand.morale}${name.startsWith(company) ? '' : ` (${company})`}`,
  ]);
}

/** Given the `lead` stand of its company, it leaves out a profile that would only repeat the lead's. */
export function describeStand(stand: Stand, turn: number, lead = stand): string {
  const { type, ground, cover, marks } = stand;
  if (stand.fate !== 'in play') return stand.fate;
  const profile = standProfile(stand);
  return joined([
    lead.id !== stand.id && standProfile(lead) === profile ? `as ${lead.name}` : profile,
    ground !== 'open' && GROUND_NAMES[ground],
    type === 'personnel' && cover !== 'open' && !(ground === 'works' && cover === 'fortified') && `${cover} cover`,
    stand.pinnedUntil >= turn && 'pinned',
    ...marks.filter((mark) => mark !== 'must-test' || !marks.includes('tested')).map((mark) => MARK_NAMES[mark]),
  ]);
}

export const PRIORITY_NAMES: Record<FlakPriority, string> = {
  nearest: 'the nearest aircraft',
  'anti-armour': 'anti-armour aircraft',
  bombers: 'aircraft with bombs or rockets',
};

export function conditions({ view, seats }: Pick<CdtobTable, 'view' | 'seats'>): Section {
  const order = airOrder(view, seats);
  const why = view.superiority ? `${view.superiority} has air superiority` : 'by initiative';
  const rostered = unitsOfKind(view, 'aircraft').some(({ arrival, lost }) => arrival && !lost);
  const lines = [
    view.visibility === null ? 'Visibility unlimited' : `Visibility ${view.visibility}″`,
    order ? `${order[0]} places aircraft first (${why})` : 'No air superiority: initiative decides who places first',
    view.initiative && `${view.initiative} has the initiative`,
    rostered && !view.arrivalsRolled && 'Arrivals are still to be rolled',
    ...view.sides.map(
      ({ seat, battery, smoke }) =>
        battery && joined([`${seat}’s marking battery: ${battery}`, smoke && `smoke ${smoke}`]),
    ),
    ...view.sides.map(
      ({ seat, priority }) => priority !== 'nearest' && `${seat}’s guns fire first at ${PRIORITY_NAMES[priority]}`,
    ),
    view.profiles.length + view.gunProfiles.length > 0 &&
      `Your own types: ${[...view.profiles, ...view.gunProfiles].map(({ name }) => name).join(', ')}`,
  ];
  return { title: 'Conditions', lines: lines.filter((line) => typeof line === 'string') };
}
