import { cardLine } from '../engine/cards/deck-reports.ts';
import { type CardStack, countCards } from '../engine/cards/decks.ts';
import type { Chart } from '../engine/charts/charts.ts';
import { chartReport } from '../engine/charts/reports.ts';
import { detailsText } from '../engine/contract/details.ts';
import { shownValue } from '../engine/contract/inputs.ts';
import type { RuleSet } from '../engine/contract/rule-set.ts';
import { ONLOOKER } from '../engine/facts.ts';
import { layOutSetUp } from '../engine/lifecycle/set-ups.ts';
import { startGame } from '../engine/lifecycle/starting.ts';
import { tableOf } from '../engine/loaded.ts';
import { findNamed } from '../engine/names.ts';
import { mapOf } from '../engine/views/status.ts';
import type { Report } from '../report/report.ts';
import { SCENARIO_IMAGE } from '../report/scene.ts';
import { plural, strong } from '../report/text.ts';
import { atOnce } from '../threads/steps.ts';
import { writeChart } from './charts/chart.ts';
import { writeDeck } from './decks/deck.ts';
import { fileStem } from './exports/csv.ts';
import { rehearsal } from './rehearsal.ts';
import { writeRoster } from './rosters/roster.ts';
import type { RosterRow } from './rosters/rows.ts';
import { readScenario } from './scenarios/scenario.ts';
import { shippedWith } from './shipped.ts';
import type { NamedFile } from './upload.ts';

/** Something that a club has brought, as plain JSON. */
export type Content =
  | { kind: 'deck'; cards: CardStack[] }
  | { kind: 'chart'; chart: Chart }
  | { kind: 'roster'; rules: string; rows: RosterRow[] }
  /** The file itself is kept, so that it comes back with its comments. `image` is a JPEG in base64. */
  | { kind: 'scenario'; rules: string; text: string; image?: string };

export type Kind = Content['kind'];

/** All that a library holds. A saved roll is typed, and is no file. */
export type Kept = Content | { kind: 'roll'; dice: string };
export type ContentOf<Of extends Kept['kind']> = Extract<Kept, { kind: Of }>;
export const KINDS = ['deck', 'roster', 'chart', 'scenario'] as const satisfies Kind[];

export interface Outline {
  /** All of it, as it was understood. */
  report: Report;
  /** Whether it says itself that some of it is secret. */
  secret?: boolean;
  title?: string;
}

function rosterLine({ kind, input: { name, count = 1, ...rest }, details }: RosterRow): string {
  const facts = Object.entries(rest).flatMap(([column, value]) =>
    value === undefined ? [] : `${column} ${shownValue(value)}`,
  );
  return `${count === 1 ? '' : `${count}× `}${strong(String(name))}: ${[kind, ...facts].join(', ')}${detailsText(details)}`;
}

/** It sets the scenario up, so it also refuses one that could never start. */
function scenarioOutline({ text, image }: ContentOf<'scenario'>, ruleSets: readonly RuleSet[]): Outline {
  const { rules, scenario } = readScenario(text, ruleSets);
  const session = rehearsal({ rules, scenario: rules.map && scenario, decks: shippedWith(rules).decks });
  if (rules.map) startGame(session);
  else atOnce(layOutSetUp(session, scenario, image && SCENARIO_IMAGE));
  // Whoever can read a set-up can read all of it.
  const table = tableOf(session, rules.map ? ONLOOKER : session.viewer);
  const options = Object.entries(scenario.options ?? {}).map(([name, value]) => `${name}: ${shownValue(value)}`);
  const forces = table.seats.map((seat) => ({
    title: seat,
    lines: table.view.units
      .filter((unit) => unit.seat === seat)
      .map((unit) => `${strong(unit.name)}: ${rules.records.describe(unit, table)}`),
  }));
  const report = {
    headline: `${scenario.title}, a scenario for ${rules.title}${image ? ', with a map image' : ''}`,
    reasons: [scenario.summary],
    sections: [...forces, { title: 'Options', lines: options }].filter(({ lines }) => lines.length > 0),
    scene: mapOf(session, table.viewer, true),
  };
  return { report, secret: rules.ownMap?.holdsSecrets(scenario), title: scenario.title };
}

function holdsSecrets(rules: RuleSet, rows: readonly RosterRow[]): boolean {
  const { secretOptions = [] } = rules.records.roster ?? {};
  return rows.some(({ input }) => secretOptions.some((option) => input[option] !== undefined));
}

export function outlineOf(content: Content, ruleSets: readonly RuleSet[]): Outline {
  const listing = (headline: string, title: string, lines: string[]): Report => ({
    headline,
    sections: [{ title, lines }],
  });
  switch (content.kind) {
    case 'deck': {
      const lines = content.cards.map((card) => `${card.count}× ${cardLine(card)}`);
      return { report: listing(`A deck of ${plural(countCards(content.cards), 'card')}`, 'Cards', lines) };
    }
    case 'chart':
      return { report: chartReport(content.chart) };
    case 'roster': {
      const [rules, { rows }] = [findNamed(ruleSets, content.rules, 'rule set'), content];
      return {
        report: listing(`A roster of ${plural(rows.length, 'row')} for ${rules.title}`, 'Rows', rows.map(rosterLine)),
        secret: holdsSecrets(rules, rows),
      };
    }
    case 'scenario':
      return scenarioOutline(content, ruleSets);
  }
}

/** Files that read back as the same thing. */
export function contentFiles(name: string, content: Content, ruleSets: readonly RuleSet[]): NamedFile[] {
  switch (content.kind) {
    case 'deck':
      return [writeDeck(name, content.cards)];
    case 'chart':
      return [writeChart(name, content.chart)];
    case 'roster':
      return [writeRoster(name, findNamed(ruleSets, content.rules, 'rule set'), content.rows)];
    case 'scenario':
      return [
        { name: `${fileStem(name)}.yaml`, bytes: Buffer.from(content.text) },
        ...(content.image ? [{ name: `${fileStem(name)}.jpg`, bytes: Buffer.from(content.image, 'base64') }] : []),
      ];
  }
}
