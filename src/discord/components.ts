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

/** When there are more drop-downs than rows, the last ones share as few as will hold all their entries. */
function menusOf(listed: readonly Named[], rows: number): Named[][] {
  const menus = [...new Set(listed.map(({ menu }) => menu))].flatMap((menu) =>
    chunks(
      listed.filter((choice) => choice.menu === menu),
      MOST_IN_MENU,
    ),
  );
  const keeping = (count: number): Named[][] => {
    const rest = menus.slice(count).flat();
    const shared = rest.map((choice) => ({ ...choice, menu: undefined }));
    return [...menus.slice(0, count), ...chunks(shared, MOST_IN_MENU)];
  };
  let kept = Math.min(menus.length, rows);
  while (kept > 0 && keeping(kept).length > rows) kept--;
  return keeping(kept);
}

/** Rows of buttons give way to drop-downs, the last first, until every choice has a place. */
function layoutOf(choices: readonly Named[], most = MOST_BUTTONS): { buttons: Named[]; menus: Named[][] } {
  const buttons = choices.filter(({ menu }) => !menu).slice(0, most);
  const rows = MOST_ROWS - Math.ceil(buttons.length / BUTTONS_A_ROW);
  const listed = choices.filter((choice) => !buttons.includes(choice));
  const menus = menusOf(listed, rows);
  if (menus.length <= rows) return { buttons, menus };
  if (most > 0) return layoutOf(choices, most - BUTTONS_A_ROW);
  const menu = `More… (no room for another ${menus.slice(rows).flat().length})`;
  const last = (menus[rows - 1] ?? []).map((choice) => ({ ...choice, menu }));
  return { buttons, menus: [...menus.slice(0, rows - 1), last] };
}

/** Buttons first, then drop-downs. Buttons beyond what a phone can show go in a drop-down too. */
export async function rowsOf(
  choices: readonly Choice[],
  game: string | undefined,
  ids: Pick<ButtonIds, 'idOf'>,
  owner?: string,
): Promise<Row[]> {
  const named = await Promise.all(
    choices.map(async (choice): Promise<Named> => {
      const { command, input, prompt, form } = choice;
      return { ...choice, id: await ids.idOf({ command, input, prompt, form, game }, owner) };
    }),
  );
  const distinct = named.filter(({ id }, index) => named.findIndex((other) => other.id === id) === index);
  const { buttons, menus } = layoutOf(distinct);
  const menuRows = menus.map((some, index) =>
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
