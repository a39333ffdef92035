import { DiscordAPIError, type REST } from '@discordjs/rest';
import {
  type APIInteraction,
  InteractionResponseType as Callback,
  RESTJSONErrorCodes as Code,
  InteractionType,
  MessageFlags,
} from 'discord-api-types/v10';
import type { Logger } from 'pino';
import type { Games, Reply } from '../games/games.ts';
import type { Notice } from '../games/ports.ts';
import { refuse } from '../report/refusal.ts';
import { suggestionsFor } from './autocomplete.ts';
import type { ButtonIds } from './button-ids.ts';
import type { Command } from './command.ts';
import { formOf } from './components.ts';
import { faultReport, refusalReport } from './failures.ts';
import { callOf, type Request, readCommand, readPress } from './interactions.ts';
import type { Typesetter } from './messages.ts';
import { Responder, type Visibility } from './responder.ts';

export interface Routing {
  commands: ReadonlyMap<string, Command>;
  games: Games;
  /** Without the global rate limit, from which Discord exempts interactions. */
  rest: REST;
  ids: ButtonIds;
  typesetter: Typesetter;
  log: Logger;
}

const DONE: Notice = { reports: [{ headline: 'Done' }] };

/** Takes each interaction to its command, and the reply back. Nothing that goes wrong in one harms another. */
export class Router {
  readonly #routing: Routing;
  readonly #inHand = new Set<Promise<void>>();

  constructor(routing: Routing) {
    this.#routing = routing;
  }

  receive(interaction: APIInteraction): void {
    const responder = new Responder(this.#routing.rest, interaction);
    const handling = this.#handle(interaction, responder)
      .catch((error: unknown) => this.#logUnsent(error))
      .then(() => {
        responder.finish();
        this.#inHand.delete(handling);
      });
    this.#inHand.add(handling);
  }

  async idle(): Promise<void> {
    while (this.#inHand.size > 0) await Promise.all(this.#inHand);
  }

  #logUnsent(error: unknown): void {
    // A dead token or a network failure is nobody's fault; a malformed message or a bug is ours.
    const ours =
      error instanceof DiscordAPIError ? error.code === Code.InvalidFormBodyOrContentType : error instanceof TypeError;
    this.#routing.log[ours ? 'error' : 'warn']({ err: error }, 'An interaction could not be answered');
  }

  async #handle(interaction: APIInteraction, responder: Responder): Promise<void> {
    const { commands, ids, log } = this.#routing;
    if (interaction.type === InteractionType.Ping) return;
    if (interaction.type === InteractionType.ApplicationCommandAutocomplete)
      return responder.callback(Callback.ApplicationCommandAutocompleteResult, {
        choices: await this.#suggest(interaction, readCommand(interaction.data)),
      });

    let request: Request | undefined;
    let reply: Reply;
    let discreet = false;
    let inPlace = false;
    try {
      request =
        interaction.type === InteractionType.ApplicationCommand
          ? readCommand(interaction.data)
          : await readPress(interaction, ids);
      const command =
        commands.get(request.order.command) ?? refuse('That command no longer exists. /help lists what does.');
      if (request.form) return responder.callback(Callback.Modal, await formOf(command, request.form, ids));
      responder.deferIfSlow();
      discreet =
        !request.button &&
        (typeof command.discreet === 'function' ? command.discreet(request.order.input) : command.discreet === true);
      reply = await command.run(callOf(interaction, request, this.#routing));
      inPlace = !reply.table && ((interaction.message?.flags ?? 0) & MessageFlags.Ephemeral) !== 0;
    } catch (error) {
      const refusal = refusalReport(error, request?.order, request?.button?.prompt);
      if (!refusal) log.error({ err: error, command: request?.order.command }, 'A command failed');
      reply = { caller: { reports: [refusal ?? faultReport(error)] } };
    }
    await this.#deliver(reply, responder, discreet, inPlace ? 'in-place' : 'private');
  }

  async #suggest(interaction: APIInteraction, request: Request): Promise<object[]> {
    const { commands, log } = this.#routing;
    const command = commands.get(request.order.command);
    try {
      return command
        ? await suggestionsFor(command, request.focused ?? '', callOf(interaction, request, this.#routing))
        : [];
    } catch (error) {
      log.error({ err: error, command: request.order.command }, 'Autocomplete failed');
      return [];
    }
  }

  async #deliver(
    { table, caller, settle }: Reply,
    responder: Responder,
    discreet: boolean,
    privately: Visibility,
  ): Promise<void> {
    const send = async (notice: Notice, visibility: Visibility): Promise<void> => {
      for (const message of await this.#routing.typesetter.set(notice)) await responder.send(message, visibility);
    };
    // A discreet command's public part is left to the outbox, which posts it without the command that caused it.
    const withheld = discreet && settle !== undefined;
    let shown = false;
    try {
      if (table && !withheld) {
        await send(table, 'public');
        shown = true;
      }
      if (caller || (settle && !shown)) await send(caller ?? DONE, privately);
    } finally {
      settle?.(shown);
    }
  }
}
