import { randomBytes } from 'node:crypto';
import type { Logger } from 'pino';
import { commandGroups } from '../commands/index.ts';
import { cryptoRandom } from '../src/dice/random.ts';
import { Allowances } from '../src/discord/allowances.ts';
import { ButtonIds } from '../src/discord/button-ids.ts';
import { DiscordDelivery } from '../src/discord/delivery.ts';
import { type Gateway, logIn, TOKEN_REFUSED } from '../src/discord/gateway.ts';
import { installProblems, readApplication, userInstallLink } from '../src/discord/installation.ts';
import { Typesetter } from '../src/discord/messages.ts';
import { Meter } from '../src/discord/meter.ts';
import { nameFinder } from '../src/discord/names.ts';
import { inviteLink } from '../src/discord/permissions.ts';
import { readCommandIds, registerIfChanged } from '../src/discord/registration.ts';
import { replyRoutes } from '../src/discord/replies.ts';
import { Router } from '../src/discord/router.ts';
import { UploadingRest } from '../src/discord/uploading.ts';
import { MB } from '../src/formats/limits.ts';
import { Games } from '../src/games/games.ts';
import type { Clock, Ports } from '../src/games/ports.ts';
import { Departures } from '../src/games/upkeep/departures.ts';
import { ruleSets } from '../src/rules/index.ts';
import { messageOf } from '../src/store/errors.ts';
import { locate } from '../src/store/location.ts';
import { openAdapter } from '../src/store/open.ts';
import { type Adapter, Store } from '../src/store/store.ts';
import { connectionOf, type Settings, SetUpError } from './settings.ts';

const LONGEST_TIMEOUT = 2 ** 31 - 1;

const systemClock: Clock = {
  now: Date.now,
  after(milliseconds, then) {
    const timer = setTimeout(then, Math.min(milliseconds, LONGEST_TIMEOUT)).unref();
    return () => clearTimeout(timer);
  },
};

export interface Wiring extends Partial<Pick<Ports, 'clock' | 'random' | 'entropy'>> {
  log: Logger;
  /** The bot cannot go on: Discord or another process has shut it out. */
  onLost(error: Error): void;
  wrapAdapter?(adapter: Adapter): Adapter;
}

export interface Bot {
  games: Games;
  meter: Meter;
  /** Whether each of them is answering. */
  health(): Promise<Record<'discord' | 'database', boolean>>;
  /** Resolves when all that has arrived has been dealt with. */
  idle(): Promise<void>;
  stop(): Promise<void>;
}

function loginError(error: unknown): SetUpError {
  if (Object(error).status === 401) return new SetUpError(TOKEN_REFUSED);
  return new SetUpError(`Could not log in to Discord: ${messageOf(error)}`);
}

/** Wires the parts together, and logs in. */
export async function startBot(settings: Settings, wiring: Wiring): Promise<Bot> {
  const { SHARD_IDS: shardIds, SHARD_COUNT: shardCount } = settings;
  const {
    log,
    onLost,
    clock = systemClock,
    random = cryptoRandom,
    entropy = (bytes) => randomBytes(bytes).toString('hex'),
  } = wiring;
  const { token, api } = connectionOf(settings);

  const onLockRegained = (): void => {
    games.gameStore.dropCaches();
    games.background.retryNow();
  };
  const adapter = await openAdapter(settings.DATABASE_URL, {
    shardIds,
    shardCount,
    onLockRegained,
    onLockLost: onLost,
  });
  const store = new Store(wiring.wrapAdapter?.(adapter) ?? adapter);
  const rest = new UploadingRest({ api }).setToken(token);
  const unlimited = new UploadingRest({ api, globalRequestsPerSecond: Infinity, handlerSweepInterval: 60_000 });
  const replies = replyRoutes(clock);
  const ids = new ButtonIds(store);
  const typesetter = new Typesetter(ids, log);
  let gateway: Gateway | undefined;
  const games = new Games({
    store,
    shards: `${shardIds ?? 'all'}/${shardCount ?? 'any'}`,
    quotas: { server: settings.SERVER_QUOTA_MB * MB, user: settings.USER_QUOTA_MB * MB },
    ruleSets,
    delivery: new DiscordDelivery({ rest, unlimited, replies }, typesetter, log),
    isListening: () => gateway?.isConnected() ?? false,
    clock,
    log,
    random,
    entropy,
  });
  typesetter.nameOf = nameFinder(games.members.names, rest);
  const commands = new Map(commandGroups.flatMap((group) => group.commands).map((command) => [command.path, command]));
  const departures = new Departures(games, settings.KEEP_DEPARTED_DAYS);
  const meter = new Meter();
  const allowances = new Allowances(clock);
  const router = new Router({ commands, games, rest: unlimited, replies, ids, typesetter, allowances, meter, log });

  let stopping = false;
  async function stop(): Promise<void> {
    stopping = true;
    await router.idle();
    await departures.stop();
    await games.stop();
    await gateway?.client.destroy();
    for (const client of [rest, unlimited]) {
      client.clearHandlerSweeper();
      client.clearHashSweeper();
    }
    await store.close();
  }

  try {
    gateway = await logIn(
      { token, api, rest, shardIds, shardCount, takeTurn: (await locate(settings.DATABASE_URL)).takeLoginTurn },
      {
        interaction: (interaction) => stopping || router.receive(interaction),
        guild: (id) => {
          departures.present(id);
          games.resume(id);
        },
        loggedIn: (login) => departures.loggedIn(login),
        guildLeft: (id, removed) => {
          games.background.absentGuilds.add(id);
          if (removed) departures.removed(id);
        },
        channelDeleted: (id) =>
          games
            .channelDeleted(id)
            .catch((error: unknown) => log.warn({ err: error }, 'A deleted channel was not noted')),
        lost: onLost,
      },
      log,
    );
    // Commands are global, so one process registers them.
    if (shardIds?.includes(0) ?? true)
      await registerIfChanged(rest, gateway.application, commandGroups).then(
        (changed) => changed && log.info('Registered the commands'),
        (error: unknown) =>
          log.error(`The commands could not be registered, so Discord keeps any that it had: ${messageOf(error)}`),
      );
    typesetter.commandIds = await readCommandIds(rest, gateway.application, commandGroups).catch((error: unknown) => {
      log.warn({ err: error }, 'The commands could not be read, so messages name them without chips');
      return undefined;
    });
  } catch (error) {
    await stop();
    throw loginError(error);
  }
  for (const problem of await readApplication(rest).then(installProblems, (error: unknown) => [
    `The install settings could not be checked: ${messageOf(error)}`,
  ]))
    log.warn(problem);
  log.info(`To roll dice in DMs and other servers, add it to your account: ${userInstallLink(gateway.application)}`);
  log.info(`Tallyho is running. Add it to a server: ${inviteLink(gateway.application)}`);
  const { isConnected } = gateway;
  const health: Bot['health'] = async () => ({ discord: isConnected(), database: await store.isAnswering() });
  return {
    games,
    meter,
    health,
    stop,
    idle: () =>
      router
        .idle()
        .then(() => departures.idle())
        .then(() => games.idle()),
  };
}
