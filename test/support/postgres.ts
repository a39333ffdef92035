import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

const DEBIAN = '/usr/lib/postgresql';
const PASSWORD = 'throwaway-secret';

const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
const programs = [
  ...versions.map((version) => join(DEBIAN, version, 'bin')),
  ...(process.env.PATH ?? '').split(delimiter),
].find((folder) => existsSync(join(folder, 'initdb')));

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** For `describe.skipIf`. CI never skips: there, `startPostgres` fails instead. */
export function skipPostgres() {
  if (programs !== undefined || process.env.CI === 'true') return false;
  console.warn('PostgreSQL is not installed, so the tests that need it are skipped.');
  return true;
}

/** A throwaway cluster on loopback. Call `destroy` when done with it. */
export async function startPostgres() {
  if (programs === undefined) throw new Error('These tests need PostgreSQL, and initdb was not found.');
  const folder = mkdtempSync(join(tmpdir(), 'tallyho-postgres-'));
  const data = join(folder, 'data');
  const user = serverUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(join(programs, program), ['-D', data, ...args], { cwd: folder, ...user });

  writeFileSync(join(folder, 'password'), PASSWORD);
  await run('initdb', '-U', 'tallyho', '--pwfile=password', '-A', 'password', '-E', 'UTF8', '--no-locale', '--no-sync');
  const port = await freePort();
  appendFileSync(
    join(data, 'postgresql.conf'),
    `listen_addresses = '127.0.0.1'\nport = ${port}\nunix_socket_directories = ''\n`,
  );

  const urlOf = (database: string) => `postgres://tallyho:${PASSWORD}@127.0.0.1:${port}/${database}`;
  const start = () => run('pg_ctl', 'start', '-w', '-l', join(folder, 'log'));
  /** `immediate` is a crash: the next start has to recover from the log. */
  const stop = (mode: 'fast' | 'immediate' = 'fast') => run('pg_ctl', 'stop', '-w', '-m', mode);
  let databases = 0;

  await start();
  return {
    start,
    stop,
    /** The URL of a new, empty database. */
    async freshDatabase() {
      const name = `test${++databases}`;
      await query(urlOf('postgres'), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    async destroy() {
      if (existsSync(join(data, 'postmaster.pid'))) await stop('immediate');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Runs SQL on a connection of its own. */
export async function query(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

/** PostgreSQL refuses to run as root. */
function serverUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
