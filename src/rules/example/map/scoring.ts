import { holderOf, ONLOOKER, objectivesOf, type Play, type SeatId, scenarioOf, type Tally } from '../../toolkit.ts';
import type { ExampleKit } from '../kit.ts';
import { FULL_STRENGTH } from '../state.ts';
import { open } from './layout.ts';

const FLAG_REACH = 3;

export function tally(play: Play<ExampleKit>, seat: SeatId): Tally {
  const pieces = open.pieces(play.seenBy(ONLOOKER));
  const flags = objectivesOf(scenarioOf(play).table).filter((flag) => holderOf(flag, pieces, FLAG_REACH) === seat);
  const enemies = play.state.units.filter((squad) => squad.seat !== seat);
  const items = [
    { what: 'Flags held', count: flags.length, each: 3 },
    { what: 'Enemies down', count: enemies.reduce((sum, { men }) => sum + FULL_STRENGTH - men, 0) },
  ];
  return { seat, items };
}
