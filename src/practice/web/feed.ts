import type { WebSocket } from 'ws';
import { isPicture } from '../server/media.ts';
import type { SeenMessage, StandIn } from '../stand-in.ts';
import type { PageMessage, Update } from './protocol.ts';

function forPage(message: SeenMessage, user: string): PageMessage {
  const { id, where, channel, cause, body, loading, time } = message;
  const files = message.files.map((file) => ({
    name: file.name,
    url: `/files/${id}/${file.id}?user=${encodeURIComponent(user)}`,
    size: file.bytes.length,
    isPicture: isPicture(file.name),
    description: file.description,
  }));
  const [pingsMe, edited] = [message.pinged.includes(user), message.earlier.length > 0];
  return { id, where, channel, cause, body, files, pingsMe, edited, loading, time };
}

/** Sends a page all that its user can see, and then each change to that. Nothing else reaches the page. */
export function feed(discord: StandIn, user: string, socket: WebSocket): void {
  const sent = new Set<string>();
  const send = (messages: SeenMessage[], removed?: string): void => {
    for (const { id } of messages) sent.add(id);
    const update: Update = { names: discord.names, messages: messages.map((it) => forPage(it, user)), removed };
    socket.send(JSON.stringify(update));
  };
  send(discord.seenBy(user));
  const stop = discord.watch(({ id }) => {
    const message = discord.messageFor(user, id);
    if (message) send([message]);
    else if (sent.delete(id)) send([], id);
  });
  socket.on('close', stop);
}
