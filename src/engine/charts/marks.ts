import { isRoll } from '../../dice/notation/numeric.ts';
import { refuse } from '../../report/refusal.ts';
import { sameName } from '../names.ts';
import { type Chart, type NamedChart, resultsOf } from './charts.ts';

/** What a result asks for in square brackets: `[2d6]`, or `[roll on Critical]`. */
export type Mark = { dice: string } | { chart: string };

const BRACKETS = /\[\[?([^[\]\n]{1,80})\]\]?/g;
const LINK = /^(?:roll on |chart ?: ?|chart )(.+)$/i;

/** Puts words in place of each mark. Anything else in brackets is ordinary text. */
export function replaceMarks(text: string, wordsFor: (mark: Mark) => string): string {
  return text.replace(BRACKETS, (whole, inside: string) => {
    const words = inside.trim();
    const chart = LINK.exec(words)?.[1];
    if (chart) return wordsFor({ chart });
    return isRoll(words) ? wordsFor({ dice: words }) : whole;
  });
}

export const textsOf = ({ rows }: Chart): string[] =>
  rows.flatMap((row) => [...resultsOf(row), ...(row.details ?? [])]);

/** The names of the charts that its results lead to. */
export function linksOf(chart: Chart): string[] {
  const marked = textsOf(chart).flatMap((text) => [...text.matchAll(BRACKETS)]);
  return [...new Set(marked.flatMap(([, inside = '']) => LINK.exec(inside.trim())?.[1] ?? []))];
}

/** By its whole name, never part of it, though “the Critical table” finds Critical. */
export function linkedTo<Named extends { name: string }>(charts: readonly Named[], link: string): Named | undefined {
  const bare = (name: string): string => name.replace(/^the | (?:chart|table)$/gi, '');
  return charts.find(({ name }) => sameName(name, link)) ?? charts.find(({ name }) => sameName(bare(name), bare(link)));
}

export interface Shelved {
  name: string;
  open(): Promise<NamedChart>;
}

/** Every other chart on the shelf that a roll on this one could lead to. */
export async function chartsReached(first: NamedChart, shelf: readonly Shelved[]): Promise<NamedChart[]> {
  const reached = [first];
  for (const chart of reached)
    for (const link of linksOf(chart)) {
      const next = linkedTo(shelf, link);
      if (next && !reached.some(({ name }) => sameName(name, next.name))) reached.push(await next.open());
    }
  return reached.slice(1);
}

/** Refuses a chart that leads back to itself, directly or through `others`. */
export function refuseLoop(first: NamedChart, others: readonly NamedChart[]): void {
  const trails = new Map([[first, first.name]]);
  for (const [chart, trail] of trails)
    for (const link of linksOf(chart)) {
      const next = linkedTo([first, ...others], link);
      if (next === first)
        refuse(
          `That would make a loop: ${trail} → ${first.name}. Take the square brackets off one of those results, and it is left for a player to roll.`,
        );
      if (next && !trails.has(next)) trails.set(next, `${trail} → ${next.name}`);
    }
}
