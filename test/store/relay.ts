import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** A network between the store and the server, which a test can break and mend. */
export async function relayTo(url: string) {
  const links: { near: Socket; far: Socket }[] = [];
  let up = true;
  const server = createServer((near) => {
    if (!up) return near.destroy();
    const far = connect(Number(new URL(url).port), '127.0.0.1');
    for (const socket of [near, far]) socket.on('error', () => socket.destroy());
    near.pipe(far).pipe(near);
    links.push({ near, far });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    for (const { far } of links) far.destroy();
    server.close();
  });
  return {
    url: url.replace(/:\d+\//, `:${(server.address() as AddressInfo).port}/`),
    cut({ serverNotices }: { serverNotices: boolean }) {
      up = false;
      for (const { near, far } of links) {
        near.unpipe().destroy();
        if (serverNotices) far.destroy();
      }
    },
    mend() {
      up = true;
    },
  };
}
