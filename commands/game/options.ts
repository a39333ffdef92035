import { type Command, gameCommand, viewCommand } from '../../src/discord/command.ts';
import { suggestedValues, text } from '../../src/engine/contract/inputs.ts';
import { findOption, optionsReport, setOption } from '../../src/engine/lifecycle/option-changes.ts';
import { needed } from '../../src/engine/units.ts';

const definition = {
  path: 'game options',
  description: 'See or change this game’s rulings and house rules',
  inputs: { option: text('Which option'), value: text('Its new value') },
};

const show = viewCommand({
  ...definition,
  audience: 'caller',
  show: ({ option }, open) => [optionsReport(open, option)],
});

const set = gameCommand({
  ...definition,
  suggest: {
    option: ({ open }) =>
      Object.entries(open?.rules.options ?? {}).map(([value, { field }]) => ({
        name: `${value}: ${field.description}`,
        value,
      })),
    value: ({ open, typed }) => (open && typed.option ? suggestedValues(findOption(open, typed.option)[1].field) : []),
  },
  change: ({ option, value }, session) => setOption(session, needed(option, 'option'), needed(value, 'value')),
});

export const options: Command = {
  ...set,
  run: (call) => (call.order.input.value === undefined ? show : set).run(call),
};
