import {
  type APIActionRowComponent,
  type APIComponentInMessageActionRow,
  ButtonStyle,
  ComponentType,
} from 'discord-api-types/v10';
import { type Choice, MOST_IN_MENU } from '../report/report.ts';
import { clip, plainText } from '../report/text.ts';
import type { ButtonIds } from './button-ids.ts';

export type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

const MOST_ROWS = 5;
const BUTTONS_A_ROW = 5;
const MOST_BUTTONS = 15;
const STYLES = { primary: ButtonStyle.Primary, danger: ButtonStyle.Danger, plain: ButtonStyle.Secondary } as const;

const row = (...components: APIComponentInMessageActionRow[]): Row => ({ type: ComponentType.ActionRow, components });

function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

/** Buttons first, then drop-downs. Buttons beyond what a phone can show go in a drop-down too. */
export async function rowsOf(choices: readonly Choice[], game: string | undefined, ids: ButtonIds): Promise<Row[]> {
  const named = await Promise.all(
    choices.map(async ({ command, input, prompt, form, label, style, menu }) => {
      return { id: await ids.idOf({ command, input, prompt, form, game }), label, style, menu };
    }),
  );
  const distinct = named.filter(({ id }, index) => named.findIndex((other) => other.id === id) === index);
  const buttons = distinct.filter(({ menu }) => !menu).slice(0, MOST_BUTTONS);
  const listed = distinct.filter((choice) => !buttons.includes(choice));
  const buttonRows = chunks(buttons, BUTTONS_A_ROW).map((some) =>
    row(
      ...some.map(({ id, label, style }): APIComponentInMessageActionRow => {
        return {
          type: ComponentType.Button,
          custom_id: id,
          label: clip(plainText(label), 80),
          style: STYLES[style ?? 'plain'],
        };
      }),
    ),
  );
  const menuRows = [...new Set(listed.map(({ menu }) => menu))]
    .flatMap((menu) =>
      chunks(
        listed.filter((choice) => choice.menu === menu),
        MOST_IN_MENU,
      ),
    )
    .map((some, index) =>
      row({
        type: ComponentType.StringSelect,
        custom_id: `menu ${index}`,
        placeholder: clip(some[0]?.menu ?? 'More…', 150),
        options: some.map(({ id, label }) => ({ value: id, label: clip(plainText(label), 100) })),
      }),
    );
  return [...buttonRows, ...menuRows].slice(0, MOST_ROWS);
}

export const linkRow = (label: string, url: string): Row =>
  row({ type: ComponentType.Button, style: ButtonStyle.Link, label, url });

export const formRow = (label: string, id: string): Row =>
  row({ type: ComponentType.Button, style: ButtonStyle.Primary, label, custom_id: id });
