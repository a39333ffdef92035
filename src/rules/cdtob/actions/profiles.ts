import { checkedName, refuse, sameName } from '../../toolkit.ts';
import { describeProfile } from '../records/describe.ts';
import { describeGun } from '../records/guns.ts';
import { profileFrom } from '../records/profiles.ts';
import { ROLE_NAMES } from '../resolvers/aircraft.ts';
import { reachOf } from '../resolvers/flak.ts';
import { button, move } from './inputs.ts';

export const MOST_PROFILES = 100;
/** A type replaces one of the same name. Units that were made from the old one keep it. */
function withProfile<Profile extends { name: string }>(profiles: readonly Profile[], profile: Profile): Profile[] {
  const others = profiles.filter(({ name }) => !sameName(name, profile.name));
  if (others.length >= MOST_PROFILES) refuse(`A game can hold at most ${MOST_PROFILES} types of each kind.`);
  return [...others, profile];
}

export const aircraftProfileAction = move('profile aircraft', {
  description: 'Define an aircraft type',
  setUp: true,
  only: 'own',
  gather(input, { view }) {
    const profile = profileFrom({ ...input, name: checkedName(input.name, 'type') });
    return { profile, profiles: withProfile(view.profiles, profile) };
  },
  apply({ profile, profiles }, play) {
    play.state.profiles = profiles;
    play.tell('everyone', {
      headline: `New ${ROLE_NAMES[profile.role]} type: ${profile.name}`,
      reasons: [describeProfile(profile, play.options)],
      choices: [button('Add one…', 'add aircraft', { type: profile.name }, { form: ['name'] })],
    });
  },
});

export const gunProfileAction = move('profile gun', {
  description: 'Define a flak gun',
  setUp: true,
  only: 'own',
  gather({ name, calibre, barrels = 1 }, { view }) {
    const profile = { name: checkedName(name, 'gun'), gun: { calibre, barrels } };
    return { profile, profiles: withProfile(view.gunProfiles, profile) };
  },
  apply({ profile: { name, gun }, profiles }, play) {
    play.state.gunProfiles = profiles;
    play.tell('everyone', {
      headline: `New gun: ${name}`,
      reasons: [`${describeGun(gun)}, reaching ${reachOf(gun)}″`],
    });
  },
});
