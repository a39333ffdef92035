// The bot's way to whatever users bring. The largest file takes seconds, which nobody else should wait for.
import { offThread } from '../threads/pools.ts';
import type * as jobs from './jobs.ts';

const job = <Name extends keyof typeof jobs>(name: Name) =>
  offThread<(typeof jobs)[Name]>('files', 'src/formats/jobs', name);

export const read = job('read');
export const outline = job('outline');
export const scenarioIn = job('scenarioIn');
export const setUpText = job('setUpText');
