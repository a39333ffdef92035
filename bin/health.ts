import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { messageOf } from '../src/store/errors.ts';
import type { Bot } from './bot.ts';
import { SetUpError } from './settings.ts';

const gauge = (name: string, value: number): string[] => [`# TYPE ${name} gauge`, `${name} ${value}`];

async function page(path: string | undefined, bot: Bot | undefined): Promise<[status: number, lines: string[]]> {
  if (path !== '/health' && path !== '/metrics') return [404, ['There is only /health and /metrics.']];
  if (!bot) return [503, ['Starting']];
  const { discord, database } = await bot.health();
  if (path === '/health') {
    if (discord && database) return [200, ['OK']];
    return [503, [discord ? 'The database is not answering' : 'Not connected to Discord']];
  }
  return [
    200,
    [
      ...gauge('tallyho_discord_up', Number(discord)),
      ...gauge('tallyho_database_up', Number(database)),
      ...gauge('process_resident_memory_bytes', process.memoryUsage.rss()),
      ...gauge('process_start_time_seconds', performance.timeOrigin / 1000),
      ...bot.meter.lines(),
    ],
  ];
}

/** Serves /health and /metrics, neither of which says anything of a game or a user. */
export async function serveHealth(host: string, port: number, running: () => Bot | undefined): Promise<Server> {
  const server = createServer(async (request, response) => {
    const [status, lines] = await page(request.url?.split('?')[0], running());
    response.writeHead(status, { 'content-type': 'text/plain; version=0.0.4' }).end(`${lines.join('\n')}\n`);
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new SetUpError(`HEALTH_PORT cannot be opened: ${messageOf(error)}`);
  });
  return server;
}
