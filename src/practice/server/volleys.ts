import { InteractionResponseType as Callback } from 'discord-api-types/v10';
import type { Gateway } from './gateway.ts';
import type { Ids } from './ids.ts';
import { type Act, actJson, type CallbackBody, eventText } from './interaction.ts';
import type { MessageBody } from './message-shapes.ts';
import type { Messages } from './messages.ts';
import type { Call } from './routes.ts';

interface Service {
  messages: Messages;
  gateway: Gateway;
  ids: Ids;
}

const TOKEN_PREFIX = 'volley-';
const PATIENCE_MS = 30_000;

/** Interactions for benchmarks: each is made once and fired often, and its answer is neither checked nor kept. */
export class Volleys {
  readonly #service: Service;
  readonly #waiting = new Map<string, (answer: MessageBody) => void>();
  #anyMessage?: object;

  constructor(service: Service) {
    this.#service = service;
  }

  prepare(act: Act): () => Promise<MessageBody> {
    const { messages, gateway, ids } = this.#service;
    const actText = JSON.stringify(actJson(act, messages));
    this.#anyMessage ??= messages.json(messages.draft({ channel: act.channel }));
    return () =>
      new Promise((resolve, reject) => {
        const id = ids.forInteraction();
        const token = TOKEN_PREFIX + id;
        const timer = setTimeout(() => {
          this.#waiting.delete(token);
          reject(new Error(`The bot did not answer ${act.command}.`));
        }, PATIENCE_MS).unref();
        this.#waiting.set(token, (answer) => {
          clearTimeout(timer);
          this.#waiting.delete(token);
          resolve(answer);
        });
        gateway.dispatch(act.channel.guild?.id, 'INTERACTION_CREATE', eventText(id, token, actText));
      });
  }

  owns(token: string): boolean {
    return token.startsWith(TOKEN_PREFIX);
  }

  #message(): object {
    return { ...this.#anyMessage, id: this.#service.ids.forInteraction() };
  }

  answer(token: string, isCallback: boolean, { json, query }: Call): object | undefined {
    const resolve = this.#waiting.get(token);
    if (!isCallback) {
      resolve?.(json as MessageBody);
      return this.#message();
    }
    const { type, data } = json as CallbackBody;
    if (type !== Callback.DeferredChannelMessageWithSource && type !== Callback.DeferredMessageUpdate)
      resolve?.(data ?? {});
    if (!query.includes('with_response=true')) return undefined;
    return { interaction: { id: token.slice(TOKEN_PREFIX.length) }, resource: { type, message: this.#message() } };
  }
}
