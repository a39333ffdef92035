import { Refusal, refuse } from '../report/refusal.ts';
import { checkSize } from './limits.ts';
import type { NamedFile } from './upload.ts';

/** As Discord describes an upload. */
export interface Attachment {
  name: string;
  url: string;
  size: number;
}

const PATIENCE_MS = 20_000;

/** Fetches the attachment's own address and no other: a redirect is not followed. */
export async function download(
  { name, url, size }: Attachment,
  most: number,
  patience = PATIENCE_MS,
): Promise<NamedFile> {
  checkSize('The file', size, most);
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const response = await fetch(url, { redirect: 'error', signal: stop.signal });
    if (!response.ok || !response.body) throw new Error(`Status ${response.status}`);
    const chunks: Uint8Array[] = [];
    let received = 0;
    for await (const chunk of response.body) {
      received += chunk.length;
      checkSize('The file', received, most);
      chunks.push(chunk);
    }
    return { name, bytes: Buffer.concat(chunks) };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse(
      `Discord ${stop.signal.aborted ? 'took too long to' : 'would not'} hand over the file. Attach it again.`,
    );
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}
