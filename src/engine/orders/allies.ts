// Allies do not attack each other. Whatever else a blast or a stray bomb catches is for the rules to say.
import { refuse, unlessRefused } from '../../report/refusal.ts';
import type { Input } from '../../report/report.ts';
import { slash } from '../../report/text.ts';
import type { Fields, UnitFilter } from '../contract/inputs.ts';
import type { Table, Unit } from '../contract/table.ts';
import type { SeatId } from '../facts.ts';
import { findUnit } from '../units.ts';

/** The umpire can still order it, for friendly fire or treachery. */
function refuseAlly(table: Table, attacker: SeatId, { name, seat }: Pick<Unit, 'name' | 'seat'>): void {
  if (!table.viewer.umpire && seat !== attacker && !table.areEnemies(attacker, seat))
    refuse(
      `${name} belongs to ${seat}, which is ${attacker}’s ally. To attack it, first leave the alliance with ${slash('/team split')}.`,
    );
}

/** An option that names one of the `others`’ units is an order's target. */
export function refuseAlliedTargets(table: Table, fields: Fields, input: Input): void {
  const { seats } = table.viewer;
  if (table.seats.every((one) => table.seats.every((other) => one === other || table.areEnemies(one, other)))) return;
  const named = (whose: UnitFilter['whose']): Unit[] =>
    Object.entries(input).flatMap(([option, typed]) => {
      const filter = fields[option]?.unit;
      return (
        (typed !== undefined &&
          filter?.whose === whose &&
          unlessRefused(() => findUnit(table, String(typed), ...filter.kinds))) ||
        []
      );
    });
  // The one typist's side is known only from the unit that attacks.
  const attacker = seats.length > 1 ? named('mine')[0]?.seat : seats[0];
  if (attacker !== undefined) for (const target of named('others')) refuseAlly(table, attacker, target);
}
