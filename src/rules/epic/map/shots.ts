import type { Choice, SeatId } from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import { whyNoShokkShot } from '../actions/shokk.ts';
import { canFire, gunnerOf, whyNoShot } from '../actions/volleys.ts';
import type { EpicTable } from '../kit.ts';
import { enemiesOf, isOnTable, passengersOf, unitsOf } from '../records/detachments.ts';
import type { Detachment, State } from '../state.ts';
import { firesNow } from '../turn-order.ts';
import { killText, likelyKills, volleyBetween } from './prospects.ts';

/** What one of a unit's models is worth to the bot, with its share of any passengers. */
export function worthOf(state: State, unit: Detachment): number {
  const cargo = passengersOf(state, unit).reduce((sum, { profile }) => sum + profile.points + 2, 0);
  return (unit.profile.points + 1 + cargo) / unit.size;
}

export interface Offer {
  firer: Detachment;
  target: Detachment;
  choice: Choice;
  score: number;
}

/** About the chance that a Shokk Attack Gun does anything. */
const SHOKK_KILLS = 0.1;

function offersAt(table: EpicTable, firer: Detachment, target: Detachment): Offer[] {
  const { view } = table;
  if (!firer.order || !firesNow(view, gunnerOf(firer, firer.order), target) || whyNoShot(view, firer, target))
    return [];
  const offer = (action: 'fire' | 'shokk', how: string, kills: number): Offer => {
    const choice = button(`${firer.name} at ${target.name}: ${how}`, action, { firer: firer.id, target: target.id });
    return { firer, target, choice, score: kills * worthOf(view, target) };
  };
  const volley = volleyBetween(table, firer, firer.order, target, false);
  return [
    ...(canFire(volley) ? [offer('fire', killText(volley), likelyKills(volley))] : []),
    ...(whyNoShokkShot(table, firer, target) ? [] : [offer('shokk', 'Shokk attack', SHOKK_KILLS)]),
  ];
}

/** Every shot that a seat may take in this segment, the best first. By now every order is face up. */
export function shotsFor(table: EpicTable, seat: SeatId): Offer[] {
  const enemies = enemiesOf(table.view, seat);
  return unitsOf(table.view, seat)
    .filter((unit) => isOnTable(unit) && unit.fired.length < unit.profile.weapons.length)
    .flatMap((firer) => enemies.flatMap((target) => offersAt(table, firer, target)))
    .sort((a, b) => b.score - a.score);
}

/** The same shots by one weapon alone, which leaves a unit's others for another target. */
export function singleShots(table: EpicTable, offers: readonly Offer[]): Choice[] {
  return offers.flatMap(({ firer, target, choice }) => {
    if (choice.command !== 'epic fire' || !firer.order || firer.kind === 'thruster') return [];
    const volley = volleyBetween(table, firer, firer.order, target, false);
    const able = volley.sightings.filter(({ verdict }) => verdict.allowed);
    return (able.length > 1 ? able : []).map((sighting) => {
      const weapon = sighting.weapon.name;
      const label = `${firer.name}’s ${weapon} at ${target.name}: ${killText({ ...volley, sightings: [sighting] })}`;
      return button(label, 'fire', { firer: firer.id, target: target.id, weapon });
    });
  });
}
