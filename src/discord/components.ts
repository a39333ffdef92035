import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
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

type Named = Choice & { id: string };

const buttonOf = ({ id, label, style }: Pick<Named, 'id' | 'label' | 'style'>): APIButtonComponentWithCustomId => ({
  type: ComponentType.Button,
  custom_id: id,
  label: clip(plainText(label), 80),
  style: STYLES[style ?? 'plain'],
});

/** The buttons, with a greyed one for each gap in a pad. */
function withGapsFilled(buttons: readonly Named[]): APIButtonComponentWithCustomId[] {
  return buttons.flatMap((button, index) => {
    if (!button.pad) return buttonOf(button);
    const { labels } = button.pad;
    const keys = buttons.filter(({ pad }) => pad?.labels.join() === labels.join());
    if (keys[0] !== button) return [];
    return labels.map((label, place) => {
      const key = keys.find(({ pad }) => pad?.place === place);
      return key ? buttonOf(key) : { ...buttonOf({ id: `gap ${index} ${place}`, label }), disabled: true };
    });
  });
}

/** When there are more drop-downs than rows, the last row takes the entries of the rest. */
function menusOf(listed: readonly Named[], rows: number): Named[][] {
  const menus = [...new Set(listed.map(({ menu }) => menu))].flatMap((menu) =>
    chunks(
      listed.filter((choice) => choice.menu === menu),
      MOST_IN_MENU,
    ),
  );
  if (menus.length <= rows) return menus;
  const rest = menus.splice(rows - 1).flat();
  return [...menus, rest.slice(0, MOST_IN_MENU).map((choice) => ({ ...choice, menu: undefined }))];
}

/** Buttons first, then drop-downs. Buttons beyond what a phone can show go in a drop-down too. */
export async function rowsOf(choices: readonly Choice[], game: string | undefined, ids: ButtonIds): Promise<Row[]> {
  const named = await Promise.all(
    choices.map(async (choice): Promise<Named> => {
      const { command, input, prompt, form } = choice;
      return { ...choice, id: await ids.idOf({ command, input, prompt, form, game }) };
    }),
  );
  const distinct = named.filter(({ id }, index) => named.findIndex((other) => other.id === id) === index);
  const buttons = distinct.filter(({ menu }) => !menu).slice(0, MOST_BUTTONS);
  const listed = distinct.filter((choice) => !buttons.includes(choice));
  const menuRows = menusOf(listed, MOST_ROWS - Math.ceil(buttons.length / BUTTONS_A_ROW)).map((some, index) =>
    row({
      type: ComponentType.StringSelect,
      custom_id: `menu ${index}`,
      placeholder: clip(some[0]?.menu ?? 'More…', 150),
      options: some.map(({ id, label }) => ({ value: id, label: clip(plainText(label), 100) })),
    }),
  );
  const filled = withGapsFilled(buttons);
  // A greyed button is not worth a drop-down's row.
  const spare = MOST_ROWS - menuRows.length;
  const shown = filled.length <= spare * BUTTONS_A_ROW ? filled : buttons.map(buttonOf);
  const buttonRows = chunks(shown, BUTTONS_A_ROW).map((some) => row(...some));
  return [...buttonRows, ...menuRows];
}

export const linkRow = (label: string, url: string): Row =>
  row({ type: ComponentType.Button, style: ButtonStyle.Link, label, url });

export const formRow = (label: string, id: string): Row =>
  row({ type: ComponentType.Button, style: ButtonStyle.Primary, label, custom_id: id });
