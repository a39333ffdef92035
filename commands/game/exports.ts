import { type Command, command, gameCommand, inServer, viewCommand } from '../../src/discord/command.ts';
import { file, flag, readInput, required } from '../../src/engine/contract/inputs.ts';
import { seatViewer, UMPIRE } from '../../src/engine/facts.ts';
import { viewerOf } from '../../src/engine/game.ts';
import { allowCompleteExport, openSecrets } from '../../src/engine/secrets/disclosure.ts';
import { download } from '../../src/formats/download.ts';
import { MOST_IMPORTED } from '../../src/formats/exports/limits.ts';
import type { NamedFile } from '../../src/formats/upload.ts';
import type { Work } from '../../src/games/calls.ts';
import { gameTag, refuseNoGame } from '../../src/games/calls.ts';
import { auditReport } from '../../src/games/exports/audit.ts';
import { asConsented } from '../../src/games/exports/consented.ts';
import { exportReply } from '../../src/games/exports/exporting.ts';
import { importGame } from '../../src/games/exports/importing.ts';
import { earlierGame } from '../../src/games/members/personal.ts';
import type { OpenGame } from '../../src/games/storage/records.ts';
import { refuse } from '../../src/report/refusal.ts';
import { offThread } from '../../src/threads/pools.ts';
import { shared } from '../../src/threads/shared.ts';
import type * as reader from './import-reader.ts';

const exportInputs = { complete: flag('With every secret: for the umpire, or if all agree') };

export const exportGame: Command = {
  path: 'game export',
  description: 'Download a battle report, and the game as JSON',
  heavy: true,
  inputs: exportInputs,
  change: (_input, session) => void allowCompleteExport(session),
  async run(call) {
    const { games } = call;
    const { store } = games.ports;
    const caller = inServer(call);
    const latest = (await games.latest(caller.channel)) ?? refuseNoGame();
    // Anybody can make a new game, and that must not keep the last one's players from checking it.
    const earlier = Boolean(call.button?.game) && call.button?.game !== gameTag(latest.head.id);
    const open = earlier ? await earlierGame(games, caller) : latest;
    const viewer = viewerOf(open.game, call.user);
    const { complete } = readInput(exportInputs, call.order.input);
    if (open.game.ending?.opened || !(complete || viewer.umpire)) return exportReply({ store, open, viewer }, call.id);

    let allowed: OpenGame | undefined;
    const ask: Work = (session, context) => {
      if (allowCompleteExport(session)) allowed = context.open;
    };
    const reply = await (earlier && viewer.umpire
      ? games.changeById(open.head.id, caller, ask)
      : games.change(caller, ask, 'ended'));
    if (!allowed) return reply;
    // The announcement goes by the outbox, so that it is made whatever becomes of the files.
    reply.settle?.(false);
    const [shown, logged] = viewer.umpire ? [allowed] : asConsented(allowed, call.user);
    return exportReply({ store, open: shown, viewer: seatViewer(UMPIRE), logged }, call.id);
  },
};

const MOST_UPLOAD_BYTES = 10 * 2 ** 20;
const MORE_PARTS = Object.fromEntries(
  Array.from({ length: MOST_IMPORTED.parts - 1 }, (_, index) => [`file-${index + 2}`, file('Another part')]),
);
const readOffThread = offThread<typeof reader.read>('files', 'commands/game/import-reader', 'read');

export const importFile = command({
  path: 'game import',
  description: 'Continue a game from a complete export',
  heavy: true,
  inputs: {
    file: required(file('The .json or .gz file from /game export')),
    umpire: flag('You umpire it'),
    ...MORE_PARTS,
  },
  discreet: true,
  async run({ umpire = false }, call) {
    const caller = inServer(call);
    const files: NamedFile[] = [];
    for (const upload of call.uploads.values()) {
      const { name, bytes } = await download(upload, MOST_UPLOAD_BYTES);
      files.push({ name, bytes: shared(bytes) });
    }
    return importGame(call.games, caller, await readOffThread(files), umpire);
  },
});

export const audit = viewCommand({
  path: 'game audit',
  description: 'The hashes and keys by which the dice are checked',
  inputs: {},
  audience: 'caller',
  show: (_input, { game }) => [auditReport(game)],
});

export const openAll = gameCommand({
  path: 'game open',
  description: 'Publish an ended game’s secrets and secret keys',
  hidden: true,
  even: 'ended',
  inputs: {},
  async change(_input, session, { open }, { games }) {
    if (await games.campaigns.keepsSecretsOf(open))
      refuse('Units from this game carry their secrets on in its campaign. Finish the campaign first.');
    openSecrets(session);
  },
});
