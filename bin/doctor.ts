import { pino } from 'pino';
import { commandGroups } from '../commands/index.ts';
import { examine, type Trial } from '../src/discord/doctor.ts';
import { type Message, Typesetter } from '../src/discord/messages.ts';
import { SAMPLES } from '../src/discord/samples.ts';
import { UploadingRest } from '../src/discord/uploading.ts';
import { plural } from '../src/report/text.ts';
import { connectionOf, type Settings, SetUpError } from './settings.ts';

const ID_OR_LINK = /^(?:https:\/\/[\w.]+\/channels\/\d+\/)?(\d{17,20})(?:\/\d*)?$/;

async function trialIn(given: string): Promise<Trial> {
  const channel = ID_OR_LINK.exec(given.trim())?.[1];
  if (!channel)
    throw new SetUpError('CHANNEL must be a channel’s link or id. Right-click it in Discord, and choose Copy Link.');
  const typesetter = new Typesetter({ idOf: async ({ command }) => command }, pino({ level: 'error' }));
  const messages = new Map<string, Message>();
  for (const [kind, notice] of Object.entries(SAMPLES)) {
    const [message] = await typesetter.set(notice);
    if (!message || (notice.reports.some(({ scene }) => scene) && message.files.length === 0))
      throw new SetUpError('Pictures cannot be drawn on this machine. Run npm install again.');
    messages.set(kind, message);
  }
  return { channel, messages };
}

/** Prints a line for each check, and resolves to the exit code. */
export async function doctor(settings: Settings, channel: string, print = console.log): Promise<number> {
  const { token, api } = connectionOf(settings);
  const trial = channel ? await trialIn(channel) : undefined;
  let problems = 0;
  for await (const { subject, ok, detail } of examine(
    new UploadingRest({ api }).setToken(token),
    commandGroups,
    trial,
  )) {
    print(`${ok ? 'ok  ' : 'FAIL'}  ${subject}: ${detail}`);
    if (!ok) problems++;
  }
  if (problems > 0) print(`Found ${plural(problems, 'problem')}.`);
  else
    print(trial ? 'All is well.' : 'All is well. To try messages too, give a channel’s link: tallyho doctor CHANNEL');
  return problems > 0 ? 1 : 0;
}
