import type { Random } from '../../dice/dice.ts';
import type { Order } from '../../report/report.ts';
import type { SeatId } from '../facts.ts';
import type { Question } from './sequence.ts';
import type { Kit, Policies, Table } from './table.ts';

/** The policy of being asked. It leaves nothing to the bot, so there is nothing in it to cancel. */
export const ASK = 'ask';

/** What a rule set knows of its standing orders. The engine keeps, lists and clears them. */
export interface StandingRules<K extends Kit> {
  /** Everybody may know them, so prompts can depend on them. */
  open?: boolean;
  /** Each policy as a line, without its unit's name. Undefined once it no longer means anything. */
  describe: {
    [Name in keyof Policies<K>]-?: (
      value: NonNullable<Policies<K>[Name]>,
      table: Table<K>,
      unit: K['view']['units'][number] | undefined,
    ) => string | undefined;
  };
  /** Whether a unit still has a use for orders. */
  inPlay?(unit: K['view']['units'][number]): boolean;
  /** What the bot does for a seat that has given no order about it, and how to change that. */
  unasked?(table: Table<K>, seat: SeatId): string[];
  /** What the policies answer, such as an autopilot's move; undefined to wake the player. */
  answer(table: Table<K>, question: Question, random: Random): Order | undefined;
}
