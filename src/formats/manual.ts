import { folded, matching } from '../engine/names.ts';
import { refuse } from '../report/refusal.ts';
import type { Report } from '../report/report.ts';
import { clip, code, quoted, slash, strong } from '../report/text.ts';
import { packageFiles } from './package-files.ts';

/** A page of the manual up to its first section, or one section. */
export interface Topic {
  /** `tgw`, or `tgw: Bombs`. */
  name: string;
  label: string;
  page: string;
  markdown: string;
}

let topics: Topic[] | undefined;

function topicsOf({ name: page, text }: { name: string; text: string }): Topic[] {
  return text.split(/^## /m).map((part, index) => {
    const [heading = '', ...lines] = part.split('\n');
    const title = heading.replace(/^# |`/g, '');
    const name = index === 0 ? page : clip(`${page}: ${title}`, 100);
    return { name, label: index === 0 ? title : name, page, markdown: lines.join('\n').trim() };
  });
}

/** `/help` and the docs share one text. */
export function manualTopics(): Topic[] {
  topics ??= ['docs/help', 'docs/rules'].flatMap((folder) => packageFiles(folder, '.md')).flatMap(topicsOf);
  return topics;
}

/** By name or label, or failing that the topic that mentions it most. */
export function findTopic(typed: string): Topic {
  const wanted = folded(typed);
  const mentions = ({ markdown }: Topic): number => (wanted ? folded(markdown).split(wanted).length - 1 : 0);
  const named =
    manualTopics().find(({ label }) => label === typed) ?? matching(manualTopics(), typed, ({ name }) => name)[0];
  const [mentioned] = named
    ? [named]
    : manualTopics()
        .filter(mentions)
        .sort((one, other) => mentions(other) - mentions(one));
  return mentioned ?? refuse(`The manual says nothing of ${quoted(typed)}. ${slash('/help')} lists its pages.`);
}

const toType = (span: string): string => (span.startsWith('/') ? slash(span) : code(span));

function inline(line: string): string {
  return line
    .replace(/!\[[^\]]*\]\([^)]*\)/g, '')
    .replace(/\[([^\]]+)\]\([^)]*\)/g, '$1')
    .replace(
      /`([^`]+)`|\*\*([^*]+)\*\*|\*([^*\s][^*]*)\*|\b_([^_]+)_\b/g,
      (_, typed?: string, bold?: string, starred?: string, underscored?: string) =>
        typed ? toType(typed) : bold ? strong(bold.replaceAll('`', '')) : (starred ?? underscored ?? ''),
    );
}

/** Discord shows no tables, and keeps line breaks, so rows become lists and wrapped paragraphs are joined. */
function linesOf(markdown: string): string[] {
  return markdown.split(/^```.*\n?/m).flatMap((block, index) => {
    if (index % 2 === 1) return block.split('\n').filter(Boolean).map(toType);
    return block
      .replace(/^\|.*\n\|[\s:|-]+\|$\n?/gm, '')
      .replace(
        /^\|\s*(.*?)\s*\|$/gm,
        (_, cells: string) =>
          `- ${cells
            .split(/\s*(?<!\\)\|\s*/)
            .filter(Boolean)
            .join(' · ')}`,
      )
      .replace(/^#+ (.*)$/gm, '**$1**\n')
      .replace(/(?<=\S)\n[ \t]*(?=[^\s-])(?!\d+\. )/g, ' ')
      .split('\n')
      .map((line) => inline(line.replace(/^(\s*)- /, '$1• ')));
  });
}

export function topicReport(topic: Topic): Report {
  const others = manualTopics().filter((other) => other.page === topic.page && other !== topic);
  return {
    headline: topic.label,
    reasons: linesOf(topic.markdown),
    choices: others.map(({ name, label }) => ({
      label,
      menu: 'More on this…',
      command: 'help',
      input: { topic: name },
    })),
  };
}
