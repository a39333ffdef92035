import type { APIEmbed } from 'discord-api-types/v10';
import type { Report } from '../report/report.ts';
import { clip, plainText, strong } from '../report/text.ts';
import { type CommandIds, markdown } from './markdown.ts';

const LONGEST_TITLE = 256;
/** Under Discord's 4,096, so that two fill the 6,000 characters of a message. */
const LONGEST_DESCRIPTION = 2700;
const LONGEST_FOOTER = 300;
/** Two lines of a phone. */
const LONGEST_DICE_LINE = 76;
const MOST_DICE_LINES = 10;

const COLOURS: Record<NonNullable<Report['tone']> | 'plain', number> = {
  plain: 0x4f7cac,
  good: 0x3f9d5c,
  bad: 0xc8483a,
  secret: 0x8659b5,
  refusal: 0xd9992b,
};

/** Rolls that would wrap into a thicket on a phone get a line each, unless they are too many to scroll past. */
function diceLines(dice: string): string[] {
  const rolls = dice.split(' · ');
  const apart = plainText(dice).length > LONGEST_DICE_LINE && rolls.length <= MOST_DICE_LINES;
  return (apart ? rolls : [dice]).map((line) => `🎲 ${line}`);
}

export function bodyLines({ dice, reasons = [], sections = [], next, scene }: Report): string[] {
  const lines = dice ? [...diceLines(dice), ...reasons] : [...reasons];
  for (const section of sections)
    lines.push(...(lines.length > 0 ? [''] : []), strong(section.title), ...section.lines);
  if (next) lines.push(...(sections.length > 0 ? [''] : []), next);
  if (scene?.key) lines.push(...(lines.length > 0 ? [''] : []), scene.key);
  return lines;
}

/** A line too long for an embed is broken at spaces, and never between a backslash and what it escapes. */
function broken(line: string): string[] {
  if (line.length <= LONGEST_DESCRIPTION) return [line];
  const piece = `(?:\\\\.|[^\\\\]){1,${LONGEST_DESCRIPTION / 2 - 1}}`;
  return line.match(new RegExp(`${piece}(?:\\s|$)|${piece}`, 'gsu')) ?? [];
}

function descriptions(lines: readonly string[], commandIds?: CommandIds): string[] {
  const blocks: string[] = [];
  let block = '';
  for (const line of lines.flatMap((plain) => broken(markdown(plain, commandIds)))) {
    if (block.length + line.length >= LONGEST_DESCRIPTION) {
      blocks.push(block);
      block = '';
    }
    block += block ? `\n${line}` : line;
  }
  return [...blocks, block].filter((text) => text.trim());
}

/** A report is one embed, or several in a row if it is long. */
export function embedsOf(report: Report, commandIds?: CommandIds): APIEmbed[] {
  const color = COLOURS[report.tone ?? 'plain'];
  const title = markdown(plainText(report.headline));
  const fits = title.length <= LONGEST_TITLE;
  const blocks = descriptions(fits ? bodyLines(report) : [report.headline, ...bodyLines(report)], commandIds);
  const embeds: APIEmbed[] = blocks.length > 0 ? blocks.map((description) => ({ color, description })) : [{ color }];
  if (fits) Object.assign(embeds[0] ?? {}, { title });
  if (report.footnote)
    Object.assign(embeds.at(-1) ?? {}, { footer: { text: clip(plainText(report.footnote), LONGEST_FOOTER) } });
  return embeds;
}

export function embedSize({ title = '', description = '', footer }: APIEmbed): number {
  return title.length + description.length + (footer?.text.length ?? 0);
}
