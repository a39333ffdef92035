import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CannotDo, Refused } from './errors.ts';
import { acceptSockets, isOurs, listenOnLoopback, readPayload, sendJson, shutDown } from './server/http.ts';
import { isPicture, mediaType } from './server/media.ts';
import type { StandIn } from './stand-in.ts';
import { FIRST_USERS } from './typed/script.ts';
import { checkName } from './user/resolved.ts';
import { feed } from './web/feed.ts';
import { answerers } from './web/questions.ts';

const ASSETS = new Map([
  ['/', { file: 'index.html', type: 'text/html; charset=utf-8' }],
  ['/page.js', { file: 'page.js', type: 'text/javascript; charset=utf-8' }],
  ['/page.css', { file: 'page.css', type: 'text/css; charset=utf-8' }],
  ['/roundel.svg', { file: 'roundel.svg', type: 'image/svg+xml' }],
]);

const HEADERS = new Map([
  [
    'content-security-policy',
    // The message components colour themselves through style attributes.
    "default-src 'self'; img-src 'self' data:; style-src-attr 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  ],
  ['cross-origin-resource-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
  ['cache-control', 'no-cache'],
]);

export interface PageOptions {
  /** Any free port, if absent. */
  port?: number;
  /** Where the page was built, and where the one-click starts are. The defaults hold for the built package. */
  pageFolder?: string;
  startsFolder?: string;
}

export interface Page {
  url: string;
  close(): Promise<void>;
}

function addressOf(request: IncomingMessage): { path: string; user: string } {
  const [path = '', query] = (request.url ?? '').split('?');
  return { path, user: checkName(new URLSearchParams(query).get('user') ?? FIRST_USERS[0]) };
}

function sendFile(discord: StandIn, user: string, path: string, response: ServerResponse): void {
  const [, messageId = '', fileId] = /^\/files\/(\d+)\/(\d+)$/.exec(path) ?? [];
  const file = discord.messageFor(user, messageId)?.files.find((it) => it.id === fileId);
  if (!file) sendJson(response, 404, { error: 'There is nothing here.' });
  else {
    const disposition = isPicture(file.name) ? 'inline' : 'attachment';
    response
      .writeHead(200, { 'content-type': mediaType(file.name), 'content-disposition': disposition })
      .end(file.bytes);
  }
}

/** Serves the practice table to a browser on this machine. */
export async function servePage(discord: StandIn, options: PageOptions = {}): Promise<Page> {
  const {
    pageFolder = fileURLToPath(new URL('page', import.meta.url)),
    startsFolder = fileURLToPath(new URL('../../../examples/starts', import.meta.url)),
  } = options;
  const questions = new Map(Object.entries(answerers(discord, startsFolder)).map(([name, it]) => [`/ask/${name}`, it]));
  for (const name of FIRST_USERS) discord.userId(name);

  const respond = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    if (!isOurs(request)) return sendJson(response, 403, { error: 'The practice table serves only its own page.' });
    const { path, user } = addressOf(request);
    const asset = ASSETS.get(path);
    const answer = request.method === 'POST' ? questions.get(path) : undefined;
    if (asset) {
      const bytes = await readFile(join(pageFolder, asset.file));
      response.writeHead(200, { 'content-type': asset.type }).end(bytes);
    } else if (answer) {
      const { json, files } = await readPayload(request);
      sendJson(response, 200, await answer({ user, json, files: Object.fromEntries(files) }));
    } else sendFile(discord, user, path, response);
  };

  const server = createServer((request, response) => {
    response.setHeaders(HEADERS);
    respond(request, response).catch((error: Error) => {
      const status = error instanceof CannotDo || error instanceof Refused ? 400 : 500;
      sendJson(response, status, { error: error.message });
    });
  });
  const host = await listenOnLoopback(server, options.port);
  const sockets = acceptSockets(server).on('connection', (socket, request) => {
    socket.on('error', () => socket.terminate());
    try {
      feed(discord, addressOf(request).user, socket);
    } catch {
      socket.close();
    }
  });
  return { url: `http://${host}/`, close: () => shutDown(server, sockets) };
}
