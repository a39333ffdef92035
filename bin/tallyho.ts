#!/usr/bin/env node
import { config } from 'dotenv';
import { Refusal } from '../src/report/refusal.ts';
import { plural } from '../src/report/text.ts';
import { StoreUnavailable } from '../src/store/errors.ts';
import { readSettings, type Settings, SetUpError } from './settings.ts';

interface Program {
  usage: string;
  does: string;
  /** It reads more words after the argument. */
  flags?: true;
  run(argument: string, flags: string[]): Promise<number>;
}

const settings = (): Settings => readSettings(process.env);
const serve = async (): Promise<number> => (await import('./serve.ts')).serve(settings());

async function transfer(how: 'backupStore' | 'copyStore', target: string): Promise<number> {
  const records = await (await import('../src/store/backup.ts'))[how](settings().DATABASE_URL, target);
  console.log(`Copied ${plural(records, 'record')}.`);
  return 0;
}

// Each program loads only what it needs.
const PROGRAMS: Program[] = [
  { usage: 'serve', does: 'Run on Discord', run: serve },
  {
    usage: 'doctor [CHANNEL]',
    does: 'Check the token, install settings and commands, and try messages in a channel',
    run: async (channel) => (await import('./doctor.ts')).doctor(settings(), channel),
  },
  {
    usage: 'play [SCRIPT]',
    does: 'The practice table in a terminal, typed or scripted',
    run: async (script) => (await import('./play.ts')).play(script || undefined),
  },
  {
    usage: 'check FILE',
    does: 'Read a deck, roster, chart or scenario as the bot would',
    flags: true,
    run: async (file, flags) => (await import('./check.ts')).check([file, ...flags]),
  },
  {
    usage: 'verify FILE… [HASH…]',
    does: 'Audit the dice in an export',
    flags: true,
    run: async (file, rest) => (await import('./verify.ts')).verifyFiles(file, rest),
  },
  {
    usage: 'backup FILE',
    does: 'Copy the database, even while it is in use',
    run: (file) => transfer('backupStore', file),
  },
  {
    usage: 'copy URL',
    does: 'Copy the database into an empty one, such as PostgreSQL',
    run: (url) => transfer('copyStore', url),
  },
  {
    usage: 'usage [SERVER]',
    does: 'List what each server stores, or each member of one, even while the bot runs',
    run: async (server) => (await import('./data.ts')).listUsage(settings(), server),
  },
  {
    usage: 'delete WHOSE ID',
    does: 'Delete the data of a server or a user, with the bot stopped',
    flags: true,
    run: async (whose, rest) => (await import('./data.ts')).deleteData(settings(), whose, rest),
  },
];

const USAGE = [
  'tallyho                      Serve if DISCORD_TOKEN is set; otherwise open the practice table',
  ...PROGRAMS.map(({ usage, does }) => `tallyho ${usage.padEnd(20)} ${does}`),
].join('\n');

async function main([name, argument = '', ...extra]: string[]): Promise<number> {
  if (name === undefined) return process.env.DISCORD_TOKEN?.trim() ? serve() : (await import('./play.ts')).welcome();
  const program = PROGRAMS.find(({ usage }) => usage.split(' ')[0] === name);
  if (!program) {
    const asked = ['help', '--help', '-h'].includes(name);
    console[asked ? 'log' : 'error'](USAGE);
    return asked ? 0 : 1;
  }
  const wanted = program.usage.split(' ').slice(1);
  const missing = !argument && wanted.some((word) => !word.startsWith('['));
  if (missing || (argument && wanted.length === 0) || (extra.length > 0 && !program.flags))
    throw new SetUpError(`Usage: tallyho ${program.usage}`);
  return program.run(argument, extra);
}

config({ quiet: true });
const code = await main(process.argv.slice(2)).catch((error: unknown) => {
  if (!(error instanceof SetUpError || error instanceof StoreUnavailable || error instanceof Refusal)) throw error;
  console.error(error.message);
  return 1;
});
// Idle keep-alive sockets would hold the process open, so it exits as soon as its output has drained.
process.stdout.write('', () => process.exit(code));
