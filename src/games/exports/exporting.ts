import { setImmediate as nextTurn } from 'node:timers/promises';
import { shortHash } from '../../dice/random.ts';
import { handReports } from '../../engine/cards/deck-reports.ts';
import type { Game } from '../../engine/game.ts';
import { tableOf } from '../../engine/loaded.ts';
import { allDiceKeys, mayAskForExport } from '../../engine/secrets/disclosure.ts';
import { gameTitle, outcome } from '../../engine/views/status.ts';
import { battleReport } from '../../formats/exports/battle-report.ts';
import type { Heading, Piece } from '../../formats/exports/game-file.ts';
import { MOST_EXPORT_BYTES } from '../../formats/exports/limits.ts';
import { gameFiles } from '../../formats/exports/writing.ts';
import type { NamedFile } from '../../formats/upload.ts';
import type { Report } from '../../report/report.ts';
import { code, slash } from '../../report/text.ts';
import type { Reply } from '../calls.ts';
import type { Notice } from '../ports.ts';
import { readScenario } from '../storage/pictures.ts';
import { type Exporting, knownLog, knownTimes } from './known-log.ts';
import { passagesOf } from './passages.ts';
import type { PortableGame } from './portable.ts';

function publishedKeys(game: Game, complete: boolean): Heading['keys'] {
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

async function portable({ store, open: { head, game } }: Exporting): Promise<PortableGame> {
  const { status, options, board, serial, standing, queued, secretOrders, desk, ending, rewound, alliances } = game;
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
    desk,
    ending,
    rewound,
    alliances,
    seats,
    scenario,
  };
}

async function* piecesOf(exporting: Exporting): AsyncGenerator<Piece> {
  const { head, game, picture } = exporting.open;
  const kept = [
    ['map', head.pictures],
    ['report', game.desk?.pictures.map(({ key }) => key)],
  ] as const;
  for (const [of, keys = []] of exporting.viewer.umpire ? kept : []) {
    for (const key of keys) {
      const bytes = await picture(key);
      if (bytes) yield { picture: { of, base64: Buffer.from(bytes).toString('base64') } };
      await nextTurn();
    }
  }
  for await (const entry of knownLog(exporting)) yield { entry };
}

async function* filesOf(exporting: Exporting, id: string, note: string): AsyncGenerator<NamedFile> {
  const { open, viewer } = exporting;
  const { head, game } = open;
  const title = gameTitle(open);
  const result = game.ending ? outcome(game) : `Still being played, in ${open.rules.turnName} ${game.board.turn}`;
  yield* battleReport({ title, result, times: await knownTimes(exporting), passages: passagesOf(exporting), note });
  const content = viewer.umpire
    ? { game: await portable(exporting) }
    : { view: { table: tableOf(open, viewer).view, hand: handReports(open, viewer) } };
  const heading = { title, rules: game.rules, keys: publishedKeys(game, viewer.umpire), seal: head.seal, ...content };
  yield* gameFiles(viewer.umpire ? 'game-complete' : 'game', id, heading, piecesOf(exporting));
}

const BIG_GAME = `A .gz file is compressed to fit. ${code('tallyho verify')} and ${slash('/game import')} read it as it is: give them every part, if it has several.`;

/** Each is made when the last has been sent, so that few files are in memory however big the game. */
async function* noticesOf(
  files: AsyncIterable<NamedFile>,
  opening: Report,
  game: string,
): AsyncGenerator<Notice, void> {
  let held: NamedFile[] = [];
  let sent = 0;
  function notice(last: boolean): Notice {
    const report = sent++ === 0 ? opening : { headline: `${opening.headline}, message ${sent}` };
    const reasons = [...(report.reasons ?? []), ...(held.some(({ name }) => name.endsWith('.gz')) ? [BIG_GAME] : [])];
    const next = last ? (sent > 1 ? 'That is all of it.' : undefined) : 'More files follow.';
    return { reports: [{ ...report, reasons, next }], files: held, game };
  }
  for await (const file of files) {
    if ([...held, file].reduce((sum, { bytes }) => sum + bytes.length, 0) > MOST_EXPORT_BYTES) {
      yield notice(false);
      held = [];
    }
    held.push(file);
  }
  yield notice(true);
}

/**
 * A battle report and the game as JSON. They are complete for a viewer who sees all, and otherwise hold only the view.
 * `id` tells this export's parts from another's.
 */
export async function exportReply(exporting: Exporting, id: string): Promise<Reply> {
  const { open, viewer, logged } = exporting;
  const { head, game } = open;
  const complete = viewer.umpire;
  const note = complete
    ? `It holds every secret${logged === undefined ? '' : ' that there was when it was asked for'}.`
    : 'It holds only what you may know.';
  const reasons = [
    `${note} Open the battle report in a browser.`,
    complete
      ? `${slash('/game import')} continues the game from the JSON file.`
      : 'Only a complete export can be imported.',
  ];
  const players = game.seats.filter(({ name }) => viewer.seats.includes(name)).flatMap(({ holders }) => holders);
  const choices =
    !complete && players.some((user) => mayAskForExport(game, user))
      ? [{ label: 'Ask for a complete export', command: 'game export', input: { complete: true } }]
      : [];
  const opening = { headline: `Export: ${gameTitle(open)}`, reasons, choices };
  const more = noticesOf(filesOf(exporting, id, note), opening, head.id);
  const first = await more.next();
  return { caller: first.value ?? undefined, more };
}
