import { readRecord } from '../../engine/inputs.ts';
import { sameName } from '../../engine/names.ts';
import type { Veteran } from '../../engine/rule-set.ts';
import { MOST_UNITS, unitById, unitsOfKind } from '../../engine/units.ts';
import type { Input } from '../../report/report.ts';
import { addCommands, describeCommand } from './actions/commands.ts';
import { addLeaders, addUnits, newTroops } from './actions/muster.ts';
import type { AwiPlay, Piece, State, Troops } from './state.ts';

export const ROSTER_KINDS = [
  { kind: 'unit', action: addUnits.name },
  { kind: 'leader', action: addLeaders.name },
  { kind: 'command', action: addCommands.name },
];

const isLost = (piece: Piece): boolean =>
  piece.kind === 'command' ? piece.losses >= piece.size : piece.kind === 'unit' && piece.lost;

/** The options that would add this piece to another game. */
function entryOf(state: State, piece: Piece): Input {
  const { name, seat } = piece;
  if (piece.kind === 'leader') return { name, seat, with: piece.with ? unitById(state, piece.with).name : undefined };
  if (piece.kind === 'command')
    return { name, seat, system: piece.system, quality: piece.quality, size: piece.size, lost: piece.losses };
  const { quality, arm, figures, brigade, disruption, disordered } = piece;
  return { name, seat, quality, arm, figures, brigade, disruption, disordered };
}

/** Leaders come last, since they name their units. */
export function rosterRows(state: State): { kind: string; input: Input }[] {
  return [...unitsOfKind(state, 'unit', 'command'), ...unitsOfKind(state, 'leader')]
    .filter((piece) => !isLost(piece))
    .map((piece) => ({ kind: piece.kind, input: entryOf(state, piece) }));
}

/** Our house rule: between battles a unit reforms, and sheds half its DP, rounded up. */
const rested = (unit: Troops): Troops => ({ ...unit, disordered: false, disruption: Math.floor(unit.disruption / 2) });

function summaryOf(state: State, piece: Piece): string {
  if (piece.kind === 'unit')
    return `quality ${piece.quality} ${piece.arm} · ${piece.lost ? 'destroyed' : `${piece.disruption} DP`}`;
  return piece.kind === 'leader' ? 'leader' : describeCommand({ ...piece, activated: false }, state);
}

export function survivors(state: State): Veteran[] {
  return state.units.map((each) => {
    const piece = each.kind === 'unit' ? rested(each) : each;
    const record = { ...entryOf(state, piece), kind: piece.kind };
    return { seat: piece.seat, name: piece.name, summary: summaryOf(state, piece), lost: isLost(piece), record };
  });
}

function profileOf({ record }: Veteran): Pick<Troops, 'quality' | 'arm' | 'figures' | 'disruption'> {
  const { quality, arm = 'foot', figures, disruption = 0 } = readRecord(addUnits.inputs, record);
  return { quality, arm, figures, disruption };
}

const isNamed = ({ units }: State, name: string): boolean => units.some((piece) => sameName(piece.name, name));

/** A veteran takes the place of the scenario's unit of that name or, failing that, one of the same arm. */
function takePlaces({ state }: AwiPlay, veterans: readonly Veteran[]): Veteran[] {
  const vacant = new Set(unitsOfKind(state, 'unit'));
  const namesakesFirst = veterans.toSorted((a, b) => Number(isNamed(state, b.name)) - Number(isNamed(state, a.name)));
  return namesakesFirst.filter((veteran) => {
    const { name, seat, record } = veteran;
    const fits = (unit: Troops): boolean =>
      isNamed(state, name) ? sameName(unit.name, name) : unit.arm === record.arm;
    const unit = record.kind === 'unit' && [...vacant].find((each) => each.seat === seat && fits(each));
    return unit && vacant.delete(Object.assign(unit, { name }, profileOf(veteran)));
  });
}

function joinOwnTable(play: AwiPlay, veteran: Veteran): boolean {
  const { state } = play;
  const { name, seat, record } = veteran;
  if (isNamed(state, name) || state.units.length >= MOST_UNITS) return false;
  const identity = { id: play.newUnitId(), name, seat };
  if (record.kind === 'leader') state.units.push({ kind: 'leader', ...identity, with: null, used: false });
  else if (record.kind === 'unit')
    state.units.push(newTroops({ ...identity, ...profileOf(veteran), brigade: record.brigade?.toString() }));
  else {
    const { system, quality = 3, size, lost = 0 } = readRecord(addCommands.inputs, record);
    state.units.push({ kind: 'command', ...identity, system, quality, size: size - lost, losses: 0, activated: false });
  }
  return true;
}

export function enlist(play: AwiPlay, veterans: readonly Veteran[]): void {
  const living = veterans.filter(({ lost }) => !lost);
  const joined = play.scenario ? takePlaces(play, living) : living.filter((veteran) => joinOwnTable(play, veteran));
  const reasons = joined.map(({ name, summary }) => `${name}: ${summary}`);
  if (reasons.length > 0) play.tell('everyone', { headline: 'Veterans of the campaign take the field', reasons });
}
