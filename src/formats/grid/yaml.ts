import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  Lexer,
  LineCounter,
  type Pair,
  Parser,
  parseDocument,
} from 'yaml';
import { refuse } from '../../report/refusal.ts';
import { cleanText, clip, quoted } from '../../report/text.ts';
import { MOST_ALIASES, MOST_NESTING, MOST_VALUES } from '../limits.ts';
import { attempt, unpiled } from '../upload.ts';

export interface Yaml {
  data: unknown;
  /** The line of the value at a path, or of the nearest thing round it that is there. */
  lineOf(path: readonly PropertyKey[]): number;
  /** A single value as it was typed. */
  typedAt(path: readonly PropertyKey[]): string | undefined;
}

/** Punctuation and spacing come to a few tokens for each value. */
const MOST_TOKENS = 5 * MOST_VALUES;

/** As in `title: Club night: Essen`, where YAML wants quotes. */
const TEXT_WITH_COLON = /^([ -]{0,80}(?:title|summary|name|text|description|effect): +)([\p{L}\d](?=.*:(?: |$)).*)$/gmu;
const USUAL_ADVICE = 'Check its indentation and brackets, and put quotes round text that holds a colon.';
const ADVICE = new Map([
  ['MULTIPLE_DOCS', 'A file holds one scenario or list, so take out the ---.'],
  ['TAB_AS_INDENT', 'Indent with spaces, not tabs.'],
  ['TAG_RESOLVE_FAILED', 'Put quotes round text that starts with !.'],
]);

/** Stops at the first token too many, before anything is built from them. */
function checkShape(text: string): void {
  const parser = new Parser();
  let [aliases, tokens] = [0, 0];
  for (const token of new Lexer().lex(text)) {
    for (const part of parser.next(token))
      if (part.type === 'error')
        refuse(`Line ${text.slice(0, part.offset).split('\n').length} is not valid YAML. Check its indentation.`);
    if (parser.stack.length > MOST_NESTING)
      refuse(`The file is nested too deeply: the limit is ${MOST_NESTING} levels.`);
    if (++tokens > MOST_TOKENS) refuse(`The file has too many values: the limit is ${MOST_VALUES}.`);
    if (token.startsWith('*') && ++aliases > MOST_ALIASES)
      refuse(`The file has too many aliases (*name): the limit is ${MOST_ALIASES}. Write some out in full.`);
  }
}

/** Counts the values as they would be with every alias written out, since the library's own count misses merges. */
function checkValues(root: unknown, lineAt: (offset?: number) => number): void {
  const anchors = new Map<string, number>();
  const line = (node: unknown): string => `Line ${lineAt(isNode(node) ? node.range?.[0] : 0)}`;

  function checkKeys(pairs: readonly Pair[]): void {
    const seen = new Set<string>();
    for (const { key } of pairs) {
      if (!isScalar(key)) refuse(`${line(key)}: a key must be a word. Put quotes round text that holds a colon.`);
      const name = String(key.source);
      if (seen.has(name)) refuse(`${line(key)}: ${quoted(name)} is given twice. Keep one.`);
      seen.add(name);
    }
  }

  function sizeOf(node: unknown): number {
    if (isPair(node)) return sizeOf(node.key) + sizeOf(node.value);
    if (isAlias(node))
      return (
        anchors.get(node.source) ?? refuse(`${line(node)}: the alias ${quoted(node.source)} names nothing above it.`)
      );
    if (!isNode(node)) return 0;
    if (isScalar(node)) unpiled(String(node.value));
    if (isMap(node)) checkKeys(node.items);
    if (node.anchor) anchors.delete(node.anchor);
    const items: unknown[] = isCollection(node) ? node.items : [];
    const size = items.reduce<number>((sum, item) => sum + sizeOf(item), 1);
    if (size > MOST_VALUES)
      refuse(`With its aliases written out, the file has over ${MOST_VALUES} values, which is the limit.`);
    if (node.anchor) anchors.set(node.anchor, size);
    return size;
  }
  sizeOf(root);
}

/** Plain data alone: no tag makes anything else, and nothing refers outside the text. */
export function readYaml(typed: string): Yaml {
  // Text copied from a web page is often indented with no-break spaces.
  const text = typed.replaceAll('\u00a0', ' ');
  checkShape(text);
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const document = parseDocument(text, {
    lineCounter,
    schema: 'core',
    merge: true,
    resolveKnownTags: false,
    prettyErrors: false,
    logLevel: 'error',
    // The library's own check compares every key with every other.
    uniqueKeys: false,
  });
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) {
    const requoted = text.replace(
      TEXT_WITH_COLON,
      (_, key: string, value: string) => key + JSON.stringify(value.trim()),
    );
    if (requoted !== text) return readYaml(requoted);
    refuse(`Line ${lineAt(problem.pos[0])} is not valid YAML. ${ADVICE.get(problem.code) ?? USUAL_ADVICE}`);
  }
  checkValues(document.contents, lineAt);
  const data: unknown = attempt(() => document.toJS({ maxAliasCount: -1 }), Error);
  if (data instanceof Error) refuse(`The file is not valid YAML: ${cleanText(clip(data.message, 150))}.`);

  function lineOf(path: readonly PropertyKey[]): number {
    const node = document.getIn(path, true);
    if (isNode(node)) return lineAt(node.range?.[0]);
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  }
  function typedAt(path: readonly PropertyKey[]): string | undefined {
    const node = document.getIn(path, true);
    return isScalar(node) && node.value !== null ? node.source : undefined;
  }
  return { data, lineOf, typedAt };
}
