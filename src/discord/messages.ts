import type { RawFile } from '@discordjs/rest';
import type { APIAllowedMentions, APIEmbed, RESTAPIAttachment } from 'discord-api-types/v10';
import type { Logger } from 'pino';
import { gameTag } from '../games/calls.ts';
import type { Attachment, Notice } from '../games/ports.ts';
import { ownerFor } from '../games/storage/long-buttons.ts';
import { drawScene } from '../pictures/draw.ts';
import type { Report } from '../report/report.ts';
import { clip, plainText } from '../report/text.ts';
import type { ButtonIds } from './button-ids.ts';
import { type Row, rowsOf } from './components.ts';
import { bodyLines, embedSize, embedsOf } from './embeds.ts';
import type { CommandIds } from './markdown.ts';
import { type NameOf, withNames } from './names.ts';

export interface Message {
  body: {
    content: string;
    embeds: APIEmbed[];
    components: Row[];
    attachments: RESTAPIAttachment[];
    allowed_mentions: APIAllowedMentions;
  };
  files: (RawFile & { data: Uint8Array })[];
}

const MOST_EMBEDS = 10;
const MOST_FILES = 10;
const MOST_CHARACTERS = 6000;
const MOST_MESSAGES = 6;
/** The most that the seats and whom the game waits on are likely to take. */
const PROMPT = { embeds: 2, characters: 1000 };

export function fitsWithPrompt(reports: readonly Report[]): boolean {
  const embeds = reports.flatMap((report) => embedsOf(report));
  const size = embeds.reduce((sum, embed) => sum + embedSize(embed), 0);
  return embeds.length + PROMPT.embeds <= MOST_EMBEDS && size + PROMPT.characters <= MOST_CHARACTERS;
}

interface Part {
  embed?: APIEmbed;
  file?: Attachment & { alt?: string };
}

function pack(parts: readonly Part[]): Message[] {
  const messages: Message[] = [];
  let size = 0;
  for (const { embed, file } of parts) {
    const added = embed ? embedSize(embed) : 0;
    let last = messages.at(-1);
    const full = (embed && last?.body.embeds.length === MOST_EMBEDS) || (file && last?.files.length === MOST_FILES);
    if (!last || full || size + added > MOST_CHARACTERS) {
      last = {
        body: { content: '', embeds: [], components: [], attachments: [], allowed_mentions: { parse: [] } },
        files: [],
      };
      messages.push(last);
      size = 0;
    }
    size += added;
    if (embed) last.body.embeds.push(embed);
    if (!file) continue;
    last.body.attachments.push({
      id: last.files.length,
      filename: file.name,
      description: file.alt && clip(file.alt, 1024),
    });
    last.files.push({ name: file.name, data: file.bytes });
  }
  return messages;
}

/** Too much for a few messages: its start and end are shown, and the whole is attached. */
function abridged(parts: readonly Part[], reports: readonly Report[]): Part[] {
  const text = reports
    .map((report) => [report.headline, ...bodyLines(report), report.footnote ?? ''].join('\n'))
    .join('\n');
  const note = { description: 'There is more here than Discord can show. The attached file has all of it.' };
  const shown = parts.filter(({ embed }) => embed);
  const whole = { embed: note, file: { name: 'in-full.txt', bytes: Buffer.from(plainText(text)) } };
  return [...shown.slice(0, 2), whole, ...shown.slice(-2), ...parts.filter(({ embed }) => !embed)];
}

/** Turns notices into messages within Discord's limits. */
export class Typesetter {
  /** Until they are known, commands are named without chips. */
  commandIds: CommandIds | undefined;
  /** Until it is given, nobody has a name. */
  nameOf: NameOf = async () => undefined;
  readonly #ids: Pick<ButtonIds, 'idOf'>;
  readonly #log: Logger;

  constructor(ids: Pick<ButtonIds, 'idOf'>, log: Logger) {
    this.#ids = ids;
    this.#log = log;
  }

  async #illustrate(part: Part, report: Report, { images, reports }: Notice, number: number): Promise<void> {
    const { scene, dice } = report;
    if (!scene || !part.embed) return;
    try {
      const { name, bytes } = await drawScene(scene, images);
      part.file = { name: `${number}-${name}`, bytes, alt: plainText(scene.alt) };
      // A roll's diagram belongs to its embed. The map that closes a message is left plain, which Discord shows larger.
      if (dice || report !== reports.at(-1)) part.embed.image = { url: `attachment://${part.file.name}` };
    } catch (error) {
      // The words still have to arrive.
      this.#log.error({ err: error }, 'A picture could not be drawn');
    }
  }

  /** The buttons go on the last message, unless `rows` takes their place. */
  async set(unnamed: Notice, rows?: Row[]): Promise<Message[]> {
    const notice = { ...unnamed, reports: await withNames(unnamed.reports, unnamed.guild, this.nameOf) };
    const { reports, ping = [], files = [], game } = notice;
    const parts: Part[] = [];
    const drawings: Promise<void>[] = [];
    const attached = new Set<string>();
    for (const report of reports) {
      for (const embed of embedsOf(report, this.commandIds)) parts.push({ embed });
      if (report.scene) drawings.push(this.#illustrate(parts.at(-1) ?? {}, report, notice, drawings.length + 1));
      for (const key of report.pictures ?? []) {
        const bytes = attached.has(key) ? undefined : await notice.picture?.(key);
        if (bytes) parts.push({ file: { name: `picture-${attached.add(key).size}.jpg`, bytes } });
      }
    }
    for (const file of files) parts.push({ file });
    if (drawings.length > 0) await Promise.all(drawings);

    let messages = pack(parts);
    if (messages.length > MOST_MESSAGES) messages = pack(abridged(parts, reports));
    const last = messages.at(-1)?.body;
    if (!last) return messages;
    const choices = reports.flatMap((report) => report.choices ?? []);
    const owner = notice.answering ? ownerFor(notice.guild, notice.answering) : game;
    last.components =
      rows ?? (choices.length > 0 ? await rowsOf(choices, game && gameTag(game), this.#ids, owner) : []);
    last.content = [...ping.map((user) => `<@${user}>`), ...(notice.line ? [notice.line] : [])].join(' ');
    if (ping.length > 0) last.allowed_mentions.users = ping;
    return messages;
  }
}
