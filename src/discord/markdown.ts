import { renderText, type TextMark } from '../report/text.ts';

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

const MARKUP: Record<TextMark, (text: string) => string> = {
  strong: (text) => `**${literal(text)}**`,
  struck: (text) => `~~${literal(text)}~~`,
  // Nothing can be escaped inside a code span.
  code: (text) => `\`${text.replaceAll('`', 'ˋ')}\``,
  user: (id) => `<@${id}>`,
  channel: (id) => `<#${id}>`,
  moment: (time) => `<t:${Math.floor(Number(time) / 1000)}:R>`,
};

/** A report's text as Discord's markdown, in which only our own marks have any effect. */
export function markdown(text: string): string {
  return renderText(text, literal, (kind, run) => MARKUP[kind](run));
}
