import type { Embed, MessageBody } from '../server/message-shapes.ts';
import { BOT, type World } from '../server/world.ts';
import { usableControls } from './controls.ts';

const LITERAL = /\\([^\p{L}\p{N}\s])|```(?:\w*\n)?([\s\S]*?)```|`([^`]+)`|(https?:\/\/[^\s)]+|[\uE000\uE001])/gu;
const EMPHASIS = /(\*\*|__|~~|\|\|)(.+?)\1(?!\*)|\*(?=\S)([^*]+)\*|(?<![\p{L}\p{N}])_([^_]+)_(?![\p{L}\p{N}])/gsu;

function withoutEmphasis(text: string): string {
  return text.replace(EMPHASIS, (_, _mark, double, starred, underlined) =>
    withoutEmphasis(double ?? starred ?? underlined),
  );
}

export function nameOfId(id: string, world: World): string {
  return id === BOT.id ? BOT.username : ((world.users.get(id) ?? world.channels.get(id))?.name ?? 'unknown');
}

/** Discord's markdown as a reader sees it on a phone, which has no name for a user who is mentioned only in an embed. */
function plainText(markdown: string, world: World, where: 'content' | 'embed'): string {
  // Code, links and escaped characters stand aside, behind private-use marks, while the rest is stripped.
  const literals: string[] = [];
  const masked = markdown.replace(
    LITERAL,
    (_, escaped, block, code, other) => `\uE000${literals.push(escaped ?? block ?? code ?? other) - 1}\uE001`,
  );
  return withoutEmphasis(masked.replace(/^(?:-#|#{1,3}) /gm, ''))
    .replace(/<([@#])!?(\d+)>/g, (raw, sign, id) =>
      sign === '@' && where === 'embed' ? raw : sign + nameOfId(id, world),
    )
    .replace(/<(\/[^:<>]+):\d+>/g, '$1')
    .replace(/<t:(\d{1,11})(?::\w)?>/g, (_, seconds) => new Date(seconds * 1000).toUTCString())
    .replace(/\[([^\]]+)\]\(<?(\uE000\d+\uE001)>?\)/g, '$1 ($2)')
    .replace(/\uE000(\d+)\uE001/g, (_, index) => literals[index] ?? '');
}

function embedLines({ author, title, description, fields, footer }: Embed, world: World): (string | undefined)[] {
  const marked = [title, description, ...(fields ?? []).flatMap((field) => [field.name, field.value])];
  // Discord reads no markdown in an author's name or a footer.
  return [author?.name, ...marked.map((it) => plainText(it ?? '', world, 'embed')), footer?.text];
}

export function messageText(body: MessageBody, world: World): string {
  const controls = usableControls(body).map(({ label }) => `[${label}]`);
  const embeds = (body.embeds ?? []).flatMap((embed) => embedLines(embed, world));
  return [plainText(body.content ?? '', world, 'content'), ...embeds, controls.join(' ')]
    .filter((line) => line && line !== '\u200B')
    .join('\n');
}
