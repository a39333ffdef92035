import {
  type Call,
  type CommandGroup,
  command,
  inServer,
  privately,
  type Suggester,
} from '../../src/discord/command.ts';
import { oneOf, required, text } from '../../src/engine/contract/inputs.ts';
import { findNamed, sameName } from '../../src/engine/names.ts';
import { KINDS } from '../../src/formats/content.ts';
import { outline } from '../../src/formats/off-thread.ts';
import { type Item, MOST_ITEMS, mayChange, mayRead } from '../../src/games/library/catalogue.ts';
import { requireMayRemove } from '../../src/games/library/library.ts';
import { refuse } from '../../src/report/refusal.ts';
import { capitalised, listed, optionName, plural, quoted, slash, strong, userMention } from '../../src/report/text.ts';
import { answer, cancel, confirm, shown, UPLOAD_ID, usingChoice } from './importing.ts';
import { savedRolls, saveRoll } from './rolls.ts';
import { filesReply, libraryOf } from './sources.ts';

const ITEM_KINDS = [...KINDS, 'roll'] as const;
const kind = oneOf('Only of this kind', ITEM_KINDS);
const inputs = { name: required(text('Which item')), kind };

async function itemsOf(call: Call, wanted: string | undefined): Promise<Item[]> {
  return (await libraryOf(call).items(inServer(call).guild)).filter((item) => item.kind === (wanted ?? item.kind));
}

async function findItem(call: Call, input: { name: string; kind?: string }): Promise<Item> {
  const items = await itemsOf(call, input.kind);
  const item = findNamed(items, input.name, input.kind ?? 'library item');
  const kinds = items.filter(({ name }) => sameName(name, item.name)).map((each) => each.kind);
  return kinds.length > 1
    ? refuse(`Say which ${quoted(item.name)} with ${optionName('kind')} (${listed(kinds, 'or')}).`)
    : item;
}

const offering = (allowed: (item: Item, call: Call) => boolean): { name: Suggester } => ({
  name: async ({ call, typed }) =>
    (await itemsOf(call, typed.kind)).filter((item) => allowed(item, call)).map(({ name }) => name),
});

const itemLine = ({ name, rules, secret, author }: Item): string =>
  [strong(name), rules, secret && 'secret', `by ${userMention(author)}`].filter(Boolean).join(' · ');

const list = command({
  path: 'library list',
  description: 'What this server’s library holds',
  inputs: { kind },
  async run(input, call) {
    const items = await itemsOf(call, input.kind);
    return privately({
      headline: `This server’s library: ${plural(items.length, input.kind ?? 'item')}`,
      sections: ITEM_KINDS.map((each) => ({
        title: `${capitalised(each)}s`,
        lines: items.filter((item) => item.kind === each).map(itemLine),
      })).filter(({ lines }) => lines.length > 0),
      next: `Add to it with ${listed(
        KINDS.map((each) => slash(`/${each} import`)),
        'or',
      )}.`,
      footnote: `It holds up to ${MOST_ITEMS} items`,
    });
  },
});

const show = command({
  path: 'library show',
  description: 'Read an item',
  heavy: true,
  inputs,
  suggest: offering(mayRead),
  async run(input, call) {
    const item = await findItem(call, input);
    const download = { label: 'Download', command: 'library export', input: { name: item.name, kind: item.kind } };
    const about = {
      headline: item.name,
      reasons: [itemLine(item)],
      choices: [usingChoice(item), ...(item.kind === 'roll' ? [] : [download])],
    };
    const content = await libraryOf(call).content(inServer(call), item);
    const report =
      content.kind === 'roll' ? { headline: `A saved roll: ${content.dice}` } : (await outline(content)).report;
    return { caller: shown(content, report, about) };
  },
});

const download = command({
  path: 'library export',
  description: 'Download an item',
  heavy: true,
  inputs,
  suggest: offering(mayRead),
  async run(input, call) {
    const item = await findItem(call, input);
    return filesReply(item.name, await libraryOf(call).content(inServer(call), item));
  },
});

const remove = command({
  path: 'library remove',
  description: 'Take an item out; running games keep their copies',
  inputs,
  suggest: offering(mayChange),
  async run(input, call) {
    const item = await findItem(call, input);
    requireMayRemove(item, inServer(call));
    return privately({
      headline: `Remove the ${item.kind} ${quoted(item.name)}?`,
      reasons: ['This cannot be undone. Running games keep their copies.'],
      choices: [{ label: 'Remove it', style: 'danger', command: 'library erase', input: { id: item.id } }],
    });
  },
});

const erase = command({
  path: 'library erase',
  description: 'Remove an item for good',
  hidden: true,
  inputs: { id: UPLOAD_ID },
  async run({ id }, call) {
    const { name } = await libraryOf(call).remove(inServer(call), id);
    return privately({ headline: `${quoted(name)} has been removed from the library` });
  },
});

export const libraryGroup: CommandGroup = {
  name: 'library',
  description: 'This server’s own decks, rosters, charts, scenarios and rolls',
  commands: [list, show, download, remove, saveRoll, savedRolls, answer, confirm, cancel, erase],
};
