import type { Message, Version } from '../server/messages.ts';
import type { World } from '../server/world.ts';
import { usableControls } from './controls.ts';
import { messageText, nameOfId } from './plain-text.ts';

interface SeenVersion extends Version {
  /** All its words as they are read, with each button and select option as `[label]`. */
  text: string;
}

/** A message as it stood when it was looked at. */
export interface SeenMessage extends SeenVersion {
  id: string;
  where: 'channel' | 'private' | 'dm';
  channel: string;
  /** Who alone can see a private reply or a DM. */
  to?: string;
  cause?: { user: string; command?: string };
  /** The labels of what can be pressed or chosen. */
  buttons: string[];
  /** The names of the users whom it notified, and `everyone`. */
  pinged: string[];
  /** What it showed before each edit. */
  earlier: SeenVersion[];
  /** Whether it is still the placeholder that follows a deferral. */
  loading: boolean;
  time: number;
}

export function seen(message: Message, world: World): SeenMessage {
  const { id, channel, onlyFor, cause, loading, time } = message;
  const version = ({ body, files }: Version): SeenVersion => ({ body, files, text: messageText(body, world) });
  const inChannel = onlyFor ? 'private' : 'channel';
  return {
    id,
    where: channel.recipient ? 'dm' : inChannel,
    channel: channel.name,
    to: (onlyFor ?? channel.recipient)?.name,
    cause: cause && { user: cause.user.name, command: cause.command },
    ...version(message),
    buttons: usableControls(message.body).map((it) => it.label),
    pinged: message.pinged.map((it) => (it === 'everyone' ? it : nameOfId(it, world))),
    earlier: message.earlier.map(version),
    loading,
    time,
  };
}
