import type { Move } from '../engine/contract/actions.ts';
import { required, text, unitName } from '../engine/contract/inputs.ts';
import type { Play, Table } from '../engine/contract/table.ts';
import type { SeatId } from '../engine/facts.ts';
import { ownUnit, unitById } from '../engine/units.ts';
import { bearing, inRange, type Point, type Pose, pointOf, poseOf, range } from '../geometry/points.ts';
import { refuse } from '../report/refusal.ts';
import type { Order, Report } from '../report/report.ts';
import { agreeing, does } from '../report/text.ts';
import { compassText, gridReference, lengthText, pointText } from './grid.ts';
import { facingNudges, goalChoices, pointNudges } from './nudges.ts';
import type { OpenTable } from './open-table.ts';
import { scenarioOf, type TabletopKit } from './scenario.ts';
import { impassableAt, march, placesOf, terrainName } from './terrain.ts';

export interface GroundRules<K extends TabletopKit> {
  ruleSet: string;
  /** The subcommand. */
  name: string;
  /** The kinds of unit that move this way. */
  kinds: K['view']['units'][number]['kind'][];
  /**
   * Refuses a unit that may not move now. Otherwise gives how far it may go, in a straight line that terrain slows
   * or stops; or undefined where players move by their own rules, and may put it on any passable ground.
   */
  allowance(unit: K['view']['units'][number], table: Table<K>): number | undefined;
  /** Records the move. `cost` is the allowance used. */
  place(unit: K['state']['units'][number], pose: Pose, play: Play<K>, cost: number): void;
}

const inputsFor = (kinds: string[]) =>
  ({
    unit: required(unitName('The unit to move', 'mine', ...kinds)),
    to: required(text('A place, unit or square (C4) to head for')),
    facing: text('Degrees, a direction (ne) or something to face'),
  }) as const;

interface GroundMove {
  id: string;
  seat: SeatId;
  from: Point;
  pose: Pose;
  /** The facing that was asked for, if any. */
  facing?: string;
  allowance?: number;
  cost: number;
  headline: string;
}

function previewMove<K extends TabletopKit>(
  open: OpenTable<K>,
  command: string,
  { id, seat, from, pose, facing, allowance, cost, headline }: GroundMove,
  table: Table<K>,
): Report {
  const field = scenarioOf(table).table;
  const order = (to: string, face = facing): Order => ({ command, input: { unit: id, to, facing: face } });
  const reach = (goal: Point): Point => (allowance === undefined ? goal : march(field, from, goal, allowance).end);
  const marks = [...open.pieces(table).filter((piece) => piece.id !== id), ...placesOf(field)];
  const used =
    allowance === undefined
      ? []
      : [`Uses ${lengthText(field, cost)} of the ${lengthText(field, allowance)} allowed. Any that is left is lost`];
  return {
    ...open.propose(table, {
      headline,
      reasons: [`Facing ${compassText(pose.heading)}`, ...used],
      moving: { id, seat, track: [from, pose], end: pose },
    }),
    choices: [
      ...pointNudges(field, { at: pose, from, reach }, order),
      ...facingNudges(pose.heading, (face) => order(pointText(pose), face)),
      ...goalChoices(from, marks, order),
    ],
  };
}

/** The action that moves a ground unit in a game about the air war. */
export function groundMove<K extends TabletopKit>(
  open: OpenTable<K>,
  rules: GroundRules<K>,
): Move<K, ReturnType<typeof inputsFor>, GroundMove> {
  return {
    kind: 'move',
    name: rules.name,
    description: 'Move a ground unit',
    only: 'map',
    inputs: inputsFor(rules.kinds),
    suggest: { to: open.suggest, facing: open.suggest },
    gather(input, table) {
      const field = scenarioOf(table).table;
      const unit = ownUnit(table, input.unit, ...rules.kinds);
      const allowance = rules.allowance(unit, table);
      const from =
        open.pieces(table).find(({ id }) => id === unit.id) ??
        refuse(`${does(unit.name, 'is', 'are')} not on the table.`);
      const goal = open.find(table, input.to);
      const { end, cost, blockedBy, arrived } =
        allowance === undefined
          ? { end: goal, cost: range(from, goal), blockedBy: impassableAt(field, goal), arrived: true }
          : march(field, from, goal, allowance);
      const stays = inRange(from, end, 0);
      if (blockedBy && (arrived || stays)) {
        refuse(`${unit.name} cannot enter ${terrainName(blockedBy)}. Choose a way round, or a road across.`);
      }
      const onward = stays ? (from.heading ?? 0) : bearing(from, end);
      const heading = input.facing === undefined ? onward : open.heading(table, end, input.facing);
      const halt = blockedBy
        ? `, and ${agreeing(unit.name, 'halts')} at ${terrainName(blockedBy)}`
        : arrived
          ? ''
          : `, toward ${goal.name}`;
      const goes = stays
        ? `${does(unit.name, 'stays')} at`
        : `${does(unit.name, 'moves')} ${lengthText(field, range(from, end))} to`;
      return {
        id: unit.id,
        seat: unit.seat,
        from: pointOf(from),
        pose: poseOf({ ...end, heading }),
        facing: input.facing,
        allowance,
        cost,
        headline: `${goes} ${gridReference(field, end)}${halt}`,
      };
    },
    preview: (held, table) => previewMove(open, `${rules.ruleSet} ${rules.name}`, held, table),
    apply({ id, pose, cost, headline }, play) {
      play.tell('everyone', { headline }, 'routine');
      rules.place(unitById(play.state, id), pose, play, cost);
    },
  };
}
