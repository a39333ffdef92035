import { flag, required, text, unitName } from '../../../engine/contract/inputs.ts';
import { NEW_UNIT_FIELDS, newUnits, ownUnit } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import type { Input } from '../../../report/report.ts';
import { listed, strong } from '../../../report/text.ts';
import { carrierOf, checkStart, isAlive, newDetachment, requireAlive, whyNoRoom } from '../detachments.ts';
import { type EpicTable, move, query } from '../kit.ts';
import { findProfile, knownProfiles, knownWeapons, profileText, replacing, weaponText } from '../profiles.ts';
import { isFlyer } from '../terms.ts';
import { PROFILE_FIELDS, profileFrom, WEAPON_FIELDS, weaponFrom } from './definitions.ts';
import { bounded, elevationField } from './fields.ts';

export const weaponNames = (table: EpicTable | undefined): string[] =>
  knownWeapons(table?.view).map(({ name }) => name);

export const add = move({
  name: 'add',
  description: 'Add units',
  setUp: true,
  only: 'own',
  inputs: {
    name: NEW_UNIT_FIELDS.name,
    profile: required(text('Ours, or one of yours')),
    models: bounded('models', 'Models in each'),
    elevation: elevationField('A flyer starts high'),
    reserve: flag('Held off the table'),
    aboard: unitName('Its transport', 'mine'),
    count: NEW_UNIT_FIELDS.count,
    seat: NEW_UNIT_FIELDS.seat,
  },
  suggest: { profile: (table) => knownProfiles(table?.view).map(({ name }) => name) },
  gather(input, table) {
    const { seat, names } = newUnits(table, input);
    const chosen = findProfile(input.profile, table.view);
    checkStart(chosen, input);
    const transport = input.aboard === undefined ? undefined : requireAlive(ownUnit(table, input.aboard));
    const stands = (input.models ?? chosen.models) * names.length;
    const why = transport && whyNoRoom(table.view, transport, { kind: chosen.kind, seat, models: stands });
    if (why) refuse(why);
    return { seat, names, chosen, input, transport };
  },
  apply({ seat, names, chosen, input, transport }, play) {
    for (const name of names) {
      const unit = newDetachment({ id: play.newUnitId(), name, seat }, chosen, input, play.options);
      play.state.units.push({ ...unit, carrier: transport?.id ?? null });
    }
    const where = transport
      ? `aboard ${transport.name}`
      : input.reserve
        ? 'in reserve'
        : isFlyer(chosen) && (input.elevation ?? 'high');
    play.tell('everyone', {
      headline: `${seat} adds ${listed(names)}${where ? `, ${where}` : ''}`,
      reasons: [`${chosen.name}: ${profileText({ ...chosen, models: input.models ?? chosen.models })}`],
      next: 'Add more, or give secret orders with /epic order.',
    });
  },
});

export const defineWeapon = move({
  name: 'weapon',
  description: 'Define your own weapon',
  setUp: true,
  only: 'own',
  inputs: WEAPON_FIELDS,
  gather: (input, { view }) => weaponFrom(input, view),
  apply(defined, play) {
    play.state.weapons = replacing(play.state.weapons, defined);
    const next = 'Arm a profile with it, with /epic profile.';
    play.tell('everyone', { headline: `Weapon defined: ${defined.name}`, reasons: [weaponText(defined)], next });
  },
});

export const defineProfile = move({
  name: 'profile',
  description: 'Define your own unit profile',
  setUp: true,
  only: 'own',
  inputs: PROFILE_FIELDS,
  suggest: { weapons: weaponNames },
  gather: (input, { view }) => profileFrom(input, view),
  apply(defined, play) {
    play.state.profiles = replacing(play.state.profiles, defined);
    const next = 'Field it with /epic add. Units already added keep their old profile.';
    play.tell('everyone', { headline: `Profile defined: ${defined.name}`, reasons: [profileText(defined)], next });
  },
});

export const listProfiles = query({
  name: 'profiles',
  description: 'List unit and weapon profiles',
  inputs: {},
  answer: (_input, table) => ({
    headline: 'Profiles',
    sections: [
      { title: 'Units', lines: knownProfiles(table?.view).map((each) => `${strong(each.name)}: ${profileText(each)}`) },
      { title: 'Weapons', lines: knownWeapons(table?.view).map((each) => `${strong(each.name)}: ${weaponText(each)}`) },
    ],
    footnote: 'The stock profiles are our own. Add yours with /epic weapon and /epic profile',
  }),
});

/** The orders that would build these forces again: weapons, then profiles, then transports before their troops. */
export function rosterRows({ view }: EpicTable): { kind: string; input: Input }[] {
  const units = view.units.filter(isAlive).toSorted((a, b) => Number(a.carrier !== null) - Number(b.carrier !== null));
  return [
    ...view.weapons.map(({ antiAir, allRound, ignoresCover, ...rest }) => ({
      kind: 'weapon',
      input: { ...rest, 'anti-air': antiAir, 'all-round': allRound, 'ignores-cover': ignoresCover },
    })),
    ...view.profiles.map(({ kind, weapons, ...rest }) => ({
      kind: 'profile',
      input: { ...rest, type: kind, weapons: weapons.map(({ name }) => name).join('; ') || undefined },
    })),
    ...units.map((unit) => {
      const { name, seat, models, elevation, reserve } = unit;
      const aboard = carrierOf(view, unit)?.name;
      return { kind: 'unit', input: { name, profile: unit.profile.name, models, elevation, reserve, aboard, seat } };
    }),
  ];
}
