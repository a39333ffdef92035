import { text } from '../engine/contract/inputs.ts';
import type { Correction } from '../engine/contract/rule-set.ts';
import type { Play } from '../engine/contract/table.ts';
import { ONLOOKER } from '../engine/facts.ts';
import { correctionsFor } from '../engine/orders/corrections.ts';
import type { OfKind } from '../engine/units.ts';
import { type Pose, poseOf } from '../geometry/points.ts';
import { refuse } from '../report/refusal.ts';
import type { OpenTable } from './open-table.ts';
import type { TabletopKit } from './scenario.ts';

type UnitOf<K extends TabletopKit> = K['state']['units'][number];

/** `/umpire set` for where a unit stands and faces. `poseIn` is undefined for one that is not on the table. */
export function poseCorrections<K extends TabletopKit, Kind extends UnitOf<K>['kind']>(
  open: OpenTable<K>,
  kinds: readonly Kind[],
  poseIn: (unit: OfKind<UnitOf<K>, Kind>) => Pose | undefined,
  put: (unit: OfKind<UnitOf<K>, Kind>, pose: Pose, play: Play<K>) => void,
): [position: Correction<K>, heading: Correction<K>] {
  const { ofUnit } = correctionsFor<K>();
  const placed = (unit: OfKind<UnitOf<K>, Kind>, { scenario }: Play<K>): Pose =>
    (scenario && poseIn(unit)) ?? refuse('Units have a position and a heading only on the bot’s table.');
  return [
    ofUnit(kinds, 'position', text('A place, square or point'), (unit, typed, play) => {
      const { heading } = placed(unit, play);
      put(unit, poseOf({ ...open.find(play.seenBy(ONLOOKER), typed), heading }), play);
    }),
    ofUnit(kinds, 'heading', text('Degrees or a direction'), (unit, typed, play) => {
      const pose = placed(unit, play);
      put(unit, poseOf({ ...pose, heading: open.heading(play.seenBy(ONLOOKER), pose, typed) }), play);
    }),
  ];
}
