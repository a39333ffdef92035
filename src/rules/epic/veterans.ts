import { sameName } from '../../engine/names.ts';
import type { Veteran } from '../../engine/rule-set.ts';
import { MOST_UNITS } from '../../engine/units.ts';
import { plural } from '../../report/text.ts';
import { isAlive, newDetachment, passengersOf } from './detachments.ts';
import type { EpicPlay } from './kit.ts';
import { knownProfiles, knownWeapons, type Profile } from './profiles.ts';
import type { Board } from './state.ts';

export const survivors = ({ units }: Board): Veteran[] =>
  units.map((unit) => {
    const { seat, name, models, size, kills, profile } = unit;
    const summary = `${profile.name} ${isAlive(unit) ? `${models}/${size}` : 'destroyed'}, ${plural(kills, 'kill')}`;
    return {
      seat,
      name,
      summary,
      lost: !isAlive(unit),
      record: { models, size, kills, profile: JSON.stringify(profile) },
    };
  });

/** A veteran's own profile and weapons join the game's, so that its roster can be exported and read again. */
function adopt(board: Board, profile: Profile): void {
  const isNewTo = (known: readonly { name: string }[], { name }: { name: string }): boolean =>
    !known.some((other) => sameName(other.name, name));
  for (const weapon of profile.weapons) if (isNewTo(knownWeapons(board), weapon)) board.weapons.push(weapon);
  if (isNewTo(knownProfiles(board), profile)) board.profiles.push(profile);
}

/**
 * A unit keeps its kills and its losses, less its replacements (our house rule). In a scenario it takes the place of
 * the unit with its name; a laden transport comes at full strength, so that its troops still fit.
 */
export function enlist(play: EpicPlay, veterans: readonly Veteran[]): void {
  const { state } = play;
  for (const { seat, name, record } of veterans.filter(({ lost }) => !lost)) {
    let unit = state.units.find((other) => sameName(other.name, name));
    if (unit && !play.scenario) continue;
    if (!unit && !play.scenario && state.units.length < MOST_UNITS) {
      const profile: Profile = JSON.parse(String(record.profile));
      unit = newDetachment(
        { id: play.newUnitId(), name, seat },
        profile,
        { models: Number(record.size) },
        play.options,
      );
      state.units.push(unit);
      adopt(state, profile);
    }
    if (unit?.seat !== seat) continue;
    unit.kills = Number(record.kills);
    if (passengersOf(state, unit).length === 0)
      unit.size = Math.min(unit.size, Number(record.models) + play.options.replacements);
    unit.models = unit.size;
    play.tell(
      'everyone',
      { headline: `${name} returns with ${plural(unit.models, 'model')} and ${plural(unit.kills, 'kill')}` },
      'routine',
    );
  }
}
