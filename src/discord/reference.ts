import type { Field } from '../engine/contract/inputs.ts';
import type { Command, CommandGroup } from './command.ts';

const cell = (text: string): string => text.replace(/[|<*_]/g, '\\$&');

function takes({ type, choices, least, most }: Field): string {
  if (choices) return choices.map((choice) => `\`${choice}\``).join(', ');
  if (type === 'integer' || type === 'number') return `${least} to ${most}`;
  return { text: 'text', flag: 'true or false', user: 'a user', file: 'a file' }[type];
}

function entry({ path, description, inputs }: Command): string {
  const rows = Object.entries(inputs)
    .filter(([, { hidden }]) => !hidden)
    .map(
      ([name, field]) =>
        `| \`${name}\`${field.required ? ' (required)' : ''} | ${takes(field)} | ${cell(field.description)} |`,
    );
  const table = rows.length > 0 ? ['', '| Option | Takes | Meaning |', '|---|---|---|', ...rows] : [];
  return [`### /${path}`, '', `${cell(description)}.`, ...table].join('\n');
}

/** Every command that can be typed, as a page of the manual. */
export function commandReference(groups: readonly CommandGroup[]): string {
  const sections = groups.flatMap(({ name, commands }) => [
    `## ${name}`,
    ...commands.filter(({ hidden }) => !hidden).map(entry),
  ]);
  const contents = groups.map(({ name }) => `[/${name}](#${name})`).join(' · ');
  return `${['# Commands', '`npm run generate` writes this page from the commands’ definitions.', contents, ...sections].join('\n\n')}\n`;
}
