import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { type Bot, startBot } from './bot.ts';
import { serveHealth } from './health.ts';
import { makeLogger } from './logger.ts';
import { type Settings, SetUpError } from './settings.ts';

/** Docker kills a container ten seconds after asking it to stop. What is unsent by then stays in the outbox. */
const GRACE = 8000;

export function stopSignal(): Promise<undefined> {
  return new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => resolve(undefined));
  });
}

export async function serve(settings: Settings): Promise<number> {
  // Left alone, V8 lets garbage pile up to three times the live heap before it collects.
  setFlagsFromString('--heap-growing-percent=20');
  const log = await makeLogger(settings.LOG_LEVEL);
  let onLost = (_error: Error): void => {};
  const lost = new Promise<Error>((resolve) => {
    onLost = resolve;
  });
  const ended = Promise.race([lost, stopSignal()]);
  let bot: Bot | undefined;
  if (settings.HEALTH_PORT) await serveHealth(settings.HEALTH_HOST, settings.HEALTH_PORT, () => bot);
  bot = await Promise.race([startBot(settings, { log, onLost }), ended.then(() => undefined)]);
  const error = await ended;
  await Promise.race([bot?.stop(), sleep(GRACE)]);
  if (error) throw new SetUpError(error.message);
  log.info('Stopped');
  return 0;
}
