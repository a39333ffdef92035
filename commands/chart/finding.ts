import { type Call, runningGame } from '../../src/discord/command.ts';
import type { NamedChart } from '../../src/engine/charts/charts.ts';
import { chartsSeenBy } from '../../src/engine/charts/in-play.ts';
import { chartsReached, linkedTo, linksOf, refuseLoop } from '../../src/engine/charts/marks.ts';
import { required, text } from '../../src/engine/contract/inputs.ts';
import { type Game, viewerOf } from '../../src/engine/game.ts';
import { findNamed, someNames } from '../../src/engine/names.ts';
import { quoted } from '../../src/report/text.ts';
import { inLibrary, type Source, usableBy } from '../library/sources.ts';

type Charts = readonly Source<'chart'>[];

export const chart = required(text('Which chart'));

/** The game's own copies come first. */
export async function chartsIn(call: Call, game: Game | undefined): Promise<Source<'chart'>[]> {
  const kept = game ? chartsSeenBy(game, viewerOf(game, call.user)) : [];
  return [
    ...kept.map((each): Source<'chart'> => ({ ...each, content: () => ({ kind: 'chart', chart: each }) })),
    ...(await inLibrary(call, 'chart')),
  ];
}

export const chartsHere = async (call: Call): Promise<Source<'chart'>[]> =>
  chartsIn(call, (await runningGame(call))?.game);

async function opened({ name, secret, content }: Source<'chart'>): Promise<NamedChart> {
  return { ...(await content()).chart, name, secret };
}

export const findChart = (among: Charts, typed: string): Promise<NamedChart> =>
  opened(findNamed(among, typed, 'chart'));

/** The charts that it leads to, of those that the caller may read. */
export function linkedCharts(call: Call, among: Charts, first: NamedChart): Promise<NamedChart[]> {
  const shelf = usableBy(call, among).map((source) => ({ name: source.name, open: () => opened(source) }));
  return chartsReached(first, shelf);
}

/** Refuses an upload that would make a loop in the library, and says which of the charts it leads to are not there. */
export async function checkLinks(call: Call, upload: NamedChart): Promise<string[]> {
  const library = await inLibrary(call, 'chart');
  refuseLoop(upload, await linkedCharts(call, library, upload));
  const missing = linksOf(upload).filter((link) => !linkedTo(library, link));
  return missing.length > 0
    ? [`It leads to ${someNames(missing.map(quoted), 'and')}, which the library does not have yet.`]
    : [];
}
