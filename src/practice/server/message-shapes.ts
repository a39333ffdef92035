import { RESTJSONErrorCodes as Code, MessageFlags } from 'discord-api-types/v10';
import { z } from 'zod';
import { malformed, Refused } from '../errors.ts';
import { rows } from './component-shapes.ts';
import { isPicture } from './media.ts';

export const FILE_LIMIT = 10 * 1024 * 1024;

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

const trimmed = (most: number): z.ZodString => z.string().trim().max(most);
const picture = z.object({ url: z.string().regex(/^(https?|attachment):\/\//) });

const embed = z.object({
  title: trimmed(256).nullish(),
  description: trimmed(4096).nullish(),
  url: z.url({ protocol: /^https?$/ }).nullish(),
  color: z.int().min(0).max(0xffffff).nullish(),
  timestamp: z.iso.datetime({ offset: true }).nullish(),
  author: z.object({ name: trimmed(256) }).nullish(),
  footer: z.object({ text: trimmed(2048) }).nullish(),
  image: picture.nullish(),
  thumbnail: picture.nullish(),
  fields: z
    .array(z.object({ name: trimmed(256), value: trimmed(1024), inline: z.boolean().nullish() }))
    .max(25)
    .nullish(),
});

export type Embed = z.infer<typeof embed>;

function lengthOf({ title, description, author, footer, fields }: Embed): number {
  const inFields = (fields ?? []).flatMap((field) => [field.name, field.value]);
  return [title, description, author?.name, footer?.text, ...inFields].join('').length;
}

const idList = z.array(z.string().regex(/^\d+$/)).max(100).nullish();

const allowedMentions = z
  .object({ parse: z.array(z.enum(['users', 'roles', 'everyone'])).nullish(), users: idList, roles: idList })
  .refine(
    (it) => !(it.parse?.includes('users') && it.users?.length) && !(it.parse?.includes('roles') && it.roles?.length),
    'a kind of mention is both parsed and listed',
  );

export const messageShape = z.object({
  content: z.string().max(2000).nullish(),
  embeds: z
    .array(embed.refine((it) => lengthOf(it) > 0 || it.image || it.thumbnail, 'an embed is empty'))
    .max(10)
    .refine((all) => all.reduce((sum, it) => sum + lengthOf(it), 0) <= 6000, 'embeds exceed 6000 characters in all')
    .nullish(),
  components: rows.nullish(),
  attachments: z
    .array(z.object({ id: z.union([z.string(), z.int()]), description: z.string().max(1024).nullish() }))
    .nullish(),
  allowed_mentions: allowedMentions.nullish(),
  flags: z
    .int()
    .refine((flags) => !(flags & MessageFlags.IsComponentsV2), 'the practice table has no Components V2')
    .nullish(),
  nonce: z.union([z.string().max(25), z.int()]).nullish(),
  enforce_nonce: z.boolean().nullish(),
});

export type MessageBody = z.infer<typeof messageShape>;

/** The rules that hold for a message as a whole, once any edit has been merged into it. */
export function checkWholeMessage(body: MessageBody, files: readonly Upload[]): void {
  if (!body.content?.trim() && !body.embeds?.length && !body.components?.length && files.length === 0) {
    throw new Refused(400, Code.CannotSendAnEmptyMessage, 'Cannot send an empty message', true);
  }
  if (files.length > 10) {
    throw new Refused(400, Code.MaximumNumberOfAttachmentsInAMessageReached, 'More than 10 attachments', true);
  }
  if (files.some((file) => file.bytes.length > FILE_LIMIT)) {
    throw new Refused(413, Code.RequestEntityTooLarge, 'A file is larger than 10 MiB', true);
  }
  const pictures = files.filter((file) => isPicture(file.name));
  for (const url of (body.embeds ?? []).flatMap((it) => [it.image?.url, it.thumbnail?.url])) {
    if (url?.startsWith('attachment://') && !pictures.some((file) => url === `attachment://${file.name}`)) {
      throw malformed(`${url} names no attached picture`);
    }
  }
}
