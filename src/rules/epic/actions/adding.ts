import { listed, newUnits, ownUnit, refuse, slash, strong } from '../../toolkit.ts';
import type { EpicTable } from '../kit.ts';
import { checkStart, newDetachment, requireAlive, whyNoRoom } from '../records/detachments.ts';
import { findProfile, knownProfiles, knownWeapons, profileText, replacing, weaponText } from '../records/profiles.ts';
import { isFlyer } from '../resolvers/terms.ts';
import { profileFrom, weaponFrom } from './definitions.ts';
import { move, query } from './inputs.ts';

export const weaponNames = (table: EpicTable | undefined): string[] =>
  knownWeapons(table?.view).map(({ name }) => name);

export const add = move('add', {
  description: 'Add units',
  setUp: true,
  only: 'own',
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
      next: `Add more, or give secret orders with ${slash('/epic order')}.`,
    });
  },
});

export const defineWeapon = move('weapon', {
  description: 'Define your own weapon',
  setUp: true,
  only: 'own',
  gather: (input, { view }) => weaponFrom(input, view),
  apply(defined, play) {
    play.state.weapons = replacing(play.state.weapons, defined);
    const next = `Arm a profile with it, with ${slash('/epic profile')}.`;
    play.tell('everyone', { headline: `Weapon defined: ${defined.name}`, reasons: [weaponText(defined)], next });
  },
});

export const defineProfile = move('profile', {
  description: 'Define your own unit profile',
  setUp: true,
  only: 'own',
  suggest: { weapons: weaponNames },
  gather: (input, { view }) => profileFrom(input, view),
  apply(defined, play) {
    play.state.profiles = replacing(play.state.profiles, defined);
    const next = `Field it with ${slash('/epic add')}. Units already added keep their old profile.`;
    play.tell('everyone', { headline: `Profile defined: ${defined.name}`, reasons: [profileText(defined)], next });
  },
});

export const listProfiles = query('profiles', {
  description: 'List unit and weapon profiles',
  answer: (_input, table) => ({
    headline: 'Profiles',
    sections: [
      { title: 'Units', lines: knownProfiles(table?.view).map((each) => `${strong(each.name)}: ${profileText(each)}`) },
      { title: 'Weapons', lines: knownWeapons(table?.view).map((each) => `${strong(each.name)}: ${weaponText(each)}`) },
    ],
    footnote: 'The stock profiles are our own. Add yours with /epic weapon and /epic profile',
  }),
});
