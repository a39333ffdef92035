import type { Random } from '../../dice/dice.ts';
import { shortHash } from '../../dice/random.ts';
import { refuse } from '../../report/refusal.ts';
import type { Report } from '../../report/report.ts';
import { optionName, signed } from '../../report/text.ts';
import type { Unit } from '../contract/table.ts';
import { hears, roleName, UMPIRE, type Viewer } from '../facts.ts';
import { type Game, hasUmpire } from '../game.ts';
import { sameName } from '../names.ts';
import { rollers, rollInGame } from '../orders/free-rolls.ts';
import { hasConsent } from '../people/consent.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';
import { findUnit, unitById } from '../units.ts';
import type { KeptChart, NamedChart } from './charts.ts';
import { type ChartRoll, rollOnChart } from './rolls.ts';

export const MOST_CHARTS = 20;

/** A request for consent notes this, so that a chart cannot be swapped before the answer. */
export const versionOf = (charts: readonly NamedChart[]): string =>
  shortHash(JSON.stringify(charts.map(({ roll, rows, across, details }) => [roll, rows, across, details])));

export const chartsSeenBy = ({ board }: Game, viewer: Viewer): KeptChart[] =>
  (board.charts ?? []).filter(({ keepers }) => hears(viewer, keepers ?? 'everyone'));

/** It takes the place of a copy of the same name that the same people know of. */
function keep(session: Session, { keepers: _, ...copy }: KeptChart, hidden: boolean): void {
  const { viewer } = session;
  const keepers = hidden ? rollers(session) : undefined;
  const board = session.edit();
  const isOld = (chart: KeptChart): boolean =>
    sameName(chart.name, copy.name) &&
    (keepers ? chart.keepers?.join() === keepers.join() : !chart.keepers || !chart.secret);
  board.charts = (board.charts ?? []).filter((chart) => !isOld(chart));
  if (chartsSeenBy(session.game, viewer).length >= MOST_CHARTS)
    refuse(`A game can hold at most ${MOST_CHARTS} charts.`);
  board.charts.push({ ...copy, ...(keepers && { keepers }) });
}

/** Copies a chart into the game. Changing a copy that is there changes the rules. */
export function addChart(session: Session, chart: NamedChart): void {
  powers.takePart(session, 'add a chart');
  const { game, viewer } = session;
  const replacing = chartsSeenBy(game, viewer).some(({ name, keepers }) => !keepers && sameName(name, chart.name));
  session.order = { command: 'chart use', input: { chart: chart.name } };
  if (replacing && !hasConsent(session, powers.changeRules(session), `update the chart ${chart.name}`)) return;
  keep(session, chart, chart.secret);
  session.tell('everyone', {
    headline: `${session.actorName} ${replacing ? 'updates' : 'adds'} the chart ${chart.name}`,
    reasons: [chart.secret ? 'Its rows are secret.' : `It is rolled on ${chart.roll}.`],
    choices: chart.secret ? [] : [{ label: 'Roll on it', command: 'chart roll', input: { chart: chart.name } }],
  });
}

/** Puts a chart in place of one that the rules roll on. `asked` is the version that consent was asked for. */
export function useChartAs(session: Session, chart: NamedChart, role: string, asked?: string): void {
  const { rules, game } = session;
  powers.takePart(session, 'change a chart');
  if (!rules.charts?.ours[role])
    refuse(`${rules.title} has no ${role} chart. Leave out ${optionName('as')} to add an ordinary chart.`);
  if (hasUmpire(game)) powers.umpire(session, `change the ${role} chart`);
  const version = versionOf([chart]);
  if (session.granted && version !== asked) refuse(`${chart.name} has changed since the players were asked.`);
  if (chart.secret) refuse(`Everybody sees the rolls on the ${role} chart, so it cannot be a secret one.`);
  if (chart.across) refuse(`The ${role} chart has one result for each total, and ${chart.name} has columns.`);
  const kept = rules.charts.read(chart);
  session.order = { command: 'chart use', input: { chart: chart.name, as: role, version } };
  if (!hasConsent(session, powers.changeRules(session), `use ${chart.name} as the ${role} chart`)) return;
  const reasons = rules.charts.install(session.play(), role, kept);
  session.tell('everyone', { headline: `${chart.name} is now the ${role} chart`, reasons });
}

/** Anybody can write a chart, so a roll on one is no better backed than a result that is typed in. */
function mayRollFor(session: Session, unit: Unit, { chart, column, modifier, secret }: ChartRoll): boolean {
  const { game, rules, viewer } = session;
  if (!rules.records.tracks)
    refuse(`In ${rules.title} a chart’s result does not apply itself to a unit. Leave out ${optionName('unit')}.`);
  session.requirePlaying(session.isUnseenFor(unit));
  const where = chart.across ? `, column ${chart.across.columns[column.index]?.name}` : '';
  const which = secret ? 'a chart, in secret,' : `${chart.name}${where}${modifier ? `, at ${signed(modifier)},` : ''}`;
  return hasConsent(
    session,
    powers.enterResult(game, viewer, unit.seat),
    `roll on ${which} for ${session.openName(unit)}`,
  );
}

/**
 * The game keeps its own copy from the first roll, so that a later edit in the library does not reach it. That goes
 * for every chart that the roll could lead to, since which of them it does lead to is not known before the dice.
 */
export function rollChartInGame(session: Session, asked: ChartRoll): void {
  const unit = asked.unit === undefined ? undefined : findUnit(session.table, asked.unit);
  const roll = unit?.hidden ? { ...asked, secret: true } : asked;
  const hidden = roll.secret || roll.chart.secret;
  if (unit && !mayRollFor(session, unit, roll)) return;
  for (const chart of [roll.chart, ...roll.linked]) {
    const kept = chartsSeenBy(session.game, session.viewer).find(({ name }) => name === chart.name);
    if (!kept || (kept.keepers && !kept.secret && !hidden)) keep(session, chart, hidden);
  }
  // Whether or not a copy was made, the roll must look the same to the others, even in what can be undone.
  if (hidden) session.edit();
  // Somebody else may have a chart of the same name.
  const { name, secret, keepers = [session.role ?? UMPIRE] }: KeptChart = roll.chart;
  const title = secret ? `${name} (${roleName(keepers[0] ?? UMPIRE)}’s secret chart)` : name;
  const texts: string[] = [];
  const thrown = (random: Random): Report => {
    const { report, effects } = rollOnChart(roll, random, unit ? `${title}, for ${unit.name}` : title);
    texts.push(...effects);
    return report;
  };
  rollInGame(session, roll.secret, thrown, session.isUnseenFor(unit));
  if (!unit) return;
  const play = session.play();
  const audience = roll.secret ? rollers(session) : 'everyone';
  session.rules.records.tracks?.apply(play, unitById(play.state, unit.id), { texts, audience });
}
