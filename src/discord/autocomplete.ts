import type { Field } from '../engine/contract/inputs.ts';
import type { Table } from '../engine/contract/table.ts';
import { speaksFor } from '../engine/facts.ts';
import { viewerOf } from '../engine/game.ts';
import { tableOf } from '../engine/loaded.ts';
import { folded } from '../engine/names.ts';
import { tagsOf, withTag } from '../engine/tags.ts';
import { Refusal } from '../report/refusal.ts';
import { clip } from '../report/text.ts';
import { type Call, type Command, runningGame, type Suggestion } from './command.ts';

const MOST_SUGGESTIONS = 25;
const LONGEST = 100;

function standardSuggestions({ unit, seat, suggestions, choices }: Field, table: Table | undefined): readonly string[] {
  if (seat) return table?.seats ?? [];
  const units = (unit && table?.view.units) || [];
  const names = units
    .filter(({ kind }) => unit?.kinds.length === 0 || unit?.kinds.includes(kind))
    .filter(({ seat: owner }) => {
      if (!table || unit?.whose === 'any') return true;
      // An umpire or a typist acts for both sides, so either may be the other.
      return unit?.whose === 'mine' ? speaksFor(table.viewer, owner) : table.viewer.seats.join() !== owner;
    })
    .map(({ name }) => name);
  return [...names, ...(suggestions ?? choices?.map(String) ?? [])];
}

/** Built from the caller's view. Names that start with what is typed come first. */
export async function suggestionsFor(
  command: Command,
  focused: string,
  call: Call,
): Promise<{ name: string; value: string }[]> {
  const field = command.inputs[focused];
  if (!field) return [];
  const open = await runningGame(call);
  const table = open && tableOf(open, viewerOf(open.game, call.user));
  const typed = Object.fromEntries(Object.entries(call.order.input).map(([name, value]) => [name, value?.toString()]));
  let offered: readonly Suggestion[];
  try {
    offered = (await command.suggest?.[focused]?.({ call, open, table, typed })) ?? standardSuggestions(field, table);
  } catch (error) {
    // The other options are unchecked, and may name nothing.
    if (error instanceof Refusal) return [];
    throw error;
  }
  const wanted = folded(typed[focused] ?? '');
  const units = table?.scenario ? table.view.units : [];
  const tags = tagsOf(units);
  const shown = new Map(units.map(({ id, name }) => [name, withTag(name, tags.get(id))]));
  const byValue = new Map(
    offered.map((one) => (typeof one === 'string' ? [one, shown.get(one) ?? one] : [one.value, one.name])),
  );
  return [...byValue]
    .map(([value, name]) => ({ name: clip(name, LONGEST), value, at: folded(`${name} ${value}`).indexOf(wanted) }))
    .filter(({ at, value }) => at >= 0 && value.length <= LONGEST)
    .sort((one, other) => Math.sign(one.at) - Math.sign(other.at))
    .slice(0, MOST_SUGGESTIONS)
    .map(({ name, value }) => ({ name, value }));
}
