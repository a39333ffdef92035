import { randomUUID } from 'node:crypto';
import { type InternalRequest, REST } from '@discordjs/rest';

/**
 * Sends a message with its files as one buffer. The library streams them through `FormData` and `Blob`, which takes
 * three times as long as all else in an answer.
 */
export class UploadingRest extends REST {
  override request({ files, ...request }: InternalRequest): Promise<unknown> {
    if (!files?.length) return super.request(request);
    const boundary = randomUUID();
    const opening = (field: string, type: string): string =>
      `--${boundary}\r\nContent-Disposition: form-data; ${field}\r\nContent-Type: ${type}\r\n\r\n`;
    const parts = [
      `${opening('name="payload_json"', 'application/json')}${JSON.stringify(request.body)}`,
      ...files.flatMap(({ name, data }, index) => {
        const field = `name="files[${index}]"; filename="${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
        return [`\r\n${opening(field, 'application/octet-stream')}`, data];
      }),
      `\r\n--${boundary}--\r\n`,
    ];
    return super.request({
      ...request,
      body: Buffer.concat(parts.map((part) => (part instanceof Uint8Array ? part : Buffer.from(String(part))))),
      passThroughBody: true,
      headers: { 'Content-Type': `multipart/form-data; boundary=${boundary}` },
    });
  }
}
