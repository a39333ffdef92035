import { renderText, type TextMark } from '../report/text.ts';

const MOST_WORDS_IN_NAME = 3;
const ACTIVE = new RegExp(
  [
    /[\\*_~`|]/, // Emphasis
    /<(?=[@#:/]|[^\s<>]+>)/, // A mention, a server's emoji, a time or a bracketed link
    /@(?=everyone|here)/,
    /:(?=\/\/|[\w+-]+:)/, // An address, or an emoji's name
    /(?<=\])\(/, // A masked link
    /(?<=^\s*)(?:[#>]|-(?=[\s#]))|(?<=^\s*\d+)\.(?=\s)/, // A heading, a quote or a list
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);
const MAYBE_ACTIVE = /[\\*_~`|<\]#>@]|:\S|^\s*(?:-|\d+\.\s)/m;

const literal = (text: string): string => (MAYBE_ACTIVE.test(text) ? text.replace(ACTIVE, '\\$&') : text);

/** The id that Discord gave each command, by its name as typed, such as `/game log`. */
export type CommandIds = ReadonlyMap<string, string>;

// Nothing can be escaped inside a code span.
const codeSpan = (text: string): string => `\`${text.replaceAll('`', 'ˋ')}\``;

/** A chip carries no options, so they follow it. */
function chip(typed: string, ids: CommandIds): string {
  const words = typed.split(' ');
  for (let length = 1; length <= MOST_WORDS_IN_NAME; length++) {
    const [name, options] = [words.slice(0, length).join(' '), words.slice(length).join(' ')];
    if (ids.has(name)) return `<${name}:${ids.get(name)}>${options && ` ${codeSpan(options)}`}`;
  }
  return codeSpan(typed);
}

const MARKUP: Record<TextMark, (text: string, ids: CommandIds) => string> = {
  strong: (text) => `**${literal(text)}**`,
  struck: (text) => `~~${literal(text)}~~`,
  code: codeSpan,
  command: chip,
  // A user is named before anything is shown, so this only stands for a name while a report is measured.
  user: (id) => `@${id}`,
  channel: (id) => `<#${id}>`,
  moment: (time) => `<t:${Math.floor(Number(time) / 1000)}:R>`,
  date: (time) => `<t:${Math.floor(Number(time) / 1000)}:F>`,
};

/** A report's text as Discord's markdown, in which only our own marks have any effect. */
export function markdown(text: string, ids: CommandIds = new Map()): string {
  return renderText(text, literal, (kind, run) => MARKUP[kind](run, ids));
}
