import { sameName } from '../../engine/names.ts';
import type { Veteran } from '../../engine/rule-set.ts';
import { MOST_UNITS } from '../../engine/units.ts';
import { plural } from '../../report/text.ts';
import { isAlive, newDetachment, passengersOf } from './detachments.ts';
import type { EpicPlay } from './kit.ts';
import type { Profile } from './profiles.ts';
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

/**
 * A unit keeps its kills and its losses, less one replacement (our house rule). In a scenario it takes the place of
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
    }
    if (unit?.seat !== seat) continue;
    unit.kills = Number(record.kills);
    if (passengersOf(state, unit).length === 0) unit.size = Math.min(unit.size, Number(record.models) + 1);
    unit.models = unit.size;
    play.tell(
      'everyone',
      { headline: `${name} returns with ${plural(unit.models, 'model')} and ${plural(unit.kills, 'kill')}` },
      'routine',
    );
  }
}
