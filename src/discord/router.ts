import { DiscordAPIError, type REST } from '@discordjs/rest';
import {
  type APIInteraction,
  type APIPingInteraction,
  InteractionResponseType as Callback,
  RESTJSONErrorCodes as Code,
  InteractionType,
} from 'discord-api-types/v10';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import type { Reply } from '../games/calls.ts';
import type { Games } from '../games/games.ts';
import type { Carrier, Notice, Posted } from '../games/ports.ts';
import { ownerFor } from '../games/storage/long-buttons.ts';
import { Refusal, refuse } from '../report/refusal.ts';
import { slash } from '../report/text.ts';
import type { Allowances } from './allowances.ts';
import { suggestionsFor, withLabelsRead } from './autocomplete.ts';
import type { ButtonIds } from './button-ids.ts';
import type { Call, Command } from './command.ts';
import { faultReport, refusalReport, unshownReport } from './failures.ts';
import { formOf, openForm } from './forms.ts';
import { callOf, type Request, readCommand, readPress, serverOf, userOf } from './interactions.ts';
import type { Message, Typesetter } from './messages.ts';
import type { Meter, Outcome } from './meter.ts';
import { namesIn } from './names.ts';
import type { ReplyRoutes } from './replies.ts';
import { isDeadToken, Responder, type Visibility } from './responder.ts';

export interface Routing {
  commands: ReadonlyMap<string, Command>;
  games: Games;
  /** Without the global rate limit, from which Discord exempts interactions. */
  rest: REST;
  replies: ReplyRoutes;
  ids: ButtonIds;
  typesetter: Typesetter;
  allowances: Allowances;
  meter: Meter;
  log: Logger;
}

const DONE: Notice = { reports: [{ headline: 'Done' }] };

const isHeavy = ({ heavy }: Command, { order, uploads }: Call): boolean =>
  heavy === true || uploads.size > 0 || Boolean(order.input.odds);

/** Where and to whom a reply goes. */
interface Address {
  responder: Responder;
  user: string;
  guild: string | undefined;
  /** What was typed is secret. */
  discreet: boolean;
  privately: Visibility;
  /** Its token has died. */
  dead?: boolean;
}

/** Takes each interaction to its command, and the reply back. Nothing that goes wrong in one harms another. */
export class Router {
  readonly #routing: Routing;
  readonly #inHand = new Set<Promise<void>>();
  /** A resumed session may replay an event. Games know those from before a restart. */
  readonly #received = new LRUCache<string, true>({ max: 5000 });

  constructor(routing: Routing) {
    this.#routing = routing;
  }

  receive(interaction: APIInteraction): void {
    if (interaction.type === InteractionType.Ping || this.#received.has(interaction.id)) return;
    this.#received.set(interaction.id, true);
    const start = performance.now();
    const responder = new Responder(this.#routing.rest, interaction);
    const handling = this.#handle(interaction, responder)
      .catch((error: unknown): Outcome => {
        this.#logUnsent(error);
        return 'undelivered';
      })
      .then((outcome) => {
        responder.finish();
        this.#routing.meter.record(outcome, performance.now() - start);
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

  async #handle(interaction: Exclude<APIInteraction, APIPingInteraction>, responder: Responder): Promise<Outcome> {
    const { commands, games, ids, log } = this.#routing;
    if (interaction.type === InteractionType.ApplicationCommandAutocomplete) {
      const choices = await this.#suggest(interaction, readCommand(interaction.data));
      await responder.callback(Callback.ApplicationCommandAutocompleteResult, { choices });
      return 'answered';
    }

    const guild = serverOf(interaction);
    if (guild) for (const [user, name] of namesIn(interaction)) games.members.names.hear(guild, user, name);
    const address: Address = { responder, user: userOf(interaction), guild, discreet: false, privately: 'private' };
    let request: Request | undefined;
    let reply: Reply;
    let outcome: Outcome = 'answered';
    try {
      request =
        interaction.type === InteractionType.ApplicationCommand
          ? readCommand(interaction.data)
          : await readPress(interaction, ids);
      const command =
        commands.get(request.order.command) ??
        refuse(`That command no longer exists. ${slash('/help')} lists what does.`);
      if (request.form) {
        const form = await formOf(command, request.form, callOf(interaction, request, this.#routing), ids);
        return openForm(form, request.form, responder, ids, ownerFor(guild, address.user)).then(() => outcome);
      }
      responder.deferIfSlow(this.#routing.games.ports.clock);
      address.discreet =
        !request.button &&
        (typeof command.discreet === 'function' ? command.discreet(request.order.input) : command.discreet === true);
      reply = await this.#run(command, callOf(interaction, request, this.#routing));
      address.discreet ||= !request.button && reply.discreet === true;
      if (!reply.everyone && responder.source?.isPrivate) address.privately = 'in-place';
    } catch (error) {
      const refusal = refusalReport(error, request);
      if (!refusal) log.error({ err: error, command: request?.order.command }, 'A command failed');
      outcome = refusal ? 'refused' : 'failed';
      reply = { caller: { reports: [refusal ?? faultReport(error)] } };
    }
    return (await this.#deliver(reply, address)) ? outcome : 'undelivered';
  }

  #run(command: Command, call: Call): Promise<Reply> {
    const { allowances } = this.#routing;
    const run = async (): Promise<Reply> => {
      // Any command may end in a picture, and by then its dice are rolled.
      allowances.refuseIfSpent(call.user);
      try {
        return await command.run(call);
      } catch (error) {
        // A refusal has changed nothing, and looking for labels only now spares every other command the work.
        const meant = error instanceof Refusal && !call.button && (await withLabelsRead(command, call));
        if (meant) return command.run(meant);
        throw error;
      }
    };
    return isHeavy(command, call) ? allowances.spend(call.user, run) : run();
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

  /** Resolves to undefined if it was not shown. */
  async #show(notice: Notice, visibility: Visibility, address: Address, wantsId = false): Promise<Posted | undefined> {
    const { typesetter, allowances } = this.#routing;
    const { responder, user, guild } = address;
    const set = (): Promise<Message[]> => typesetter.set({ guild, answering: user, ...notice });
    if (address.dead) return undefined;
    try {
      const messages = await (notice.reports.some(({ scene }) => scene) ? allowances.spend(user, set) : set());
      // What follows an edit is private, which would cut a public message in two.
      if (visibility === 'in-place' && !responder.source?.isPrivate && messages.length > 1) return undefined;
      let id: string | undefined;
      for (const message of messages) id = await responder.send(message, visibility, wantsId);
      return { outcome: 'sent', id };
    } catch (error) {
      if (isDeadToken(error)) address.dead = true;
      this.#logUnsent(error);
      return undefined;
    }
  }

  async #showAll(notices: AsyncIterable<Notice>, address: Address): Promise<boolean> {
    try {
      for await (const notice of notices) if (!(await this.#show(notice, 'private', address))) return false;
      return true;
    } catch (error) {
      this.#routing.log.error({ err: error }, 'The rest of an answer could not be made');
      return false;
    }
  }

  /** Discord shows a command's options with its replies, so a discreet one carries nothing. */
  #carrier(address: Address): Carrier {
    const { responder, discreet } = address;
    const show = async (notice: Notice, updated?: string): Promise<Posted | undefined> => {
      const posted = await this.#show(
        { ...notice, answering: undefined },
        updated ? 'in-place' : 'public',
        address,
        !updated,
      );
      const id = posted && (updated ?? posted.id);
      if (id) this.#routing.replies.set(id, responder.routeTo(id));
      return posted;
    };
    const post: Carrier['post'] = async (notice) => (discreet ? undefined : show(notice));
    return {
      post,
      reply: async (notice) => (responder.answered || responder.source?.isPrivate ? undefined : post(notice)),
      update: async (id, notice) =>
        !responder.answered && responder.source?.id === id && Boolean(await show(notice, id)),
    };
  }

  /** Answers an order whose public part goes by the outbox. Resolves to whether all of it was shown. */
  async #relay(relay: Required<Reply>['relay'], own: Notice | undefined, address: Address): Promise<boolean> {
    const shown = await relay(this.#carrier(address));
    const told = !own || (await this.#show(own, address.privately, address));
    if (!shown || !told) await this.#show({ reports: [unshownReport(true)] }, 'private', address);
    else if (!address.dead) await address.responder.leaveNothing();
    return shown && Boolean(told) && !address.dead;
  }

  /** Resolves to whether all of it was shown. */
  async #deliver({ everyone: table, caller, more, relay, settle }: Reply, address: Address): Promise<boolean> {
    if (relay) return this.#relay(relay, caller, address);
    // A discreet command's public part is left to the outbox, which posts it without the command that caused it.
    const open = address.discreet && settle ? undefined : table;
    const own = caller ?? (settle && !open ? DONE : undefined);
    let shown = false;
    try {
      shown = open !== undefined && (await this.#show(open, 'public', address)) !== undefined;
      let told = !own || Boolean(await this.#show(own, address.privately, address));
      if (told && more) told = await this.#routing.allowances.spend(address.user, () => this.#showAll(more, address));
      if (told && (shown || !open)) return true;
      await this.#show({ reports: [unshownReport(settle !== undefined)] }, 'private', address);
      return false;
    } finally {
      settle?.(shown);
    }
  }
}
