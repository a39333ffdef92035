import { shortHash } from '../../dice/random.ts';
import { handReports } from '../../engine/cards/deck-reports.ts';
import { hears, ONLOOKER, type Viewer } from '../../engine/facts.ts';
import type { Game } from '../../engine/game.ts';
import { tableOf } from '../../engine/loaded.ts';
import { allDiceKeys, mayAskForExport } from '../../engine/secrets/disclosure.ts';
import { gameTitle, outcome, statusReport } from '../../engine/views/status.ts';
import { battleReport, type Chapter } from '../../formats/exports/battle-report.ts';
import { type GameFile, writeGameFile } from '../../formats/exports/game-file.ts';
import { MOST_EXPORT_BYTES, packed } from '../../formats/exports/packing.ts';
import { capitalised, plural, slash } from '../../report/text.ts';
import type { Store } from '../../store/store.ts';
import type { Notice } from '../ports.ts';
import { logBackwards, logLength } from '../storage/log.ts';
import { readScenario } from '../storage/pictures.ts';
import type { LogEntry, OpenGame, ScenarioRecord } from '../storage/records.ts';
import { ReportMaps } from './report-maps.ts';
import { reportPictures } from './report-pictures.ts';

/** A whole game without its people and its keys. */
export interface PortableGame
  extends Pick<
    Game,
    | 'status'
    | 'options'
    | 'board'
    | 'serial'
    | 'standing'
    | 'queued'
    | 'secretOrders'
    | 'desk'
    | 'ending'
    | 'rewound'
    | 'alliances'
  > {
  /** In base 64. */
  reportPictures?: string[];
  seats: Omit<Game['seats'][number], 'holders' | 'room'>[];
  scenario: ScenarioRecord | null;
  /** Those of the players' own maps, in base64. */
  pictures?: string[];
}

function publishedKeys(game: Game, complete: boolean): GameFile['keys'] {
  return allDiceKeys(game).map((keys) => ({
    open: {
      hash: shortHash(keys.open.key),
      rolled: keys.open.rolled,
      key: keys !== game.dice || game.ending ? keys.open.key : undefined,
    },
    secret: {
      hash: shortHash(keys.secret.key),
      rolled: complete ? keys.secret.rolled : undefined,
      key: game.ending?.opened ? keys.secret.key : undefined,
    },
  }));
}

/** The secrets after the first `logged` entries are left out. */
async function logFor(store: Store, { head }: OpenGame, reader: Viewer, logged: number): Promise<LogEntry[]> {
  const log: LogEntry[] = [];
  let place = logLength(head);
  for await (const entry of logBackwards(store, head)) {
    const viewer = place-- > logged ? ONLOOKER : reader;
    const { at, turn, by, automatic, setUp, rolls } = entry;
    const facts = entry.facts.filter(({ audience }) => hears(viewer, audience));
    if (viewer.umpire) log.push(entry);
    else if (facts.length > 0)
      log.push({
        at,
        turn,
        by,
        automatic,
        setUp,
        facts,
        rolls: rolls?.open && { nonce: rolls.nonce, open: rolls.open },
      });
  }
  return log.reverse();
}

const reportsOf = ({ facts }: LogEntry): Chapter['reports'] =>
  facts.map(({ audience, report, routine }) => ({ ...report, routine, secret: audience !== 'everyone' }));

async function chaptersOf(store: Store, open: OpenGame, viewer: Viewer, log: readonly LogEntry[]): Promise<Chapter[]> {
  const { game } = open;
  const maps = new ReportMaps(store, open, viewer);
  const { sections = [], reasons = [] } = statusReport(open);
  const position = { headline: reasons.join('. '), sections: sections.filter(({ title }) => title !== 'Seats') };
  const now: Chapter = {
    title: game.ending ? 'The final position' : 'The position now',
    maps: await maps.of(game.board),
    reports: [position],
  };

  // The first entry, with the keys' hashes, made the game, even in a log that does not mark its set-up.
  const setUp = log.filter((entry, index) => entry.setUp || index === 0);
  const play = log.filter((entry) => !setUp.includes(entry));
  const turns: Chapter[] = [];
  for (const [index, entry] of play.entries()) {
    const { turn } = entry;
    if (turn !== play[index - 1]?.turn) {
      turns.push({ title: `${capitalised(open.rules.turnName)} ${turn}`, maps: await maps.ofTurn(turn), reports: [] });
    }
    turns.at(-1)?.reports.push(...reportsOf(entry));
  }
  return [now, ...turns, { title: 'How the game was set up', reports: setUp.flatMap(reportsOf) }];
}

async function portable(store: Store, { head, game, images }: OpenGame): Promise<PortableGame> {
  const { status, options, board, serial, standing, queued, secretOrders, ending, rewound, alliances } = game;
  const seats = game.seats.map(({ name, bot, conceded }) => ({ name, bot, conceded }));
  const scenario = (await readScenario(store, head)) ?? null;
  return {
    status,
    options,
    board,
    serial,
    standing,
    queued,
    secretOrders,
    desk: game.desk,
    ending,
    rewound,
    alliances,
    seats,
    scenario,
    pictures: head.pictures?.map((key) => Buffer.from(images.get(key) ?? []).toString('base64')),
  };
}

/** A battle report and the game as JSON. They are complete for a viewer who sees all, and otherwise hold only the view. */
export async function exportNotice(store: Store, open: OpenGame, viewer: Viewer, logged = Infinity): Promise<Notice> {
  const { head, game } = open;
  const complete = viewer.umpire;
  const log = await logFor(store, open, viewer, logged);
  const { included: pictures, leftOut } = await reportPictures(open, log, complete);
  const title = gameTitle(open);
  const content = complete
    ? { game: { ...(await portable(store, open)), reportPictures: [...pictures.values()] } }
    : { view: { table: tableOf(open, viewer).view, hand: handReports(open, viewer) } };
  const json = writeGameFile({
    title,
    rules: game.rules,
    keys: publishedKeys(game, complete),
    seal: head.seal,
    log,
    ...content,
  });
  const note = complete
    ? `It holds every secret${logged < Infinity ? ' that there was when it was asked for' : ''}.`
    : 'It holds only what you may know.';
  const report = battleReport({
    title,
    result: game.ending ? outcome(game) : `Still being played, in ${open.rules.turnName} ${game.board.turn}`,
    times: log.map(({ at }) => at),
    chapters: await chaptersOf(store, open, viewer, log),
    pictures,
    note,
  });
  const files = await Promise.all(
    [
      { name: 'battle-report.html', bytes: report },
      { name: complete ? 'game-complete.json' : 'game.json', bytes: json },
    ].map(packed),
  );
  const tooBig = files.filter(({ bytes }) => bytes.length > MOST_EXPORT_BYTES);
  const reasons = [
    `${note} Open the battle report in a browser.`,
    complete
      ? `${slash('/game import')} continues the game from the JSON file.`
      : 'Only a complete export can be imported.',
    ...(files.some(({ name }) => name.endsWith('.gz'))
      ? ['A .gz file is compressed to fit. Tallyho reads the game as it is; unpack a battle report first.']
      : []),
    ...(leftOut > 0 ? [`It has no room for ${plural(leftOut, 'older picture')} from the reports.`] : []),
    ...tooBig.map(({ name }) => `${name} is left out: it is over Discord’s limit of ${MOST_EXPORT_BYTES / 1e6} MB.`),
  ];
  const players = game.seats.filter(({ name }) => viewer.seats.includes(name)).flatMap(({ holders }) => holders);
  const choices =
    !complete && players.some((user) => mayAskForExport(game, user))
      ? [{ label: 'Ask for a complete export', command: 'game export', input: { complete: true } }]
      : [];
  return {
    reports: [{ headline: `Export: ${title}`, reasons, choices }],
    files: files.filter((file) => !tooBig.includes(file)),
    game: head.id,
  };
}
