// What `off-thread.ts` runs on a worker. Rule sets and errors cannot cross to it, so they are supplied and caught here.
import { stringify } from 'yaml';
import type { Scenario } from '../engine/contract/scenario.ts';
import { ruleSets } from '../rules/index.ts';
import { type Content, type Outline, outlineOf } from './content.ts';
import { checkSize, MOST_SCENARIO_BYTES } from './limits.ts';
import { ifUnanswered, type Question } from './questions.ts';
import { readUpload, type Upload } from './read.ts';
import { readScenario } from './scenarios/scenario.ts';
import type { Reading } from './upload.ts';

export const read = (upload: Upload): Promise<Reading<Content> | Question> =>
  readUpload(upload, ruleSets).catch(ifUnanswered);

export const outline = (content: Content): Outline => outlineOf(content, ruleSets);

export const scenarioIn = (text: string): Scenario => readScenario(text, ruleSets).scenario;

export function setUpText(setUp: Scenario): string {
  const text = stringify(setUp, { aliasDuplicateObjects: false });
  checkSize('The set-up', Buffer.byteLength(text), MOST_SCENARIO_BYTES);
  return text;
}
