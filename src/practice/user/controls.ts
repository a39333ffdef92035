import { ComponentType, InteractionType } from 'discord-api-types/v10';
import { CannotDo } from '../errors.ts';
import type { Button, Select } from '../server/component-shapes.ts';
import type { Act } from '../server/interaction.ts';
import type { MessageBody } from '../server/message-shapes.ts';
import type { Message } from '../server/messages.ts';
import type { User } from '../server/world.ts';

/** A button, or one option of a select. */
export interface Control {
  label: string;
  component: Button | Select;
  value?: string;
}

function controlsOf({ components }: MessageBody): Control[] {
  return (components ?? [])
    .flatMap((row) => row.components)
    .flatMap((component): Control[] =>
      component.type === ComponentType.Button
        ? [{ component, label: component.label || (component.emoji?.name ?? '') }]
        : component.options.map(({ label, value }) => ({ component, label, value })),
    );
}

export function usableControls(body: MessageBody): Control[] {
  return controlsOf(body).filter(({ component }) => component.custom_id && !component.disabled);
}

/** A whole label beats the start of one, which beats any other part. Case is ignored. */
export function byLabel<T extends { label: string }>(items: readonly T[], wanted: string): T | undefined {
  const sought = wanted.toLowerCase();
  // A suggestion's number, as in `2 · Fall back`, need not be given.
  const words = ({ label }: T): string => label.toLowerCase().replace(/^\d · /, '');
  return (
    items.find((it) => words(it) === sought) ??
    items.find((it) => words(it).startsWith(sought) || it.label.toLowerCase().startsWith(sought)) ??
    items.find((it) => it.label.toLowerCase().includes(sought))
  );
}

export function checkCount(count: number, least: number, most: number, subject: string): void {
  if (count < least || count > most) {
    throw new CannotDo(`${subject} takes ${least === most ? least : `from ${least} to ${most}`}, not ${count}.`);
  }
}

/** `controls` is one button, or options of one select. */
export function controlAct(user: User, message: Message, controls: readonly Control[]): Act {
  const component = controls[0]?.component;
  if (!component || controls.some((it) => it.component !== component)) {
    throw new CannotDo('Press one button, or choose from one menu.');
  }
  const values =
    component.type === ComponentType.StringSelect ? [...new Set(controls.map((it) => it.value))] : undefined;
  if (values && component.type === ComponentType.StringSelect) {
    checkCount(values.length, component.min_values ?? 1, component.max_values ?? 1, 'That menu');
    message.picked.set(user, controls.map(({ label }) => label).join());
  }
  return {
    type: InteractionType.MessageComponent,
    user,
    channel: message.channel,
    message,
    data: { component_type: component.type, custom_id: component.custom_id, values },
  };
}
