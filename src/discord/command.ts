import { type Fields, type InputOf, readInput } from '../engine/contract/inputs.ts';
import type { Table } from '../engine/contract/table.ts';
import type { Viewer } from '../engine/facts.ts';
import { type UserId, viewerOf } from '../engine/game.ts';
import type { Session } from '../engine/session.ts';
import type { Caller, ChangeContext, Reply } from '../games/calls.ts';
import { refuseNoGame } from '../games/calls.ts';
import { noticeIn } from '../games/delivery/notices.ts';
import type { Games } from '../games/games.ts';
import type { OpenGame } from '../games/storage/records.ts';
import { refuse } from '../report/refusal.ts';
import type { Input, Report } from '../report/report.ts';

export interface Upload {
  name: string;
  size: number;
  url: string;
}

/** One use of a command, by typing it or by a button. */
export interface Call extends Omit<Caller, 'guild'> {
  /** Undefined in a DM, and in a server that has not added the bot. */
  guild: string | undefined;
  user: UserId;
  /** By option name. */
  uploads: ReadonlyMap<string, Upload>;
  games: Games;
  commands: ReadonlyMap<string, Command>;
}

export interface Suggesting {
  call: Call;
  /** The channel's running game, and the caller's view of it. */
  open: OpenGame | undefined;
  table: Table | undefined;
  /** The options filled in so far, unchecked. */
  typed: Readonly<Record<string, string | undefined>>;
}

export type Suggestion = string | { name: string; value: string };
export type Suggester = (context: Suggesting) => readonly Suggestion[] | Promise<readonly Suggestion[]>;

interface Definition<Spec extends Fields> {
  /** Such as `game new`. */
  path: string;
  description: string;
  inputs: Spec;
  /** Only buttons give it. */
  hidden?: boolean;
  /** What was typed is secret. Discord shows a command's options with its reply, so that reply is private. */
  discreet?: boolean | ((input: Input) => boolean);
  /** It may take much work, which counts against the user's allowance. So does any upload, and `odds:`. */
  heavy?: boolean;
  /** Options that may be left out of the command, but not out of its form. */
  neededInForm?: readonly string[];
  /** Refuses before its form opens, where no answer could help. */
  beforeForm?(call: Call): Promise<void>;
  /** Autocomplete, filtered by what is typed. Units, seats and fixed suggestions need none. */
  suggest?: { [Name in keyof Spec]?: Suggester };
}

export interface Command extends Definition<Fields> {
  run(call: Call): Promise<Reply>;
  /** Its work on a game, so that the order can be given again once it has consent. */
  change?(input: Input, session: Session, context: ChangeContext, call: Call): void | Promise<void>;
}

/** A top-level slash command. */
export interface CommandGroup {
  name: string;
  description: string;
  /** It also works in DMs, and where a user has installed the bot. */
  anywhere?: boolean;
  commands: readonly Command[];
}

export function alone(command: Command, anywhere?: 'anywhere'): CommandGroup {
  return {
    name: command.path,
    description: command.description,
    anywhere: anywhere !== undefined,
    commands: [command],
  };
}

export const privately = (...reports: Report[]): Reply => ({ caller: { reports } });
export const openly = (...reports: Report[]): Reply => ({ everyone: { reports } });

/** Each server's games are written by one process, and DMs all go to the first, so nothing in a DM changes a game. */
export function inServer(call: Call): Call & Caller {
  const { guild } = call;
  return guild === undefined
    ? refuse('Games are played in a server that has added Tallyho. Use this in the game’s channel.')
    : { ...call, guild };
}

export async function runningGame({ guild, channel, games }: Call): Promise<OpenGame | undefined> {
  return guild === undefined ? undefined : games.running(channel);
}

export function command<Spec extends Fields>(
  definition: Definition<Spec> & { run(input: InputOf<Spec>, call: Call): Reply | Promise<Reply> },
): Command {
  return { ...definition, run: async (call) => definition.run(readInput(definition.inputs, call.order.input), call) };
}

/** A command that changes the channel's running game, or with `even: 'ended'` its latest. */
export function gameCommand<Spec extends Fields>(
  definition: Definition<Spec> & {
    even?: 'ended';
    change(input: InputOf<Spec>, session: Session, context: ChangeContext, call: Call): void | Promise<void>;
  },
): Command {
  const change: Required<Command>['change'] = (input, ...rest) =>
    definition.change(readInput(definition.inputs, input), ...rest);
  const run = async (call: Call): Promise<Reply> =>
    call.games.change(
      inServer(call),
      (session, context) => change(call.order.input, session, context, call),
      definition.even,
    );
  return { ...definition, change, run };
}

/** A command that shows the channel's latest game. One that answers `everyone` must not use the viewer. */
export function viewCommand<Spec extends Fields>(
  definition: Definition<Spec> & {
    audience: 'caller' | 'everyone';
    show(input: InputOf<Spec>, open: OpenGame, viewer: Viewer, call: Call): Report[] | Promise<Report[]>;
  },
): Command {
  return command({
    ...definition,
    async run(input, call) {
      const open = (await call.games.latest(inServer(call).channel)) ?? refuseNoGame();
      const notice = noticeIn(open, await definition.show(input, open, viewerOf(open.game, call.user), call));
      return definition.audience === 'caller' ? { caller: notice } : { everyone: notice };
    },
  });
}
