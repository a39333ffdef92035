import { isNode, isScalar, Lexer, LineCounter, Parser, parseDocument, visit } from 'yaml';
import { refuse } from '../report/refusal.ts';
import { cleanText, clip, quoted } from '../report/text.ts';
import { MOST_ALIASES, MOST_NESTING } from './limits.ts';
import { attempt } from './upload.ts';

export interface Yaml {
  data: unknown;
  /** The line of the value at a path, or of the nearest thing round it that is there. */
  lineOf(path: readonly PropertyKey[]): number;
}

/** Stops at the first token too many, before anything is built from them. */
function checkShape(text: string): void {
  const parser = new Parser();
  let aliases = 0;
  for (const token of new Lexer().lex(text)) {
    for (const part of parser.next(token))
      if (part.type === 'error')
        refuse(`Line ${text.slice(0, part.offset).split('\n').length} is not valid YAML. Check its indentation.`);
    if (parser.stack.length > MOST_NESTING)
      refuse(`The file is nested too deeply: the limit is ${MOST_NESTING} levels.`);
    if (token.startsWith('*') && ++aliases > MOST_ALIASES)
      refuse(`The file has too many aliases (*name): the limit is ${MOST_ALIASES}. Write some out in full.`);
  }
}

/** Plain data alone: no tag makes anything else, and nothing refers outside the text. */
export function readYaml(text: string): Yaml {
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
    const cause = problem.code === 'MULTIPLE_DOCS' ? 'a file holds one scenario' : cleanText(problem.message);
    refuse(`Line ${lineAt(problem.pos[0])} is not valid YAML: ${clip(cause, 150)}.`);
  }
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        const line = `Line ${lineAt(isNode(key) ? key.range?.[0] : 0)}`;
        if (!isScalar(key)) refuse(`${line}: a key must be a word. Put quotes round text that holds a colon.`);
        const name = String(key.source);
        if (seen.has(name)) refuse(`${line}: ${quoted(name)} is given twice. Keep one.`);
        seen.add(name);
      }
    },
  });
  const data: unknown = attempt(() => document.toJS({ maxAliasCount: MOST_ALIASES + 1 }), Error);
  if (data instanceof Error)
    refuse(
      `The file’s aliases (*name) cannot be followed: ${clip(cleanText(data.message), 150)}. Write them out in full.`,
    );

  function lineOf(path: readonly PropertyKey[]): number {
    const node = document.getIn(path, true);
    if (isNode(node)) return lineAt(node.range?.[0]);
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  }
  return { data, lineOf };
}
