import type { Action } from '../../../engine/contract/actions.ts';
import { oneOf, required, text } from '../../../engine/contract/inputs.ts';
import { defaultsOf } from '../../../engine/contract/options.ts';
import type { Records } from '../../../engine/contract/rule-set.ts';
import { speaksFor } from '../../../engine/facts.ts';
import { checkedName, sameName, someNames } from '../../../engine/names.ts';
import { NEW_UNIT_FIELDS, newUnits, unitsOfKind } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import { strong } from '../../../report/text.ts';
import { isLost } from '../aircraft.ts';
import { readyButtons } from '../buttons.ts';
import { describe, fitText, weaponText } from '../describe.ts';
import { move, query, type TgwKit, type TgwPlay, type TgwTable } from '../kit.ts';
import {
  AIRCRAFT_FIELDS,
  FIT_FIELDS,
  fitInput,
  fitted,
  inputFor,
  newAircraft,
  newTarget,
  newTroops,
  type Recruit,
  TARGET_FIELDS,
  TROOPS_FIELDS,
} from '../muster.ts';
import { OPTIONS, rangeField, shotsField, strengthField } from '../options.ts';
import { MOST, profilesOf, UNARMED, WEAPON_TYPES, type Weapon, weaponsOf, withNamed } from '../profiles.ts';
import type { Aircraft, Ground, TgwUnit } from '../state.ts';

export const weaponNames = (table: TgwTable | undefined): string[] =>
  weaponsOf(table?.options ?? defaultsOf(OPTIONS), table?.view).map(({ name }) => name);

const FIT_SUGGESTIONS = { gun: weaponNames, 'hand-weapon': weaponNames };
const OWN_SET_UP = { setUp: true, only: 'own' } as const;

interface Intake {
  seat: string;
  names: string[];
  recruit: Recruit<Aircraft> | Recruit<Ground>;
}

function enrol({ seat, names, recruit }: Intake, play: TgwPlay): void {
  const units = names.map((name): TgwUnit => ({ ...structuredClone(recruit), id: play.newUnitId(), name, seat }));
  play.state.units.push(...units);
  play.tell('everyone', {
    headline: `${seat} adds ${someNames(names, 'and')}`,
    reasons: units.slice(0, 1).map((unit) => describe(unit, play)),
    choices: readyButtons(units),
  });
}

const addAircraft = move({
  name: 'add',
  description: 'Add aircraft',
  ...OWN_SET_UP,
  inputs: { ...NEW_UNIT_FIELDS, ...AIRCRAFT_FIELDS },
  suggest: { ...FIT_SUGGESTIONS, profile: (table) => profilesOf(table?.view).map(({ name }) => name) },
  gather: (input, table): Intake => ({
    ...newUnits(table, input),
    recruit: newAircraft(input, table.options, table.view),
  }),
  apply: enrol,
});

const addTroops = move({
  name: 'troops',
  description: 'Add troops',
  ...OWN_SET_UP,
  inputs: { ...NEW_UNIT_FIELDS, ...TROOPS_FIELDS },
  suggest: { weapon: weaponNames },
  gather: (input, table): Intake => ({
    ...newUnits(table, input),
    recruit: newTroops(input, table.options, table.view),
  }),
  apply: enrol,
});

const addTarget = move({
  name: 'target',
  description: 'Add a dump, bridge or other target',
  ...OWN_SET_UP,
  inputs: { ...NEW_UNIT_FIELDS, ...TARGET_FIELDS },
  gather: (input, table): Intake => ({ ...newUnits(table, input), recruit: newTarget(input) }),
  apply: enrol,
});

function withRoomFor<Item extends { name: string }>(items: readonly Item[], item: Item): Item {
  if (withNamed(items, [item]).length > MOST.profiles) refuse(`A game can define at most ${MOST.profiles} of those.`);
  return item;
}

const carries = (unit: TgwUnit, weapon: string): boolean =>
  (unit.kind === 'aircraft' ? [unit.fit.gun, unit.fit.handWeapon] : [unit.weapon ?? '']).some((name) =>
    sameName(name, weapon),
  );

const defineWeapon = move({
  name: 'weapon',
  description: 'Define a weapon profile',
  ...OWN_SET_UP,
  inputs: {
    name: required(text('Its name')),
    range: required(rangeField('Inches')),
    strength: required(strengthField('Strength')),
    shots: shotsField('1 by default'),
    type: oneOf('Small arm by default', WEAPON_TYPES),
  },
  gather({ name, range, strength, shots = 1, type }, { view, options, viewer }): Weapon {
    const checked = checkedName(name, 'weapon');
    const replaced = weaponsOf(options, view).find((weapon) => sameName(weapon.name, checked));
    const fits = [...profilesOf(view), ...unitsOfKind(view, 'aircraft').map(({ fit }) => fit)];
    if (type && type !== 'small-arm' && fits.some(({ handWeapon }) => sameName(handWeapon, checked)))
      refuse(`Aircrew carry the ${checked} by hand, so it must stay a small arm. Choose another name.`);
    const weapon = { name: checked, range, strength, shots, type: type ?? replaced?.type ?? 'small-arm' };
    const alters = (['range', 'strength', 'shots', 'type'] as const).some((fact) => replaced?.[fact] !== weapon[fact]);
    const carrier = view.units.find((unit) => !speaksFor(viewer, unit.seat) && carries(unit, checked));
    if (alters && carrier)
      refuse(
        `${carrier.name} carries the ${checked}, so only ${carrier.seat} or the umpire can change it. Choose another name.`,
      );
    return withRoomFor(view.weapons, weapon);
  },
  apply(weapon, play) {
    play.state.weapons = withNamed(play.state.weapons, [weapon]);
    play.tell('everyone', { headline: `${weapon.name} is defined`, reasons: [weaponText(weapon)] });
  },
});

const defineProfile = move({
  name: 'profile',
  description: 'Define an aircraft profile',
  ...OWN_SET_UP,
  inputs: { name: required(text('Its name')), ...FIT_FIELDS },
  suggest: FIT_SUGGESTIONS,
  gather: (input, { view, options }) =>
    withRoomFor(view.profiles, { ...fitted(UNARMED, input, options, view), name: checkedName(input.name, 'profile') }),
  apply(profile, play) {
    play.state.profiles = withNamed(play.state.profiles, [profile]);
    play.tell('everyone', {
      headline: `${profile.name} is defined`,
      reasons: [fitText(profile)],
      choices: [{ label: 'Add one', command: 'tgw add', input: { profile: profile.name }, form: ['name', 'count'] }],
    });
  },
});

const listProfiles = query({
  name: 'profiles',
  description: 'List the aircraft and weapon profiles',
  inputs: {},
  answer: (_input, table, options) => ({
    headline: 'Profiles',
    sections: [
      { title: 'Aircraft', lines: profilesOf(table?.view).map((each) => `${strong(each.name)} ${fitText(each)}`) },
      {
        title: 'Weapons',
        lines: weaponsOf(options, table?.view).map((each) => `${strong(each.name)} ${weaponText(each)}`),
      },
    ],
    footnote: 'The stock profiles are our stand-ins. Define your own with /tgw profile and /tgw weapon',
  }),
});

export const ROSTER_ACTIONS: Action<TgwKit>[] = [
  addAircraft,
  addTroops,
  addTarget,
  defineWeapon,
  defineProfile,
  listProfiles,
];

export const roster: Records<TgwKit>['roster'] = {
  kinds: [
    { kind: 'aircraft', action: addAircraft.name },
    ...[addTroops, addTarget, defineWeapon, defineProfile].map(({ name }) => ({ kind: name, action: name })),
  ],
  rows: ({ view }) => [
    ...view.weapons.map((weapon) => ({ kind: 'weapon', input: { ...weapon } })),
    ...view.profiles.map((profile) => ({ kind: 'profile', input: { name: profile.name, ...fitInput(profile) } })),
    ...view.units
      .filter((unit) => !isLost(unit))
      .map((unit) => ({ kind: unit.kind, input: { name: unit.name, seat: unit.seat, ...inputFor(unit) } })),
  ],
};
