import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { download } from '../../src/formats/download.ts';

async function serving(respond) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    respond(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return {
    asked,
    attachment: { name: 'deck.csv', size: 5, url: `http://127.0.0.1:${server.address().port}/deck.csv` },
  };
}

test('a file is fetched from its own address', async () => {
  const { attachment } = await serving((response) => response.end('Holed'));
  expect(await download(attachment, 1024)).toEqual({ name: 'deck.csv', bytes: Buffer.from('Holed') });
});

test('a redirect is not followed', async () => {
  const { attachment, asked } = await serving((response) => response.writeHead(302, { location: '/elsewhere' }).end());
  await expect(download(attachment, 1024)).rejects.toThrow('Attach it again');
  expect(asked).toEqual(['/deck.csv']);
});

test('an expired link is refused', async () => {
  const { attachment } = await serving((response) => response.writeHead(404).end('Gone'));
  await expect(download(attachment, 1024)).rejects.toThrow('would not hand over');
});

test('a file said to be too big is never fetched, and one that turns out so is cut off', async () => {
  const { attachment, asked } = await serving((response) => response.write('x'.repeat(5000)));
  await expect(download({ ...attachment, size: 1025 }, 1024)).rejects.toThrow('limit is 1 KB');
  expect(asked).toEqual([]);
  await expect(download(attachment, 1024)).rejects.toThrow('limit is 1 KB');
});

test('a download that stalls is given up', async () => {
  const { attachment } = await serving((response) => response.write('x'));
  await expect(download(attachment, 1024, 50)).rejects.toThrow('took too long');
});
