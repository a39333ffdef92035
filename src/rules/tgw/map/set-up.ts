import { alongEdge, deployed, homeEdge, type Pose, poseOf, type SeatId, type Unit } from '../../toolkit.ts';
import type { TgwPlay } from '../kit.ts';
import { newAircraft, newTarget, newTroops } from '../records/muster.ts';
import { lead } from '../records/turn.ts';
import { BANDS } from '../resolvers/flight.ts';
import { armouryOf, type TgwScenario } from './scenario.ts';

type Entry = TgwScenario['aircraft'][number];

/** An aircraft with no place of its own starts on its home edge, evenly spaced with the rest. */
function startOf(scenario: TgwScenario, entry: Entry): Pose {
  const { at, seat, heading } = entry;
  if (at !== undefined) return deployed(scenario, { ...entry, at });
  const flight = scenario.aircraft.filter((each) => each.seat === seat && each.at === undefined);
  const pose = alongEdge(scenario.table, homeEdge(scenario, seat), flight.indexOf(entry), flight.length);
  return poseOf({ ...pose, heading: heading ?? pose.heading });
}

function rollForFirst(play: TgwPlay, { sides }: TgwScenario): SeatId {
  const [low = '', high = ''] = sides.map(({ name }) => name);
  const first = play.dice.roll(6, 'First turn') <= 3 ? low : high;
  play.dice.means(`1–3 ${low}, 4–6 ${high}`);
  return first;
}

export function setUp(play: TgwPlay, scenario: TgwScenario): void {
  const { state, options } = play;
  const armoury = armouryOf(scenario);
  const enrolled = ({ name, seat }: Pick<Unit, 'name' | 'seat'>): Omit<Unit, 'kind'> => ({
    id: play.newUnitId(),
    name,
    seat,
  });
  state.weapons = structuredClone([...armoury.weapons]);
  state.profiles = [...armoury.profiles];
  for (const entry of scenario.aircraft) {
    const start = {
      pose: startOf(scenario, entry),
      speed: BANDS.slow.upTo,
      where: entry.landed ? 'landed' : 'flying',
    } as const;
    state.units.push({ ...enrolled(entry), ...newAircraft(entry, options, armoury), ...start });
  }
  for (const entry of scenario.troops)
    state.units.push({ ...enrolled(entry), ...newTroops(entry, options, armoury), pose: deployed(scenario, entry) });
  for (const entry of scenario.targets)
    state.units.push({ ...enrolled(entry), ...newTarget(entry), pose: deployed(scenario, entry) });

  lead(play, scenario.first ?? rollForFirst(play, scenario));
}
