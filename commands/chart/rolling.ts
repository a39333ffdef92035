import {
  type Call,
  type Command,
  command,
  inServer,
  openly,
  privately,
  runningGame,
  type Suggester,
} from '../../src/discord/command.ts';
import type { NamedChart } from '../../src/engine/charts/charts.ts';
import { type ColumnFound, columnChoices, findColumn } from '../../src/engine/charts/columns.ts';
import { rollChartInGame, versionOf } from '../../src/engine/charts/in-play.ts';
import { chartOdds, chartReport } from '../../src/engine/charts/reports.ts';
import { type ChartRoll, rollOnChart } from '../../src/engine/charts/rolls.ts';
import {
  decimal,
  flag,
  hidden,
  type InputOf,
  integer,
  readInput,
  refuseUnused,
  text,
  unitName,
} from '../../src/engine/contract/inputs.ts';
import type { Game } from '../../src/engine/game.ts';
import { rollsCount } from '../../src/engine/orders/free-rolls.ts';
import type { Session } from '../../src/engine/session.ts';
import { findUnit } from '../../src/engine/units.ts';
import type { Reply } from '../../src/games/calls.ts';
import { refuse } from '../../src/report/refusal.ts';
import type { Choice } from '../../src/report/report.ts';
import { suggesting } from '../library/sources.ts';
import { chart, chartsHere, chartsIn, findChart, linkedCharts } from './finding.ts';

const column = text('Which column, by its heading or a number within it');
const modifier = integer('Added to the roll', -1000, 1000);
const ROLL_INPUTS = {
  chart,
  column,
  attack: decimal('The attacker’s strength, to find the column', 0, 1e6),
  defence: decimal('The defender’s strength; odds round in their favour', 0, 1e6),
  shift: integer('Columns to the right, or if negative to the left', -50, 50),
  modifier,
  unit: unitName('The unit that the result applies to', 'any'),
  version: hidden(text('The chart that consent was asked for')),
  secret: flag('Only you, and the umpire, see the chart and the roll'),
  odds: flag('Show the odds; roll nothing'),
};
type Asked = InputOf<typeof ROLL_INPUTS>;

const columnNames: Suggester = async ({ call, typed }) =>
  (await findChart(await chartsHere(call), typed.chart ?? '')).across?.columns.map(({ name }) => name) ?? [];
const suggest = { chart: suggesting(chartsHere), column: columnNames };

/** The same roll in each column. */
const inEachColumn = (found: NamedChart, { attack: _attack, defence: _defence, ...rest }: Asked): Choice[] =>
  columnChoices(found, (column) => ({ command: 'chart roll', input: { ...rest, chart: found.name, column } }));

const columnFor = (found: NamedChart, asked: Asked): ColumnFound =>
  findColumn(found, asked, inEachColumn(found, asked));

function oddsReply(found: NamedChart, asked: Asked): Reply {
  const input = { ...asked, chart: found.name, odds: undefined };
  const choices = [
    ...(asked.secret ? [] : [{ command: 'chart roll', label: 'Roll it', input }]),
    { command: 'chart roll', label: 'Roll in secret', input: { ...input, secret: true } },
  ];
  return privately({ ...chartOdds(found, columnFor(found, asked), asked.modifier ?? 0), choices });
}

async function rollFor(call: Call, game: Game | undefined, asked: Asked): Promise<ChartRoll> {
  const { modifier = 0, secret = false } = asked;
  const charts = await chartsIn(call, game);
  const found = await findChart(charts, asked.chart);
  // An open roll on an open chart never strays into a secret one.
  const followed = charts.filter((each) => secret || found.secret || !each.secret);
  const column = columnFor(found, asked);
  return { chart: found, column, modifier, secret, linked: await linkedCharts(call, followed, found) };
}

async function rollInSession(asked: Asked, session: Session, call: Call): Promise<void> {
  const roll = await rollFor({ ...call, user: session.user }, session.game, asked);
  const unit = asked.unit === undefined ? undefined : findUnit(session.table, asked.unit).id;
  if (unit) {
    const version = versionOf([roll.chart, ...roll.linked]);
    if (session.granted && version !== asked.version) refuse('That chart has changed since the roll was asked for.');
    session.order = { command: 'chart roll', input: { ...asked, unit, version } };
  }
  rollChartInGame(session, { ...roll, unit });
}

export const roll: Command = {
  ...command({
    path: 'chart roll',
    description: 'Roll on a chart',
    inputs: ROLL_INPUTS,
    discreet: ({ secret }) => secret === true,
    suggest,
    async run(asked, call) {
      if (asked.odds) return oddsReply(await findChart(await chartsHere(call), asked.chart), asked);
      const game = (await runningGame(call))?.game;
      if (game && rollsCount(game, call.user))
        return call.games.change(inServer(call), (session) => rollInSession(asked, session, call));
      refuseUnused(asked, ['unit'], 'is for the players and the umpire of a game in this channel');
      const { report } = rollOnChart(await rollFor(call, game, asked), call.games.ports.random);
      return (asked.secret ? privately : openly)(report);
    },
  }),
  change: (input, session, _context, call) => rollInSession(readInput(ROLL_INPUTS, input), session, call),
};

export const show = command({
  path: 'chart show',
  description: 'Read a chart, with the odds of each row',
  inputs: { chart, column, modifier },
  suggest,
  async run(asked, call) {
    const found = await findChart(await chartsHere(call), asked.chart);
    if (!found.across || asked.column !== undefined) return oddsReply(found, { ...asked, odds: true });
    const whole = chartReport(found, asked.modifier);
    return privately({
      ...whole,
      headline: found.name,
      reasons: [whole.headline],
      next: 'Choose a column for its odds.',
      choices: inEachColumn(found, { ...asked, odds: true }),
    });
  },
});
