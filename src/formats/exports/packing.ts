import { promisify } from 'node:util';
import { gunzipSync, gzip } from 'node:zlib';
import { refuse } from '../../report/refusal.ts';
import { attempt, type NamedFile } from '../upload.ts';

export const MOST_EXPORT_BYTES = 10_000_000;
/** Parsed JSON can take twenty times its own size in memory. */
const MOST_UNPACKED_BYTES = 20_000_000;

/** The file as it is if Discord will take it, and otherwise compressed. */
export async function packed(file: NamedFile): Promise<NamedFile> {
  if (file.bytes.length <= MOST_EXPORT_BYTES) return file;
  return { name: `${file.name}.gz`, bytes: await promisify(gzip)(file.bytes) };
}

export function unpacked({ name, bytes }: NamedFile, most = MOST_UNPACKED_BYTES): Uint8Array {
  if (!/\.gz$/i.test(name)) return bytes;
  const result = attempt(() => gunzipSync(bytes, { maxOutputLength: most }), Error);
  if (result instanceof RangeError) refuse(`That export is too big: the limit is ${most / 1e6} MB unpacked.`);
  return result instanceof Error ? refuse('That .gz file is damaged or cut short. Download it again.') : result;
}
