import type { Field } from '../engine/contract/inputs.ts';
import type { Table } from '../engine/contract/table.ts';
import { speaksFor } from '../engine/facts.ts';
import { viewerOf } from '../engine/game.ts';
import { hasOwnMap, tableOf } from '../engine/loaded.ts';
import { folded } from '../engine/names.ts';
import { tagsOf, withTag } from '../engine/tags.ts';
import { Refusal } from '../report/refusal.ts';
import { clip } from '../report/text.ts';
import { type Call, type Command, runningGame, type Suggesting, type Suggestion } from './command.ts';

const MOST_SUGGESTIONS = 25;
const LONGEST = 100;

export type Offer = Exclude<Suggestion, string>;

function standardSuggestions({ unit, seat, suggestions, choices }: Field, table: Table | undefined): readonly string[] {
  if (seat) return table?.seats ?? [];
  const units = (unit && table?.view.units) || [];
  const names = units
    .filter(({ kind }) => unit?.kinds.length === 0 || unit?.kinds.includes(kind))
    .filter(({ seat: owner }) => {
      if (!table || unit?.whose === 'any') return true;
      // An umpire or a typist acts for both sides, so either may be the other.
      const [own, ...more] = table.viewer.seats;
      if (unit?.whose === 'mine') return speaksFor(table.viewer, owner);
      return own === undefined || more.length > 0 || table.areEnemies(own, owner);
    })
    .map(({ name }) => name);
  return [...names, ...(suggestions ?? choices?.map(String) ?? [])];
}

export async function suggestingFor(call: Call): Promise<Suggesting> {
  const open = await runningGame(call);
  const table = open && tableOf(open, viewerOf(open.game, call.user));
  const typed = Object.fromEntries(Object.entries(call.order.input).map(([name, value]) => [name, value?.toString()]));
  return { call, open, table, typed };
}

/** All that autocomplete or a form offers for an option. It is built from the caller's view. */
export async function offersFor(command: Command, option: string, suggesting: Suggesting): Promise<Offer[]> {
  const field = command.inputs[option];
  if (!field) return [];
  const { open, table } = suggesting;
  let offered: readonly Suggestion[];
  try {
    offered = (await command.suggest?.[option]?.(suggesting)) ?? standardSuggestions(field, table);
  } catch (error) {
    // The other options are unchecked, and may name nothing.
    if (error instanceof Refusal) return [];
    throw error;
  }
  const units = table && (table.scenario || (open && hasOwnMap(open))) ? table.view.units : [];
  const tags = tagsOf(units);
  const shown = new Map(units.map(({ id, name }) => [name, withTag(name, tags.get(id))]));
  const byValue = new Map(
    offered.map((one) => (typeof one === 'string' ? [one, shown.get(one) ?? one] : [one.value, one.name])),
  );
  return [...byValue]
    .filter(([value]) => value.length <= LONGEST)
    .map(([value, name]) => ({ name: clip(name, LONGEST), value }));
}

/** Names that start with what is typed come first. */
export async function suggestionsFor(command: Command, focused: string, call: Call): Promise<Offer[]> {
  const suggesting = await suggestingFor(call);
  const wanted = folded(suggesting.typed[focused] ?? '');
  return (await offersFor(command, focused, suggesting))
    .map((offer) => ({ offer, at: folded(`${offer.name} ${offer.value}`).indexOf(wanted) }))
    .filter(({ at }) => at >= 0)
    .sort((one, other) => Math.sign(one.at) - Math.sign(other.at))
    .slice(0, MOST_SUGGESTIONS)
    .map(({ offer }) => offer);
}

/** After a paste or an edit, a client may send a suggestion's label for its value. Undefined if it sent none. */
export async function withLabelsRead(command: Command, call: Call): Promise<Call | undefined> {
  const options = Object.keys(call.order.input).filter((name) => command.suggest?.[name] || command.inputs[name]?.unit);
  if (options.length === 0) return undefined;
  const suggesting = await suggestingFor(call);
  const typed = { ...suggesting.typed };
  const values: Record<string, string> = {};
  for (const option of options) {
    // What one option offers may depend on those before it.
    const offers = await offersFor(command, option, { ...suggesting, typed });
    const [meant, ...others] = offers.filter(({ name }) => name === typed[option]);
    if (!meant || others.length > 0 || offers.some(({ value }) => value === typed[option])) continue;
    values[option] = meant.value;
    typed[option] = meant.value;
  }
  if (Object.keys(values).length === 0) return undefined;
  return { ...call, order: { ...call.order, input: { ...call.order.input, ...values } } };
}
