import { type Call, inServer, type Suggester } from '../../src/discord/command.ts';
import { findNamed } from '../../src/engine/names.ts';
import { type ContentOf, contentFiles, type Kept, type Kind } from '../../src/formats/content.ts';
import { shippedWith } from '../../src/formats/shipped.ts';
import type { Reply } from '../../src/games/calls.ts';
import { type Item, mayRead } from '../../src/games/library/catalogue.ts';
import type { Library } from '../../src/games/library/library.ts';
import { refuse } from '../../src/report/refusal.ts';
import { code, slash } from '../../src/report/text.ts';
import { ruleSets } from '../../src/rules/index.ts';

/** Something that a command can name: in the game, in the server's library, or one of ours. */
export interface Source<Of extends Kept['kind']> {
  name: string;
  secret: boolean;
  rules?: string;
  /** Its entry, if it is in the library. */
  item?: Item;
  content(): ContentOf<Of> | Promise<ContentOf<Of>>;
}

export const libraryOf = ({ games }: Call): Library => games.library;

const isOf = <Of extends Kept['kind']>(kind: Of, content: Kept): content is ContentOf<Of> => content.kind === kind;

export async function inLibrary<Of extends Kept['kind']>(call: Call, kind: Of): Promise<Source<Of>[]> {
  const [library, member] = [libraryOf(call), inServer(call)];
  const items = (await library.items(member.guild)).filter((item) => item.kind === kind);
  return items.map((item) => ({
    ...item,
    item,
    async content() {
      const content = await library.content(member, item);
      if (isOf(kind, content)) return content;
      throw new Error(`Library item ${item.id} is not a ${kind}`);
    },
  }));
}

const ours = <Of extends Kind>(rules: string, name: string, content: ContentOf<Of>): Source<Of> => ({
  name: `${rules} ${name}`,
  secret: false,
  rules,
  content: () => content,
});

export const shippedDecks = (): Source<'deck'>[] =>
  ruleSets.flatMap((rules) =>
    shippedWith(rules).decks.map(({ role, cards }) => ours<'deck'>(rules.name, role, { kind: 'deck', cards })),
  );

export const shippedCharts = (): Source<'chart'>[] =>
  ruleSets.flatMap(({ name, charts }) =>
    Object.entries(charts?.ours ?? {}).map(([role, chart]) => ours<'chart'>(name, role, { kind: 'chart', chart })),
  );

export const shippedRosters = (): Source<'roster'>[] =>
  ruleSets
    .filter((rules) => shippedWith(rules).roster.length > 0)
    .map((rules) =>
      ours<'roster'>(rules.name, 'sample', { kind: 'roster', rules: rules.name, rows: shippedWith(rules).roster }),
    );

export const shippedScenarios = (): Source<'scenario'>[] =>
  ruleSets.flatMap((rules) =>
    shippedWith(rules).scenarios.map(({ name, text }) =>
      ours<'scenario'>(rules.name, name, { kind: 'scenario', rules: rules.name, text }),
    ),
  );

export const usableBy = <Of extends Kind>(call: Call, sources: readonly Source<Of>[]): Source<Of>[] =>
  sources.filter(({ item }) => !item || mayRead(item, call));

export const suggesting =
  <Of extends Kind>(sourcesFor: (call: Call) => Promise<Source<Of>[]>): Suggester =>
  async ({ call }) =>
    usableBy(call, await sourcesFor(call))
      .map(({ name }) => name)
      .sort();

export function filesReply(name: string, content: Kept): Reply {
  if (content.kind === 'roll') refuse(`A saved roll has no file. ${name} is ${code(content.dice)}.`);
  const next = `Change it as you like, and bring it back with ${slash(`/${content.kind} import`)}.`;
  return { caller: { reports: [{ headline: name, next }], files: contentFiles(name, content, ruleSets) } };
}

/** Of two with one name, the earlier is meant. */
export async function exported<Of extends Kind>(
  sources: readonly Source<Of>[],
  typed: string,
  kind: Of,
): Promise<Reply> {
  const source = findNamed(sources, typed, kind);
  return filesReply(source.name, await source.content());
}
