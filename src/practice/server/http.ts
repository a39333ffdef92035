import { once } from 'node:events';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { RESTJSONErrorCodes as Code } from 'discord-api-types/v10';
import { WebSocketServer } from 'ws';
import { Refused } from '../errors.ts';
import type { Upload } from './message-shapes.ts';
import type { Payload } from './messages.ts';

const REQUEST_LIMIT = 25 * 1024 * 1024;
const LARGEST_FRAME = 4096;
const NO_FILES: Payload['files'] = new Map();

/** Resolves to the host and port that the server took. */
export async function listenOnLoopback(server: Server, port = 0): Promise<string> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** False for a request made by another site's page, or through a name that somebody has pointed at this machine. */
export function isOurs({ headers, socket }: IncomingMessage): boolean {
  const named = ['127.0.0.1', 'localhost'].some((name) => headers.host === `${name}:${socket.localPort}`);
  return named && (headers.origin === undefined || headers.origin === `http://${headers.host}`);
}

export function acceptSockets(server: Server): WebSocketServer {
  const verifyClient = ({ req }: { req: IncomingMessage }): boolean => isOurs(req);
  return new WebSocketServer({ server, verifyClient, maxPayload: LARGEST_FRAME });
}

export async function shutDown(server: Server, sockets: WebSocketServer): Promise<void> {
  for (const socket of sockets.clients) socket.terminate();
  sockets.close();
  if (!server.listening) return;
  const closed = promisify(server.close.bind(server))();
  server.closeAllConnections();
  await closed;
}

function readBytes(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= REQUEST_LIMIT) chunks.push(chunk);
    });
    request.on('error', () => reject(new Refused(400, Code.GeneralError, 'The request was cut short')));
    request.on('end', () => {
      if (size <= REQUEST_LIMIT) resolve(Buffer.concat(chunks));
      else reject(new Refused(413, Code.RequestEntityTooLarge, 'The request is larger than 25 MiB', true));
    });
  });
}

async function readForm(bytes: Buffer, contentType: string): Promise<Payload> {
  const form = await new Response(bytes, { headers: { 'content-type': contentType } }).formData();
  const files = new Map<string, Upload>();
  for (const [field, value] of form) {
    if (typeof value === 'string') continue;
    files.set(field.replace(/^files\[(.*)\]$/, '$1'), {
      name: value.name,
      bytes: Buffer.from(await value.arrayBuffer()),
    });
  }
  return { json: JSON.parse(String(form.get('payload_json') ?? '{}')), files };
}

/** Reads JSON, or a form with `payload_json` and files. */
export async function readPayload(request: IncomingMessage): Promise<Payload> {
  const bytes = await readBytes(request);
  const contentType = request.headers['content-type'] ?? '';
  try {
    if (contentType.startsWith('multipart/')) return await readForm(bytes, contentType);
    return { json: bytes.length > 0 ? JSON.parse(bytes.toString()) : {}, files: NO_FILES };
  } catch {
    throw new Refused(400, Code.RequestBodyContainsInvalidJSON, 'The request body is not valid JSON', true);
  }
}

export function sendJson(response: ServerResponse, status: number, json: unknown): void {
  if (json === undefined) response.writeHead(204).end();
  else response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
}
