import { findNamed } from '../engine/names.ts';
import type { RuleSet } from '../engine/rule-set.ts';
import { Refusal, refuse } from '../report/refusal.ts';
import { listed, quoted } from '../report/text.ts';
import { looksLikeChart, readChart } from './charts/chart.ts';
import { findHeader, type Headings } from './columns.ts';
import type { Content, Kind } from './content.ts';
import { DECK_HEADINGS } from './decks/card-rows.ts';
import { readDeck } from './decks/deck.ts';
import { rosterHeadings } from './rosters/kinds.ts';
import { rehearseRoster } from './rosters/muster.ts';
import { readRoster } from './rosters/roster.ts';
import { isImage, readMapImage } from './scenarios/map-image.ts';
import { readScenario, scenarioText } from './scenarios/scenario.ts';
import { chooseSheet, type Sheet, sheetOfText, sheetsOf } from './sheet.ts';
import { attempt, type NamedFile, passes, type Reading } from './upload.ts';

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
  /** A scenario's map. */
  image?: Uint8Array;
}

type SheetKind = Exclude<Kind, 'scenario'>;

const knownColumns = (sheet: Sheet, headings: Headings): number => findHeader(sheet, headings)?.known ?? 0;
const withRosters = (ruleSets: readonly RuleSet[]): RuleSet[] => ruleSets.filter(({ roster }) => roster);

/** The kind whose headings fit best, or with none, whichever reader accepts it. */
function kindOf(sheet: Sheet, ruleSets: readonly RuleSet[], roll: string | undefined): SheetKind {
  const deck = knownColumns(sheet, DECK_HEADINGS);
  const roster = Math.max(0, ...withRosters(ruleSets).map((rules) => knownColumns(sheet, rosterHeadings(rules))));
  if (deck < 2 && roster < 2 && (roll !== undefined || looksLikeChart(sheet.grids[0]))) return 'chart';
  return roster > deck ? 'roster' : 'deck';
}

function rosterFor(sheet: Sheet, rules: RuleSet): Reading<Content> {
  const { content: rows, notes } = readRoster(sheet, rules);
  rehearseRoster(rules, rows);
  return { content: { kind: 'roster', rules: rules.name, rows }, notes };
}

function rulesOfRoster(sheet: Sheet, ruleSets: readonly RuleSet[]): RuleSet {
  const scored = withRosters(ruleSets).map((rules) => ({ rules, known: knownColumns(sheet, rosterHeadings(rules)) }));
  const most = Math.max(...scored.map(({ known }) => known));
  const likeliest = scored.filter(({ known }) => known === most).map(({ rules }) => rules);
  const [only, ...others] = likeliest.filter(
    (rules) => likeliest.length === 1 || passes(() => rosterFor(sheet, rules)),
  );
  if (only && others.length === 0) return only;
  // A fault that they all find is worth knowing before the rules are named.
  const [fault, ...faults] = only ? [] : likeliest.map((rules) => attempt(() => rosterFor(sheet, rules), Refusal));
  if (fault instanceof Refusal && faults.every((other) => String(other) === String(fault))) throw fault;
  const names = scored.map(({ rules }) => rules.name);
  return refuse(`Say which rules the roster is for, with rules: (${listed(names, 'or')}).`);
}

function readSheet(sheet: Sheet, kind: SheetKind, upload: Upload, ruleSets: readonly RuleSet[]): Reading<Content> {
  if (kind === 'roster')
    return rosterFor(
      sheet,
      upload.rules ? findNamed(ruleSets, upload.rules, 'rule set') : rulesOfRoster(sheet, ruleSets),
    );
  if (kind === 'chart') {
    const { content: chart, notes } = readChart(sheet.grids[0], {}, upload.roll);
    return { content: { kind, chart }, notes };
  }
  const { content: cards, notes } = readDeck(sheet, ruleSets);
  return { content: { kind, cards }, notes };
}

async function readScenarioUpload({ source, image }: Upload, ruleSets: readonly RuleSet[]): Promise<Reading<Content>> {
  const text = typeof source === 'string' ? source : scenarioText(source);
  const rules = readScenario(text, ruleSets).rules.name;
  if (!image) return { content: { kind: 'scenario', rules, text }, notes: [] };
  const { bytes, width, height } = await readMapImage(image);
  return {
    content: { kind: 'scenario', rules, text, image: bytes.toString('base64') },
    notes: [`The image is kept at ${width} × ${height} pixels, and is stretched to the table’s edges.`],
  };
}

/** The one way in for whatever users bring, from Discord or from `tallyho check`. */
export async function readUpload(upload: Upload, ruleSets: readonly RuleSet[]): Promise<Reading<Content>> {
  const { source, kind, roll } = upload;
  const typed = typeof source === 'string';
  if (!typed && isImage(source.bytes))
    refuse('That file is a picture. A map goes beside a scenario, as its image:; anything else must be text or .xlsx.');
  const yaml = !typed && /\.(?:ya?ml|json)$/i.test(source.name);
  if (kind === 'scenario' || (yaml && !kind)) return readScenarioUpload(upload, ruleSets);
  if (yaml) refuse(`That file looks like a scenario, not a ${kind}. Bring it with /scenario import.`);

  const sheets = typed ? [sheetOfText(source)] : await sheetsOf(source);
  const kindIn = (sheet: Sheet): SheetKind => kindOf(sheet, ruleSets, roll);
  const headed = (sheet: Sheet): boolean =>
    looksLikeChart(sheet.grids[0]) ||
    [DECK_HEADINGS, ...withRosters(ruleSets).map(rosterHeadings)].some((headings) => knownColumns(sheet, headings) > 1);
  const sheet = chooseSheet(sheets, upload.sheet, (each) => headed(each) && (!kind || kindIn(each) === kind));
  const { content, notes } = readSheet(sheet, kind ?? kindIn(sheet), upload, ruleSets);
  return { content, notes: [...(sheet.name ? [`Read from the sheet ${quoted(sheet.name)}.`] : []), ...notes] };
}
