import { plural, sameName, type VeteranRules } from '../../toolkit.ts';
import type { EpicKit } from '../kit.ts';
import type { Detachment, State } from '../state.ts';
import { isAlive, newDetachment, passengersOf } from './detachments.ts';
import { knownProfiles, knownWeapons, type Profile } from './profiles.ts';

type Kept = Required<Pick<Detachment, 'profile' | 'models' | 'fullStrength' | 'kills'>>;

const recordOf = ({ profile, models, size, fullStrength = size, kills }: Detachment): Kept => ({
  profile,
  models,
  fullStrength: Math.max(size, fullStrength),
  kills,
});

const summaryOf = ({ profile, models, fullStrength, kills }: Kept): string =>
  `${profile.name} ${models > 0 ? `${models}/${fullStrength}` : 'destroyed'}, ${plural(kills, 'kill')}`;

/** A veteran's own profile and weapons join the game's, so that its roster can be exported and read again. */
function adopt(state: State, profile: Profile): void {
  const isNewTo = (known: readonly { name: string }[], { name }: { name: string }): boolean =>
    !known.some((other) => sameName(other.name, name));
  for (const weapon of profile.weapons) if (isNewTo(knownWeapons(state), weapon)) state.weapons.push(weapon);
  if (isNewTo(knownProfiles(state), profile)) state.profiles.push(profile);
}

/** A unit keeps its kills and its losses, less its replacements (our house rule). */
export const veterans: VeteranRules<EpicKit, Kept> = {
  serviceOf: (unit) => ({ summary: summaryOf(recordOf(unit)), lost: !isAlive(unit), record: recordOf(unit) }),
  fits: ({ profile, models }, unit, spare) =>
    !spare || (sameName(unit.profile.name, profile.name) && unit.size >= models),
  add({ profile, fullStrength }, identity, play) {
    const unit = newDetachment({ ...identity, id: play.newUnitId() }, profile, { models: fullStrength }, play.options);
    play.state.units.push(unit);
    adopt(play.state, profile);
    return unit;
  },
  apply({ models, fullStrength, kills }, unit, { state, options, scenario }) {
    unit.kills = kills;
    unit.fullStrength = Math.max(unit.size, fullStrength);
    const room = scenario || unit.carrier ? unit.size : unit.fullStrength;
    // A laden transport comes as it was deployed, so that its troops still fit.
    if (passengersOf(state, unit).length === 0) unit.size = Math.min(room, models + options.replacements);
    unit.models = unit.size;
    return summaryOf(recordOf(unit));
  },
};
