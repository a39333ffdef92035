import { type Call, type Command, gameCommand, inServer, runningGame, viewCommand } from '../../src/discord/command.ts';
import {
  file,
  flag,
  hidden,
  integer,
  oneOf,
  readInput,
  required,
  seatName,
  text,
} from '../../src/engine/contract/inputs.ts';
import * as powers from '../../src/engine/people/powers/index.ts';
import { LONGEST_REPORT, MOST_DELAY } from '../../src/engine/secrets/desk.ts';
import { decideDispatch, FATES, setUsualDelay } from '../../src/engine/secrets/dispatches.ts';
import { inboxReport, itemReport } from '../../src/engine/secrets/inbox.ts';
import { nextTurn, sendReports, setClock } from '../../src/engine/secrets/umpires-turn.ts';
import { ALL, discardDraft, whisper as whisperTo } from '../../src/engine/secrets/whispers.ts';
import { download } from '../../src/formats/download.ts';
import { MOST_IMAGE_BYTES } from '../../src/formats/limits.ts';
import { readMapImage } from '../../src/formats/scenarios/map-image.ts';
import { refuseEarlierGame, refuseNoGame } from '../../src/games/calls.ts';
import { noticeIn } from '../../src/games/delivery/notices.ts';
import { keepReportPicture } from '../../src/games/storage/pictures.ts';
import type { OpenGame } from '../../src/games/storage/records.ts';
import { ordersDue } from '../../src/games/timers/deadlines.ts';
import { countedWaits } from '../../src/games/timers/waits.ts';
import type { Report } from '../../src/report/report.ts';

const item = integer('Which draft or dispatch', 1, 1e9);

async function inboxOf(open: OpenGame, { games }: Call): Promise<Report> {
  const waits = await countedWaits(open, games.ports.clock.now(), games.gameStore);
  return inboxReport(open, await ordersDue(open, waits, games.members));
}

/** A button's answer takes the place of the inbox that it was on, so the inbox follows it. */
export const thenInbox = (command: Command): Command => ({
  ...command,
  async run(call) {
    const reply = await command.run(call);
    const open = call.button && reply.caller ? await runningGame(call) : undefined;
    if (!open?.game.umpires.includes(call.user)) return reply;
    return { ...reply, caller: noticeIn(open, [...(reply.caller?.reports ?? []), await inboxOf(open, call)]) };
  },
});

const inbox = viewCommand({
  path: 'umpire inbox',
  description: 'This turn’s orders and plots, who is missing, questions, dispatches and your drafts',
  inputs: { item: hidden(item) },
  audience: 'caller',
  async show(input, open, _viewer, call) {
    powers.umpire({ ...call, game: open.game }, 'read the inbox');
    refuseEarlierGame(open, call.button);
    return [input.item === undefined ? await inboxOf(open, call) : itemReport(open.game, input.item)];
  },
});

const whisperInputs = {
  seat: required(text('Whom to tell: a seat, several with commas, or all', { most: 300 })),
  text: required(text('What to say', { most: LONGEST_REPORT })),
  file: file('A picture to go with it: PNG, JPEG or WebP'),
  draft: flag('Keep it, to be sent with the others as the turn ends'),
  replaces: hidden(item),
  question: hidden(item),
};

async function uploadedPicture(call: Call): Promise<Uint8Array | undefined> {
  const upload = call.uploads.get('file');
  if (!upload) return undefined;
  powers.umpire({ ...call, game: ((await runningGame(call)) ?? refuseNoGame()).game }, 'whisper');
  return (await readMapImage((await download(upload, MOST_IMAGE_BYTES)).bytes)).bytes;
}

const whisper: Command = {
  path: 'umpire whisper',
  description: 'Send a report to seats in secret',
  inputs: whisperInputs,
  suggest: {
    seat({ table, typed }) {
      const earlier = (typed.seat ?? '')
        .split(',')
        .slice(0, -1)
        .map((name) => name.trim());
      const seats = (table?.seats ?? []).map((name) => [...earlier, name].join(', '));
      return earlier.length > 0 ? seats : [...seats, ALL];
    },
  },
  discreet: true,
  async run(call) {
    const caller = inServer(call);
    const input = readInput(whisperInputs, call.order.input);
    // It is fetched before the game's queue is joined, so that a slow upload holds nobody up.
    const bytes = await uploadedPicture(call);
    return call.games.change(caller, (session, context) =>
      whisperTo(session, { ...input, picture: bytes && keepReportPicture(context, session.game, bytes) }),
    );
  },
};

const discard = gameCommand({
  path: 'umpire discard',
  description: 'Discard a drafted report',
  hidden: true,
  inputs: { id: required(item) },
  change: ({ id }, session) => discardDraft(session, id),
});

const dispatch = gameCommand({
  path: 'umpire dispatch',
  description: 'Decide what becomes of a dispatch',
  hidden: true,
  inputs: {
    id: required(item),
    fate: required(oneOf('What becomes of it', FATES)),
    turns: integer('In how many turns it arrives', 1, MOST_DELAY),
    seat: seatName('Who catches it'),
  },
  change: (decision, session) => decideDispatch(session, decision),
});

const delay = gameCommand({
  path: 'umpire delay',
  description: 'Set how long dispatches usually take, so as not to be asked',
  inputs: { turns: integer('0 for at once; leave it out to be asked about each again', 0, MOST_DELAY) },
  discreet: true,
  change: ({ turns }, session) => setUsualDelay(session, turns),
});

const send = gameCommand({
  path: 'umpire send',
  description: 'Send the drafted reports now, without ending the turn',
  inputs: {},
  discreet: true,
  change: (_input, session) => sendReports(session),
});

export const ANYWAY = hidden(flag('Go on, though a seat has not plotted'));

const next = gameCommand({
  path: 'umpire next',
  description: 'End the turn, with its plotted moves; send the drafted reports; and call for the next orders',
  inputs: { turn: hidden(integer('The turn to end', 1, 1e9)), anyway: ANYWAY },
  change: ({ turn, anyway }, session) => nextTurn(session, turn, anyway),
});

const clock = gameCommand({
  path: 'umpire clock',
  description: 'Give the game a date and time, which heads its reports',
  inputs: {
    time: required(text('In this turn, such as 24 May, 06:00; or off')),
    turn: text('How long a turn is, such as 4 hours'),
  },
  change: ({ time, turn }, session) => setClock(session, time, turn),
});

export const deskCommands = [inbox, ...[whisper, discard, dispatch].map(thenInbox), send, next, delay, clock];
