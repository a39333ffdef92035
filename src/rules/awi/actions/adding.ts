import { listed, newUnits, optionName, ownUnit, plural, refuse, sameName, slash, unitById } from '../../toolkit.ts';
import type { AwiPlay, AwiTable } from '../kit.ts';
import { checkRide } from '../map/leaders.ts';
import { leaderOf, livingTroops, ownTroops } from '../records/troops.ts';
import { FRESH_TURN, type Leader, type Troops } from '../state.ts';
import { move } from './inputs.ts';

const MOST_NAMED = 4;

export function joining(seat: string, names: readonly string[], what: string): string {
  return `${seat} adds ${names.length > MOST_NAMED ? plural(names.length, what) : listed(names)}`;
}

type Recruit = Pick<Troops, 'id' | 'name' | 'seat' | 'arm' | 'quality'> & Partial<Troops>;

export function newTroops(recruit: Recruit): Troops {
  return { kind: 'unit', disruption: 0, disordered: false, lost: false, ...FRESH_TURN, ...recruit };
}

export const addUnits = move('add', {
  description: 'Add units to the game',
  only: 'own',
  setUp: true,
  gather(input, table) {
    const { quality, arm = 'foot', figures, disruption = 0, disordered = false, brigade: typed } = input;
    const known = livingTroops(table.view).find(({ brigade }) => brigade && typed && sameName(brigade, typed));
    const profile = { quality, arm, figures, disruption, disordered, brigade: known?.brigade ?? typed };
    return { ...newUnits(table, input), profile };
  },
  apply({ seat, names, profile }, play) {
    const units = names.map((name) => newTroops({ id: play.newUnitId(), name, seat, ...profile }));
    play.state.units.push(...units);
    play.tell('everyone', {
      headline: joining(seat, names, 'unit'),
      reasons: [`Quality ${profile.quality} ${profile.arm}, ${profile.disruption} DP`],
    });
  },
});

/** Refuses a unit that the leader may not join. */
function unitToJoin(table: AwiTable, leader: Pick<Leader, 'name' | 'seat'>, typed: string): Troops {
  const unit = ownTroops(table, typed);
  if (unit.seat !== leader.seat) refuse(`${unit.name} is not on ${leader.name}’s side.`);
  if (unit.activated) refuse(`${unit.name} has already rolled this turn. A leader must join before the roll.`);
  const present = leaderOf(table.view, unit);
  if (present) refuse(`${present.name} is already with ${unit.name}, and a unit can have only one leader.`);
  return unit;
}

export const addLeaders = move('add-leader', {
  description: 'Add leaders, who give a unit an extra action',
  only: 'own',
  setUp: true,
  gather(input, table) {
    const { seat, names } = newUnits(table, input);
    if (input.with === undefined) return { seat, names, unit: undefined };
    if (names.length > 1)
      refuse(`A unit can have only one leader. Add them one at a time, or leave ${optionName('with')} out.`);
    return { seat, names, unit: unitToJoin(table, { name: listed(names), seat }, input.with) };
  },
  apply({ seat, names, unit }, play) {
    for (const name of names)
      play.state.units.push({ kind: 'leader', id: play.newUnitId(), name, seat, with: unit?.id ?? null, used: false });
    play.tell('everyone', {
      headline: joining(seat, names, 'leader'),
      reasons: [unit ? `Attached to ${unit.name}` : `${slash('/awi attach')} puts a leader with a unit`],
    });
  },
});

export function join(play: AwiPlay, leader: Leader, unit: Troops, as?: 'routine'): void {
  leader.with = unit.id;
  leader.used = play.scenario !== undefined;
  play.tell('everyone', { headline: `${leader.name} joins ${unit.name}` }, as);
}

export const attach = move('attach', {
  description: 'Put a leader with a unit',
  setUp: true,
  gather(input, table) {
    const leader = ownUnit(table, input.leader, 'leader');
    if (leader.used) refuse(`${leader.name} has been with one unit this turn, and can join another next turn.`);
    if (input.unit === undefined && (leader.with === null || table.scenario))
      refuse(`Name a ${optionName('unit')} for ${leader.name} to join.`);
    const unit = input.unit === undefined ? undefined : unitToJoin(table, leader, input.unit);
    if (unit && table.scenario) checkRide(table, leader, unit);
    return { id: leader.id, unit };
  },
  apply({ id, unit }, play) {
    const leader = unitById(play.state, id, 'leader');
    if (unit) return join(play, leader, unit);
    leader.with = null;
    play.tell('everyone', { headline: `${leader.name} leaves his unit` });
  },
});
