import type { z } from 'zod';
import { refuse } from '../../report/refusal.ts';
import { cleanText, clip, listed } from '../../report/text.ts';

const COUNTED: Record<string, string> = { string: ' characters', array: ' in the list' };

function plainly(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'This is missing';
  if (issue.code === 'invalid_value') return `This must be ${listed(issue.values.map(String), 'or')}`;
  if (issue.code === 'too_big') return `The most allowed is ${issue.maximum}${COUNTED[issue.origin] ?? ''}`;
  if (issue.code === 'too_small') return `The least allowed is ${issue.minimum}${COUNTED[issue.origin] ?? ''}`;
  return undefined;
}

// A file can be wrong in a million places, and only the first is told.
const FIRST_PROBLEM: z.core.ParseContextInternal<z.core.$ZodIssue> = { error: plainly, abortEarly: true };

/** A part of an export, which is at `path` in it; or a refusal that says what is wrong, and where. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown, ...path: PropertyKey[]): Value {
  const result = schema.safeParse(value, FIRST_PROBLEM);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const steps = [...path, ...(issue?.path ?? [])];
  const where = steps.map((step) => (typeof step === 'number' ? `#${step + 1}` : String(step))).join(' › ');
  const problem = `The export is damaged, at ${where || 'its start'}: ${issue?.message.replace(/\.$/, '')}.`;
  return refuse(clip(cleanText(problem), 500));
}
