import {
  type Call,
  type Command,
  type CommandGroup,
  command,
  gameCommand,
  inServer,
  privately,
} from '../src/discord/command.ts';
import { readInput, required, seatName, text } from '../src/engine/contract/inputs.ts';
import { isUmpire, seatOf, viewerOf } from '../src/engine/game.ts';
import { tableOf } from '../src/engine/loaded.ts';
import { findNamed } from '../src/engine/names.ts';
import { linkRoom, roomWarning, seatForRoom, unlinkRoom } from '../src/engine/secrets/rooms.ts';
import { actingSeat } from '../src/engine/units.ts';
import { gameTitle } from '../src/engine/views/status.ts';
import { gameTag } from '../src/games/calls.ts';
import { activeGames } from '../src/games/members/personal.ts';
import { refuseAsRoom, requireClaimed } from '../src/games/rooms.ts';
import type { OpenGame } from '../src/games/storage/records.ts';
import { refuse } from '../src/report/refusal.ts';
import { channelMention, listed, optionName, slash } from '../src/report/text.ts';

const seat = seatName('For an umpire: whose');
const game = text('Which of your games, if you have several');

async function ownGames(call: Call): Promise<{ name: string; open: OpenGame }[]> {
  return (await activeGames(call.games, inServer(call)))
    .filter(({ game }) => !game.ending && (seatOf(game, call.user) || isUmpire(game, call.user)))
    .map((open) => ({ name: `${gameTag(open.head.id)}: ${gameTitle(open)}`, open }));
}

async function gameMeant(call: Call, typed: string | undefined, typedSeat?: string): Promise<OpenGame> {
  const games = await ownGames(call);
  const [only, ...others] = games;
  if (!only) refuse(`You have no seat in a game in this server. Take one with ${slash('/game join')} in its channel.`);
  if (typed !== undefined) return findNamed(games, typed, 'game of yours').open;
  if (others.length === 0) return only.open;
  return refuse(
    `Say which game, with ${optionName('game')}: ${listed(
      games.map(({ name, open }) => `${name} in ${channelMention(open.head.channel)}`),
      'or',
    )}.`,
    games.map(({ name }) => ({ label: name, command: 'room link', input: { game: name, seat: typedSeat } })),
  );
}

const link = command({
  path: 'room link',
  description: 'Make this private channel or thread your seat’s room, where its secrets are posted',
  inputs: { game, seat },
  suggest: {
    game: async ({ call }) => (await ownGames(call)).map(({ name }) => name),
    seat: async ({ call, typed }) => (await gameMeant(call, typed.game)).game.seats.map(({ name }) => name),
  },
  async run(input, call) {
    const { channel, lacks, user } = inServer(call);
    const there = await call.games.latest(channel);
    refuseAsRoom(there, channel);
    const open = await gameMeant(call, input.game, input.seat);
    refuseAsRoom(there, channel, open.head.id);
    const { name } = seatForRoom(open.game, actingSeat(tableOf(open, viewerOf(open.game, user)), input.seat), channel);
    if (lacks.length > 0) refuse(`The bot lacks ${listed(lacks)} here, so it could not post ${name}’s secrets.`);
    const agreed = { game: `${gameTag(open.head.id)}:`, seat: name, channel };
    return privately({
      headline: `Make this ${name}’s room, for ${gameTitle(open)}?`,
      reasons: [roomWarning(name), `The game is in ${channelMention(open.head.channel)}.`],
      choices: [{ label: 'Link this room', style: 'danger', command: 'room confirm', input: agreed }],
    });
  },
});

const confirmInputs = { game, seat, channel: required(text('The room')) };

const confirm: Command = {
  path: 'room confirm',
  description: 'Link a room',
  hidden: true,
  inputs: confirmInputs,
  async change(given, session, { open }, { games }) {
    const input = readInput(confirmInputs, given);
    await requireClaimed(games.ports.store, open.head, input.channel);
    linkRoom(session, input.channel, input.seat);
  },
  async run(call) {
    const input = readInput(confirmInputs, call.order.input);
    const { head } = await gameMeant(call, input.game);
    return call.games.claimRoom(head.id, inServer(call), (session) => linkRoom(session, call.channel, input.seat));
  },
};

const unlink = gameCommand({
  path: 'room unlink',
  description: 'Give up your seat’s room, and have its secrets by DM again',
  inputs: { seat },
  change: (input, session) => unlinkRoom(session, input.seat),
});

export const roomGroup: CommandGroup = {
  name: 'room',
  description: 'A private channel or thread for your seat',
  commands: [link, confirm, unlink],
};
