import { gameCommand, type Suggesting } from '../../src/discord/command.ts';
import { required, suggestedValues, text, unitName } from '../../src/engine/contract/inputs.ts';
import type { Correction } from '../../src/engine/contract/rule-set.ts';
import { findNamed } from '../../src/engine/names.ts';
import { correct, correctionsOf } from '../../src/engine/orders/corrections.ts';
import { findUnit } from '../../src/engine/units.ts';

function correctable({ open, table, typed }: Suggesting): readonly Correction[] {
  if (!open || !table) return [];
  return typed.unit ? correctionsOf(open.rules.records, findUnit(table, typed.unit)) : open.rules.records.corrections;
}

export const set = gameCommand({
  path: 'umpire set',
  description: 'Correct any value that the game tracks',
  inputs: {
    what: required(text('Which value')),
    value: required(text('What it should be')),
    unit: unitName('Whose; leave it out for the game’s own values', 'any'),
  },
  suggest: {
    what: (context) =>
      correctable(context).map(({ name, field }) => ({ name: `${name}: ${field.description}`, value: name })),
    value: (context) => suggestedValues(findNamed(correctable(context), context.typed.what ?? '', 'value').field),
  },
  discreet: true,
  change: ({ unit, what, value }, session) => correct(session, unit, what, value),
});
