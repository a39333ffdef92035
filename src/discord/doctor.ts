import { DiscordAPIError, type REST } from '@discordjs/rest';
import {
  type APIApplication,
  type APIChannel,
  type APIMessage,
  RESTJSONErrorCodes as Code,
  Routes,
} from 'discord-api-types/v10';
import { messageOf } from '../store/errors.ts';
import type { CommandGroup } from './command.ts';
import { TOKEN_REFUSED } from './gateway.ts';
import { installProblems, readApplication, userInstallLink } from './installation.ts';
import type { Message } from './messages.ts';
import { inviteLink } from './permissions.ts';
import { areRegistered } from './registration.ts';

export interface Finding {
  subject: string;
  ok: boolean;
  /** What was seen, and for a failure its remedy. */
  detail: string;
}

export interface Trial {
  channel: string;
  /** By the name of their kind. */
  messages: ReadonlyMap<string, Message>;
}

/** A failure that Discord did not report as one. Its message has the remedy. */
class Ailment extends Error {}

const REMEDIES: Readonly<Record<string, string>> = {
  [Code.UnknownChannel]: 'There is no such channel. Right-click it in Discord, choose Copy Link, and give that.',
  [Code.MissingAccess]:
    'Add the bot to that server, and give it View Channel there. In a thread it needs Send Messages in Threads, and in a private one it must be mentioned once.',
  [Code.MissingPermissions]: 'Give the bot Send Messages, Embed Links and Attach Files in that channel.',
  [Code.ThreadLocked]: 'Unlock the thread.',
  [Code.InvalidActionOnArchivedThread]: 'Reopen the thread.',
  [Code.CannotSendAMessageInAForumChannel]: 'Give one of the forum’s posts instead.',
  [Code.MessageWasBlockedByAutomaticModeration]: 'Exempt the bot’s role from the server’s AutoMod rules.',
  [Code.InvalidFormBodyOrContentType]: 'This is a fault in Tallyho. Please report it, with this line.',
};

function explain(error: unknown): string {
  if (error instanceof Ailment) return error.message;
  if (!(error instanceof DiscordAPIError))
    return `Discord did not answer (${messageOf(error)}). Check this machine’s connection and DISCORD_API_URL, and try again.`;
  if (error.status === 401) return TOKEN_REFUSED;
  const remedy = REMEDIES[error.code] ?? 'Try again, and report this line if it lasts.';
  return `Discord said "${error.message}" (${error.code}). ${remedy}`;
}

async function check(subject: string, attempt: () => Promise<string>): Promise<Finding> {
  try {
    return { subject, ok: true, detail: await attempt() };
  } catch (error) {
    return { subject, ok: false, detail: explain(error) };
  }
}

/** Discord may accept a message and drop a part of it. */
function checkWhole(shown: APIMessage, { body }: Message): void {
  if (shown.embeds.length < body.embeds.length)
    throw new Ailment('Discord dropped the embed. Give the bot Embed Links in that channel.');
}

async function postEditDelete(rest: REST, channel: string, message: Message): Promise<string> {
  // The nonce keeps a request that is tried again from leaving a second copy behind.
  const body = { ...message.body, nonce: String(process.hrtime.bigint()), enforce_nonce: true };
  const posted = (await rest.post(Routes.channelMessages(channel), { body, files: message.files })) as APIMessage;
  const route = Routes.channelMessage(channel, posted.id);
  try {
    checkWhole(posted, message);
    checkWhole((await rest.patch(route, message)) as APIMessage, message);
  } finally {
    await rest.delete(route);
  }
  return 'Posted, edited and deleted.';
}

async function* tryChannel(rest: REST, { channel, messages }: Trial): AsyncGenerator<Finding> {
  const found = await check('Channel', async () => {
    const { name } = (await rest.get(Routes.channel(channel))) as APIChannel;
    return `The bot can see ${name ? `#${name}` : 'it'}.`;
  });
  yield found;
  if (!found.ok) return;
  for (const [kind, message] of messages) yield check(kind, () => postEditDelete(rest, channel, message));
}

function installFindings(application: APIApplication): Finding[] {
  const subject = 'Install settings';
  const problems = installProblems(application);
  if (problems.length > 0) return problems.map((detail) => ({ subject, ok: false, detail }));
  const who = application.bot_public ? 'Public Bot is on, so anybody' : 'Public Bot is off, so only its owner';
  return [
    { subject, ok: true, detail: `${who} can add it to a server: ${inviteLink(application.id)}` },
    { subject: 'User install', ok: true, detail: userInstallLink(application.id) },
  ];
}

/** Uses no gateway login and changes no setting, so it is safe beside a running bot. */
export async function* examine(rest: REST, groups: readonly CommandGroup[], trial?: Trial): AsyncGenerator<Finding> {
  let application: APIApplication;
  try {
    application = await readApplication(rest);
  } catch (error) {
    yield { subject: 'Token', ok: false, detail: explain(error) };
    return;
  }
  yield { subject: 'Token', ok: true, detail: `It belongs to ${application.name}.` };
  yield* installFindings(application);
  yield check('Commands', async () => {
    if (await areRegistered(rest, application.id, groups)) return `All ${groups.length} are registered.`;
    throw new Ailment(
      'Discord does not have this version’s commands. Start the bot: it registers them, or logs why not.',
    );
  });
  if (trial) yield* tryChannel(rest, trial);
}
