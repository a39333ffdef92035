import type { RuleSet } from '../engine/contract/rule-set.ts';
import { findNamed, someNames } from '../engine/names.ts';
import { Refusal, refuse } from '../report/refusal.ts';
import { MOST_IN_MENU } from '../report/report.ts';
import { optionName, plural, quoted, slash } from '../report/text.ts';
import { looksLikeChart, readChart, rollsOutside } from './charts/chart.ts';
import { chartHeadings } from './charts/dice.ts';
import type { Content, Kind } from './content.ts';
import { stacked } from './decks/card-list.ts';
import { DECK_HEADINGS, readDeck } from './decks/deck.ts';
import { findHeader } from './entries/table.ts';
import type { Grid } from './grid/grid.ts';
import { checkNotOnlyHeadings } from './grid/heading-line.ts';
import type { Headings } from './grid/headings.ts';
import { isDataFile, openGrids } from './grid/open.ts';
import { type Answers, ask, Unanswered } from './questions.ts';
import { rosterHeadings } from './rosters/kinds.ts';
import { isBookkeeping } from './rosters/meanings.ts';
import { rehearseRoster } from './rosters/muster.ts';
import { readRoster } from './rosters/roster.ts';
import { isImage, type MapImage } from './scenarios/map-image.ts';
import { readScenario, scenarioText } from './scenarios/scenario.ts';
import { at, attempt, type NamedFile, type Reading, together } from './upload.ts';

export interface Upload {
  /** A file, or what was typed. */
  source: NamedFile | string;
  /** Worked out from the file when it is not given. */
  kind?: Kind;
  /** Which sheet of a workbook. */
  sheet?: string;
  /** A roster's rule set, worked out from its rows when it is not given. */
  rules?: string;
  /** A chart's dice. */
  roll?: string;
  /** A scenario's map. It is read beforehand, since sharp must not be loaded on a thread that may end. */
  image?: MapImage;
  answers?: Answers;
}

type Grids = [Grid, ...Grid[]];
/** No sheet can have this name. */
const EVERY_SHEET = '*';

type SheetKind = Exclude<Kind, 'scenario'>;

const knownColumns = (grid: Grid, headings: Headings): number => findHeader(grid, headings)?.known ?? 0;
const withRosters = (ruleSets: readonly RuleSet[]): RuleSet[] => ruleSets.filter(({ records }) => records.roster);

const namesOf = (grids: Grids): string =>
  someNames(
    grids.map(({ name = '' }) => quoted(name)),
    'and',
  );

/** The kind whose headings fit best, if any do. */
function kindOf(grid: Grid, ruleSets: readonly RuleSet[]): SheetKind | undefined {
  if (rollsOutside(grid).length > 0) return 'chart';
  const deck = knownColumns(grid, DECK_HEADINGS);
  const roster = Math.max(0, ...withRosters(ruleSets).map((rules) => knownColumns(grid, rosterHeadings(rules))));
  if (Math.max(deck, roster) > 1) return roster > deck ? 'roster' : 'deck';
  return looksLikeChart(grid) ? 'chart' : undefined;
}

/** The sheet that was named, the only one that `fits`, or else those that the user chooses. */
function chooseGrids(grids: Grids, { sheet, kind, answers = {} }: Upload, fits: (grid: Grid) => boolean): Grids {
  if (grids.length === 1) return grids;
  const [only, ...others] = grids.filter(fits);
  if (sheet === undefined && only && others.length === 0) return [only];
  const named = grids.map((grid) => ({ name: grid.name ?? '', grid }));
  const all: Grids = only ? [only, ...others] : grids;
  const options = named
    .slice(0, MOST_IN_MENU - 1)
    .map(({ name, grid }) => ({ value: name, label: `${name}: ${plural(grid.rows.length, 'row')}` }));
  if (kind !== 'chart') options.push({ value: EVERY_SHEET, label: `Together: ${namesOf(all)}` });
  const chosen = sheet ?? ask(answers, { id: 'sheet', text: 'Which part of the file is it?', options });
  return chosen === EVERY_SHEET ? all : [findNamed(named, chosen, 'sheet').grid];
}

const readEach = <Part>(grids: Grids, read: (grid: Grid) => Reading<Part[]>): Reading<Part[]> =>
  together(grids.map((grid) => at(grids.length > 1 ? quoted(grid.name ?? '') : '', () => read(grid))));

function rosterFor(grids: Grids, answers: Answers, rules: RuleSet): Reading<Content> {
  const { content: rows, notes } = readEach(grids, (grid) => readRoster(grid, answers, rules));
  rehearseRoster(rules, rows);
  return { content: { kind: 'roster', rules: rules.name, rows }, notes };
}

/** Whether it has columns that the rules do not know, and none for their kinds of row. */
function isForeign(grid: Grid, rules: RuleSet): boolean {
  const headings = rosterHeadings(rules);
  const labels = findHeader(grid, headings)?.row.cells.filter(Boolean) ?? [];
  const known = labels.map((label) => headings(label) ?? isBookkeeping({ label, value: '' }));
  return !rules.records.roster?.readColumns && known.includes(false) && !known.includes('kind');
}

/** Of the rule sets that know most of its headings, the only one that accounts for it. */
function rulesOfRoster(grids: Grids, { answers = {} }: Upload, ruleSets: readonly RuleSet[]): RuleSet {
  const known = (rules: RuleSet): number => knownColumns(grids[0], rosterHeadings(rules));
  const ranked = withRosters(ruleSets).sort((one, other) => known(other) - known(one));
  const best = ranked.filter((rules) => known(rules) === Math.max(...ranked.map(known)));
  // Rules that take any column would fit every file.
  const likeliest = best.filter(({ records }) => best.length === 1 || !records.roster?.readColumns);
  const faults = likeliest.map((rules) =>
    attempt(() => void attempt(() => rosterFor(grids, answers, rules), Unanswered), Refusal),
  );
  const [only, ...others] = likeliest.filter((_, index) => likeliest.length === 1 || !faults[index]);
  if (only && others.length === 0 && !isForeign(grids[0], only)) return only;
  const foreign = likeliest.some((rules) => isForeign(grids[0], rules));
  // A fault that they all find is worth knowing before the rules are named.
  if (faults[1] && !foreign && faults.every((fault) => fault?.message === faults[1]?.message)) throw faults[1];
  const text = 'Which rules is this roster for?';
  const takesAny = ({ records }: RuleSet): number => Number(foreign && records.roster?.readColumns !== undefined);
  const options = ranked
    .toSorted((one, other) => takesAny(other) - takesAny(one))
    .map(({ name, title }) => ({ value: name, label: title }));
  return findNamed(ruleSets, ask(answers, { id: 'rules', text, options }), 'rule set');
}

function headingsOf(kind: SheetKind, ruleSets: readonly RuleSet[]): Headings {
  if (kind === 'chart') return chartHeadings;
  const all = kind === 'deck' ? [DECK_HEADINGS] : withRosters(ruleSets).map(rosterHeadings);
  return (cell) => all.map((headings) => headings(cell)).find(Boolean);
}

function readGrids(grids: Grids, kind: SheetKind, upload: Upload, ruleSets: readonly RuleSet[]): Reading<Content> {
  const { answers = {}, rules: named, roll } = upload;
  if (kind === 'roster') {
    const rules = named ? findNamed(ruleSets, named, 'rule set') : rulesOfRoster(grids, upload, ruleSets);
    return at(named ? '' : `As a roster for ${rules.title}`, () => rosterFor(grids, answers, rules));
  }
  if (kind === 'chart') {
    const { content: chart, notes } = readChart(grids[0], answers, roll);
    return { content: { kind, chart }, notes };
  }
  const { content: cards, notes } = readEach(grids, (grid) => readDeck(grid, answers, ruleSets));
  return { content: { kind, cards: stacked(cards) }, notes };
}

function readScenarioUpload({ source, image }: Upload, ruleSets: readonly RuleSet[]): Reading<Content> {
  const text = typeof source === 'string' ? source : scenarioText(source);
  const rules = readScenario(text, ruleSets).rules.name;
  if (!image) return { content: { kind: 'scenario', rules, text }, notes: [] };
  const { bytes, width, height } = image;
  return {
    content: { kind: 'scenario', rules, text, image: Buffer.from(bytes).toString('base64') },
    notes: [`The image is kept at ${width} × ${height} pixels, and is stretched to the table’s edges.`],
  };
}

/** The one way in for whatever users bring, from Discord or from `tallyho check`. It may throw `Unanswered`. */
export async function readUpload(upload: Upload, ruleSets: readonly RuleSet[]): Promise<Reading<Content>> {
  const { source, kind, roll, rules } = upload;
  const typed = typeof source === 'string';
  if (!typed && isImage(source.bytes))
    refuse(
      `That file is a picture. A map goes beside a scenario, as its ${optionName('image')}; anything else must be text or .xlsx.`,
    );
  const data = !typed && isDataFile(source) ? Buffer.from(source.bytes).toString() : '';
  const scenario = /^\W?(?:rules|turns|sides|table):|"(?:turns|sides|rounds)"\s*:/m.test(data);
  if (kind === 'scenario' || (scenario && !kind)) return readScenarioUpload(upload, ruleSets);
  if (scenario && /^title:|"title"/m.test(data))
    refuse(`That file looks like a scenario, not a ${kind}. Bring it with ${slash('/scenario import')}.`);

  const wanted = kind ?? (roll ? 'chart' : undefined);
  const fits = (grid: Grid): boolean => kindOf(grid, ruleSets) === (wanted ?? kindOf(grid, ruleSets) ?? null);
  const grids = chooseGrids(await openGrids(source, upload.answers ?? {}), upload, fits);
  const found = wanted ?? kindOf(grids[0], ruleSets) ?? (rules ? 'roster' : 'deck');
  if (grids.length === 1) checkNotOnlyHeadings(grids[0], headingsOf(found, ruleSets), typed);
  const { content, notes } = readGrids(grids, found, upload, ruleSets);
  const from = grids[0].name ? [`Of the file’s parts, this is ${namesOf(grids)}.`] : [];
  return { content, notes: [...from, ...new Set(grids.flatMap((grid) => grid.notes)), ...notes] };
}
