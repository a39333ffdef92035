import { InteractionResponseType as Callback, RESTJSONErrorCodes as Code } from 'discord-api-types/v10';
import { z } from 'zod';
import { Refused } from '../errors.ts';
import type { Command } from './command-shapes.ts';
import { commandsShape } from './command-shapes.ts';
import { idOfName } from './ids.ts';
import type { Interaction } from './interaction.ts';
import type { Messages, Payload } from './messages.ts';
import type { Posting } from './posting.ts';
import { checked } from './shapes.ts';
import type { World } from './world.ts';
import { BOT, channelJson, type User, userJson } from './world.ts';

export interface Call extends Payload {
  query: string;
  /** The interaction whose token is in the path. */
  interaction?: Interaction;
}

/** Takes the path's variable parts after the call, and returns the JSON to answer with, if any. */
type Handler = (call: Call, first: string, second: string) => unknown;

/** What the routes read and change. */
interface Service {
  readonly world: World;
  readonly messages: Messages;
  readonly posting: Posting;
  readonly gateway: { maxConcurrency?: number };
  readonly gatewayUrl: string;
  readonly shards: number;
  readonly portal: object;
  commands: Command[];
  registrations: number;
}

export interface Route {
  pattern: RegExp;
  handle: Handler;
}

export const APPLICATION = { id: BOT.id, name: BOT.username, description: '', icon: null, flags: 0, bot: BOT };

const WELL_SET_UP = {
  bot_public: true,
  integration_types_config: {
    0: { oauth2_install_params: { scopes: ['applications.commands', 'bot'], permissions: '274877959168' } },
    1: { oauth2_install_params: { scopes: ['applications.commands'], permissions: '0' } },
  },
};

function route(template: string, handle: Handler): Route {
  return { pattern: new RegExp(`^${template.replaceAll('*', '([^/]+)')}$`), handle };
}

function webhook({ interaction }: Call): Interaction {
  if (!interaction) throw new Refused(404, Code.UnknownWebhook, 'Unknown Webhook');
  return interaction;
}

function accountRoutes(service: Service): Route[] {
  const user = (id: string): User => {
    const found = service.world.users.get(id);
    if (!found) throw new Refused(404, Code.UnknownUser, 'Unknown User');
    return found;
  };
  const commandsJson = (): object[] =>
    service.commands.map((command) => ({
      ...command,
      id: idOfName('command', command.name),
      application_id: BOT.id,
      version: BOT.id,
      type: command.type ?? 1,
      default_member_permissions: command.default_member_permissions ?? null,
    }));
  return [
    route('GET /gateway/bot', () => ({
      url: service.gatewayUrl,
      shards: service.shards,
      session_start_limit: {
        total: 1000,
        remaining: 1000,
        reset_after: 86_400_000,
        max_concurrency: service.gateway.maxConcurrency ?? 16,
      },
    })),
    route('GET (?:/oauth2)?/applications/@me', () => ({ ...APPLICATION, ...WELL_SET_UP, ...service.portal })),
    route(`GET /applications/${BOT.id}/commands`, commandsJson),
    route(`PUT /applications/${BOT.id}/commands`, ({ json }) => {
      service.commands = service.messages.read(commandsShape, json);
      service.registrations++;
      return commandsJson();
    }),
    route('GET /users/@me', () => BOT),
    route('GET /users/*', (_, id) => userJson(user(id))),
    route('POST /users/@me/channels', ({ json }) => {
      const { recipient_id } = checked(z.object({ recipient_id: z.string().regex(/^\d+$/) }), json);
      return channelJson(service.world.inbox(user(recipient_id)));
    }),
  ];
}

function interactionRoutes({ messages }: Service): Route[] {
  const message = `/webhooks/${BOT.id}/[^/]+/messages/*`;
  return [
    route('POST /interactions/*/*/callback', (call, id) => {
      const { interaction } = call;
      if (interaction?.id !== id) throw new Refused(404, Code.UnknownInteraction, 'Unknown interaction');
      const shown = interaction.acknowledge(call);
      if (!call.query.includes('with_response=true')) return undefined;
      const type = interaction.callbackType;
      const hasMessage = type === Callback.ChannelMessageWithSource || type === Callback.UpdateMessage;
      return {
        interaction: {
          id,
          type: interaction.act.type,
          response_message_id: shown?.id,
          response_message_loading: shown?.loading,
          response_message_ephemeral: shown?.onlyFor !== undefined,
        },
        resource: { type, message: shown && hasMessage ? messages.json(shown) : undefined },
      };
    }),
    route(`POST /webhooks/${BOT.id}/*`, (call) => messages.json(webhook(call).followUp(call))),
    route(`GET ${message}`, (call, id) => messages.json(webhook(call).find(id))),
    route(`PATCH ${message}`, (call, id) => messages.json(webhook(call).edit(id, call))),
    route(`DELETE ${message}`, (call, id) => webhook(call).delete(id)),
  ];
}

function channelRoutes({ messages, posting }: Service): Route[] {
  return [
    route('GET /channels/*', (_, id) => channelJson(posting.channel(id))),
    route('POST /channels/*/messages', (call, id) => messages.json(posting.post(id, call))),
    route('GET /channels/*/messages/*', (_, channel, id) => messages.json(posting.find(channel, id))),
    route('PATCH /channels/*/messages/*', (call, channel, id) => messages.json(posting.edit(channel, id, call))),
    route('DELETE /channels/*/messages/*', (_, channel, id) => messages.delete(posting.find(channel, id))),
  ];
}

export function routesOf(service: Service): Route[] {
  return [...interactionRoutes(service), ...channelRoutes(service), ...accountRoutes(service)];
}
