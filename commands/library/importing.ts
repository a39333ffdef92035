import path from 'node:path';
import { type Call, command, inServer, privately, runningGame } from '../../src/discord/command.ts';
import { newDeck } from '../../src/engine/cards/dealing.ts';
import { addChart } from '../../src/engine/charts/in-play.ts';
import { file, flag, required, text } from '../../src/engine/contract/inputs.ts';
import { checkedName, LONGEST_NAME, sameName } from '../../src/engine/names.ts';
import { Session } from '../../src/engine/session.ts';
import { type Content, type Kept, KINDS, type Kind } from '../../src/formats/content.ts';
import { download } from '../../src/formats/download.ts';
import { MOST_IMAGE_BYTES, MOST_SCENARIO_BYTES, MOST_SHEET_BYTES } from '../../src/formats/limits.ts';
import { outline, read } from '../../src/formats/off-thread.ts';
import type { Answers, Question } from '../../src/formats/questions.ts';
import type { Upload } from '../../src/formats/read.ts';
import { muster } from '../../src/formats/rosters/muster.ts';
import { readMapImage } from '../../src/formats/scenarios/map-image.ts';
import { ifRefused, type Reading } from '../../src/formats/upload.ts';
import type { Reply } from '../../src/games/calls.ts';
import type { Item } from '../../src/games/library/catalogue.ts';
import type { Notice } from '../../src/games/ports.ts';
import { Queues } from '../../src/games/storage/queues.ts';
import { refuse } from '../../src/report/refusal.ts';
import type { Choice, Order, Report } from '../../src/report/report.ts';
import { SCENARIO_IMAGE } from '../../src/report/scene.ts';
import { cleanText, clip, code, optionName, quoted, userMention } from '../../src/report/text.ts';
import { inTurns } from '../../src/threads/steps.ts';
import { checkLinks } from '../chart/finding.ts';
import { libraryOf, shippedScenarios } from './sources.ts';

export const NAMING = {
  name: text('What to call it; the file’s name by default', { most: LONGEST_NAME }),
  secret: flag('Only you can read it or use it'),
};
export const SHEET_FILE = {
  file: file('CSV, a list, or an .xlsx workbook'),
  sheet: text('Which sheet of the workbook'),
};

interface Asked {
  name?: string;
  secret?: boolean;
  sheet?: string;
  rules?: string;
  roll?: string;
  seat?: string;
  /** What was typed in place of a file, and in which option. */
  typed?: { option: string; text: string | undefined };
}

// However many uploads come at once, a user has one in hand.
const turns = new Queues();

async function fetched(call: Call, kind: Kind, { typed }: Asked): Promise<Pick<Upload, 'source' | 'image'>> {
  const [attached, picture] = [call.uploads.get('file'), call.uploads.get('image')];
  if (attached && typed?.text) refuse(`Give ${optionName('file')} or ${optionName(typed.option)}, not both.`);
  const asked = kind === 'chart' ? ['name', 'roll'] : ['name'];
  const paste: Choice[] = typed ? [{ ...call.order, label: 'Paste it', form: [...asked, typed.option] }] : [];
  const upload: Choice = { ...call.order, label: 'Upload it', form: ['file'] };
  const source = attached
    ? await download(attached, kind === 'scenario' ? MOST_SCENARIO_BYTES : MOST_SHEET_BYTES)
    : (typed?.text ?? refuse(`Attach the ${kind} with ${optionName('file')}, or paste it.`, [upload, ...paste]));
  const image = picture && (await readMapImage((await download(picture, MOST_IMAGE_BYTES)).bytes));
  return { source, image };
}

export async function addToGame(
  session: Session,
  { name, secret }: Pick<Item, 'name' | 'secret'>,
  content: Kept,
  seat?: string,
): Promise<void> {
  if (content.kind === 'deck') newDeck(session, name, content.cards, secret);
  else if (content.kind === 'chart') addChart(session, { ...content.chart, name, secret });
  else if (content.kind === 'roll') refuse('A saved roll is there for every game.');
  else if (content.kind === 'scenario') refuse('A scenario starts a game of its own.');
  else if (content.rules !== session.rules.name)
    refuse(`That roster is for ${content.rules}, and the game here is ${session.rules.name}.`);
  else await inTurns(muster(session, content.rows, seat));
}

/** Tries it on a copy of the channel's game, to say what confirming will do. */
async function prospect(
  call: Call,
  item: Item,
  content: Content,
  seat?: string,
): Promise<{ joins: boolean; lines: string[] }> {
  const open = await runningGame(call);
  if (!open) return { joins: false, lines: [] };
  if (item.kind === 'deck' && open.game.board.decks.some(({ name }) => sameName(name, item.name)))
    return {
      joins: false,
      lines: ['The game here has a deck of that name. Once this is saved, it can replace that one.'],
    };
  const session = new Session(open, call, call.order, call.id);
  const refusal = await addToGame(session, item, content, seat).catch(ifRefused);
  if (refusal) return { joins: false, lines: [`The game here stays as it is. ${refusal.marked}`] };
  const seen =
    item.secret && open.game.umpires.some((umpire) => umpire !== call.user) ? ', whose umpire will see it' : '';
  return { joins: true, lines: [`It also joins the game here${seen}.`] };
}

/** Reports on an item, over its own map image. */
export function shown(content: Kept, ...reports: Report[]): Notice {
  const image = content.kind === 'scenario' && content.image;
  return {
    reports,
    images: image ? new Map([[SCENARIO_IMAGE, Buffer.from(image, 'base64')]]) : undefined,
  };
}

function nameFor(call: Call, kind: Kind, typed: string | undefined): string {
  const stem = cleanText(path.parse(call.uploads.get('file')?.name ?? '').name).replaceAll('_', ' ');
  return checkedName(
    typed ?? (clip(stem, LONGEST_NAME) || refuse(`Say what to call the ${kind}, with ${optionName('name')}.`)),
    kind,
  );
}

const answering = ({ id }: Item, answers: Answers): Order => ({
  command: 'library answer',
  input: { id, answers: new URLSearchParams(answers).toString() },
});
const cancelling = ({ id }: Item): Choice => ({ label: 'Cancel', command: 'library cancel', input: { id } });

function asking(item: Item, { id, text, options }: Question, answers: Answers): Reply {
  return privately({
    headline: `A question about the ${item.kind} ${quoted(item.name)}`,
    reasons: [text],
    choices: [
      ...options.map(({ value, label }) => ({ ...answering(item, { ...answers, [id]: value }), label, menu: text })),
      cancelling(item),
    ],
  });
}

/** Reads an upload at once, keeps it, and shows it back privately. Only its Confirm button changes anything. */
export async function bringIn(call: Call, kind: Kind, asked: Asked): Promise<Reply> {
  const member = inServer(call);
  const { sheet, rules, roll, seat, secret = false } = asked;
  const hints = { sheet, rules, roll };
  const { source, reading } = await turns.run(call.user, async () => {
    const brought = await fetched(call, kind, asked);
    return { ...brought, reading: await read({ ...brought, ...hints, kind }) };
  });
  const item: Item = { id: call.id, kind, name: nameFor(call, kind, asked.name), author: call.user, secret };
  if ('content' in reading) return preview(call, item, reading, seat, []);
  const kept =
    typeof source === 'string' ? source : { name: source.name, base64: Buffer.from(source.bytes).toString('base64') };
  await libraryOf(call).hold(member, item, { ...hints, seat, source: kept });
  return asking(item, reading, {});
}

export async function preview(
  call: Call,
  named: Item,
  { content, notes }: Reading<Content>,
  seat: string | undefined,
  more: Choice[],
): Promise<Reply> {
  const told = await outline(content);
  const notice = shown(content, told.report);
  const rules = 'rules' in content ? content.rules : undefined;
  const secret = named.secret || told.secret === true;
  const title = secret ? undefined : told.title;
  const item = { ...named, rules, title, secret };
  const { kind, name } = item;
  const ours = kind === 'scenario' ? shippedScenarios().filter((each) => each.rules === rules) : [];
  if (ours.some((each) => sameName(each.name, `${rules} ${name}`)))
    refuse(`One of our scenarios is called ${quoted(name)}. Give yours another ${optionName('name')}.`);
  const links = content.kind === 'chart' ? await checkLinks(call, { ...content.chart, name, secret: item.secret }) : [];
  const old = await libraryOf(call).hold(inServer(call), item, content);
  const { joins, lines } = await prospect(call, item, content, seat);
  const input = { id: item.id, over: old?.id };
  const saving = { command: 'library confirm', input };
  notice.reports.push({
    headline: `Save this ${kind} as ${quoted(name)}?`,
    reasons: [
      ...notes,
      ...links,
      item.secret
        ? 'It goes in the server’s library, where only you can read it.'
        : `It goes in the server’s library, where anybody can read it. To hide it, send it with ${code('secret:true')}.`,
      ...(old
        ? [`It replaces the ${kind} of that name by ${userMention(old.author)}. Running games keep their copies.`]
        : []),
      ...lines,
    ],
    choices: [
      {
        ...saving,
        label: 'Confirm',
        style: 'primary',
        input: joins ? { ...input, play: true, seat } : input,
      },
      ...(joins ? [{ ...saving, label: 'Library only' }] : []),
      ...more,
      cancelling(item),
    ],
  });
  return { caller: notice };
}

export function usingChoice({ kind, name, rules }: Item): Choice {
  if (kind === 'roll') return { label: 'Roll it', command: 'roll', input: { dice: name } };
  return kind === 'scenario'
    ? { label: 'Play it here', command: 'game new', input: { rules, scenario: name } }
    : { label: 'Add it to the game here', command: `${kind} use`, input: { [kind]: name } };
}

export const UPLOAD_ID = required(text('The upload'));

export const answer = command({
  path: 'library answer',
  description: 'Answer a question about an upload',
  hidden: true,
  heavy: true,
  inputs: { id: UPLOAD_ID, answers: text('Every answer so far', { most: 2000 }) },
  async run(input, call) {
    const { item, draft } = await libraryOf(call).draft(inServer(call), input.id);
    const { source: kept, seat, ...hints } = draft;
    const source = typeof kept === 'string' ? kept : { name: kept.name, bytes: Buffer.from(kept.base64, 'base64') };
    const answers = Object.fromEntries(new URLSearchParams(input.answers));
    const reading = await turns.run(call.user, () =>
      read({ ...hints, source, answers, kind: KINDS.find((kind) => kind === item.kind) }),
    );
    if ('options' in reading) return asking(item, reading, answers);
    return preview(call, item, reading, seat, [
      { label: 'Answer again', command: 'library answer', input: { id: item.id } },
    ]);
  },
});

export const confirm = command({
  path: 'library confirm',
  description: 'Save an upload',
  hidden: true,
  inputs: { id: UPLOAD_ID, over: text('What it replaces'), play: flag('Add it to the game too'), seat: text('Whose') },
  async run({ id, over, play, seat }, call) {
    const [library, member] = [libraryOf(call), inServer(call)];
    const { item, already } = await library.confirm(member, id, over);
    await call.games.members.names.keep(member.guild, member.user);
    const saved: Report = {
      headline: `${quoted(item.name)} is ${already ? 'already ' : ''}in the library`,
      tone: 'good',
    };
    const offer = privately({ ...saved, choices: [usingChoice(item)] });
    if (!play || already) return offer;
    try {
      const content = await library.content(member, item);
      const reply = await call.games.change(member, (session) => addToGame(session, item, content, seat));
      return { ...reply, caller: { ...reply.caller, reports: [saved, ...(reply.caller?.reports ?? [])] } };
    } catch (error) {
      return privately({
        ...saved,
        reasons: [`It was not added to the game. ${ifRefused(error).marked}`],
        choices: [usingChoice(item)],
      });
    }
  },
});

export const cancel = command({
  path: 'library cancel',
  description: 'Throw an upload away',
  hidden: true,
  inputs: { id: UPLOAD_ID },
  async run({ id }, call) {
    await libraryOf(call).cancel(inServer(call), id);
    return privately({ headline: 'Thrown away. Nothing was saved' });
  },
});
