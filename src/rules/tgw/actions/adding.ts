import type { Action } from '../../toolkit.ts';
import {
  checkedName,
  defaultsOf,
  newUnits,
  refuse,
  sameName,
  someNames,
  speaksFor,
  strong,
  unitsOfKind,
} from '../../toolkit.ts';
import type { TgwKit, TgwPlay, TgwTable } from '../kit.ts';
import { OPTIONS } from '../options.ts';
import { describe, fitText, weaponText } from '../records/describe.ts';
import { fitted, newAircraft, newTarget, newTroops, type Recruit } from '../records/muster.ts';
import { MOST, profilesOf, UNARMED, type Weapon, weaponsOf, withNamed } from '../records/profiles.ts';
import type { Aircraft, Ground, TgwUnit } from '../state.ts';
import { speedButton } from './buttons.ts';
import { button, move, query } from './inputs.ts';

export const weaponNames = (table: TgwTable | undefined): string[] =>
  weaponsOf(table?.options ?? defaultsOf(OPTIONS), table?.view).map(({ name }) => name);

const MOST_OFFERED = 5;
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
    // Until the game starts, nothing else offers the first move.
    choices:
      play.state.agenda.length > 0
        ? []
        : units
            .filter((unit) => unit.kind === 'aircraft')
            .slice(0, MOST_OFFERED)
            .map(speedButton),
  });
}

export const addAircraft = move('add', {
  description: 'Add aircraft',
  ...OWN_SET_UP,
  suggest: { ...FIT_SUGGESTIONS, profile: (table) => profilesOf(table?.view).map(({ name }) => name) },
  gather: (input, table): Intake => ({
    ...newUnits(table, input),
    recruit: newAircraft(input, table.options, table.view),
  }),
  apply: enrol,
});

export const addTroops = move('troops', {
  description: 'Add troops',
  ...OWN_SET_UP,
  suggest: { weapon: weaponNames },
  gather: (input, table): Intake => ({
    ...newUnits(table, input),
    recruit: newTroops(input, table.options, table.view),
  }),
  apply: enrol,
});

export const addTarget = move('target', {
  description: 'Add a dump, bridge or other target',
  ...OWN_SET_UP,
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

export const defineWeapon = move('weapon', {
  description: 'Define a weapon profile',
  ...OWN_SET_UP,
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

export const defineProfile = move('profile', {
  description: 'Define an aircraft profile',
  ...OWN_SET_UP,
  suggest: FIT_SUGGESTIONS,
  gather: (input, { view, options }) =>
    withRoomFor(view.profiles, { ...fitted(UNARMED, input, options, view), name: checkedName(input.name, 'profile') }),
  apply(profile, play) {
    play.state.profiles = withNamed(play.state.profiles, [profile]);
    play.tell('everyone', {
      headline: `${profile.name} is defined`,
      reasons: [fitText(profile)],
      choices: [button('Add one', 'add', { profile: profile.name }, { form: ['name', 'count'] })],
    });
  },
});

const listProfiles = query('profiles', {
  description: 'List the aircraft and weapon profiles',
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
