import type { CardStack } from '../engine/decks.ts';

/** Reads cards as typed: `3x Holed; Engine fire; 2x Fuel leak`. */
export function readCardList(typed: string): CardStack[] {
  return typed
    .split(/[;\n]/)
    .map((item) => item.trim())
    .filter(Boolean)
    .map((item) => {
      const [, count = '1', name = item] = /^(\d+)\s*(?:×\s*|x\s+)(.+)$/is.exec(item) ?? [];
      return { name, count: Number(count) };
    });
}
