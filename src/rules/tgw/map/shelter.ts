import { contains, coverAt, type Pose, terrainName } from '../../toolkit.ts';
import type { TgwTable } from '../kit.ts';
import { onTheGround } from '../records/aircraft.ts';
import type { TgwUnit } from '../state.ts';

interface Shelter {
  cover: boolean;
  /** The terrain that hides the unit from aircraft. */
  hiddenBy?: string;
}

// A pose is replaced, never changed, and a bot asks about the same ones for every move that it weighs.
const known = new WeakMap<Pose, Shelter>();

/** What the terrain of the bot's table does for a unit. */
export function shelterOf(unit: TgwUnit, { scenario }: Pick<TgwTable, 'scenario'>): Shelter {
  const { pose } = unit;
  if (!scenario || !pose || !onTheGround(unit)) return { cover: false };
  let shelter = known.get(pose);
  if (!shelter) {
    const screen = scenario.table.terrain.find((each) => each.hidesFromAir && contains(each, pose));
    shelter = { cover: coverAt(scenario.table, pose) !== 'none', hiddenBy: screen && terrainName(screen) };
    known.set(pose, shelter);
  }
  return shelter;
}
