import { type Mark, renderText } from '../report/text.ts';

// Emphasis anywhere; the start of a mention, emoji or time; a masked link; and what opens a heading, quote or list.
const ACTIVE = /[\\*_~`|]|<(?=[@#:/]|[at]:|id:)|(?<=\])\(|(?<=^\s*)(?:[#>]|-(?=[\s#]))|(?<=^\s*\d+)\.(?=\s)/gm;
const MAYBE_ACTIVE = /[\\*_~`|<\]#>]|^\s*(?:-|\d+\.\s)/m;

const literal = (text: string): string => (MAYBE_ACTIVE.test(text) ? text.replace(ACTIVE, '\\$&') : text);

const MARKUP: Record<Mark, (text: string) => string> = {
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
