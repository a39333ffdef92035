import { InteractionResponseType } from 'discord-api-types/v10';
import { fieldsOf, type Modal } from '../server/component-shapes.ts';
import { FIRST_RESPONSE_MS, type Interaction } from '../server/interaction.ts';
import type { World } from '../server/world.ts';
import { type SeenMessage, seen } from './seen.ts';

/** How long, in real time, a user waits on a bot that is thinking, or on a clock that has been stopped. */
const PATIENCE_MS = 30_000;
const FOLLOW_UP_MS = 9;
/** A cleared menu is nearly always followed by its answer. */
const AFTER_CLEARING_MS = 1000;

/** What came of a user's act. Follow-ups that arrive later are added to it. */
export class Answer {
  readonly interaction: Interaction;
  /** Until the answer was shown. */
  readonly ms: number;
  readonly #world: World;

  constructor(interaction: Interaction, ms: number, world: World) {
    this.interaction = interaction;
    this.ms = ms;
    this.#world = world;
  }

  /** True where Discord would say "The application did not respond". */
  get failed(): boolean {
    return this.interaction.stage !== 'answered';
  }

  get messages(): SeenMessage[] {
    return [...this.interaction.shown.values()].map((message) => seen(message, this.#world));
  }

  get modal(): Modal | undefined {
    return this.interaction.modal;
  }

  /** Whether only the caller saw it: every part, if it had several. */
  get private(): boolean {
    const { messages } = this;
    return !this.failed && messages.every((it) => it.where !== 'channel');
  }

  get text(): string {
    if (this.failed) return 'The application did not respond';
    const form = this.modal ? [this.modal.title, ...fieldsOf(this.modal.components).map((it) => it.label)] : [];
    return [...form, ...this.messages.map((it) => it.text)].join('\n');
  }
}

export interface Waiting {
  /** For a caller that can ask the bot when it has finished, and so need not listen for silence. */
  followUps?: false;
}

export async function awaitAnswer(interaction: Interaction, world: World, { followUps }: Waiting): Promise<Answer> {
  const start = performance.now();
  const waited = (): number => performance.now() - start;
  while (interaction.stage === 'waiting' && waited() < PATIENCE_MS) {
    await interaction.progress(FIRST_RESPONSE_MS + 100);
    if (interaction.isLate) break;
  }
  if (interaction.stage === 'deferred') {
    // A deferred update owes the user nothing more.
    const { cleared, callbackType } = interaction;
    const complete = cleared || callbackType === InteractionResponseType.DeferredMessageUpdate;
    await interaction.progress(cleared ? AFTER_CLEARING_MS : complete ? FOLLOW_UP_MS : PATIENCE_MS);
    if (complete && interaction.stage === 'deferred') interaction.reach('answered');
  }
  const ms = waited();
  if (followUps !== false) await interaction.activity.quiet(FOLLOW_UP_MS);
  return new Answer(interaction, ms, world);
}
