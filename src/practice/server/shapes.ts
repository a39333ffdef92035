import { z } from 'zod';
import { malformed } from '../errors.ts';

export function text(most: number): z.ZodString {
  return z.string().min(1).max(most);
}

export function distinct(values: readonly unknown[]): boolean {
  return new Set(values).size === values.length;
}

export function checked<T>(shape: z.ZodType<T>, value: unknown): T {
  const result = shape.safeParse(value);
  if (result.success) return result.data;
  throw malformed(result.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; '));
}
