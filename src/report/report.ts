import type { Scene, Spot } from './scene.ts';

export type Value = string | number | boolean;
export type Input = Readonly<Record<string, Value | undefined>>;

/** A command with its options filled in, such as `{ command: 'tgw drop', input: { weapon: 'bomb' } }`. */
export interface Order {
  command: string;
  input: Input;
}

/** A button. Pressing it is the same as typing its order. */
export interface Choice extends Order {
  label: string;
  style?: 'primary' | 'danger';
  /** Options that the user types into a form before the order is given. */
  form?: readonly string[];
  /** The prompt that it answers. Once that prompt has closed, the button is stale. */
  prompt?: string;
  /** Choices that share a menu become one drop-down with this placeholder. */
  menu?: string;
  /** Where on the map the move ends or aims. The engine numbers the label, and puts that number there. */
  spot?: Spot;
  /** It forgoes the rest of a go for good, so it is shown after the other buttons even when it is the default. */
  givesUp?: boolean;
  /** Its place in a set of buttons that are tapped again and again. Any that are not on offer are shown greyed. */
  pad?: { labels: readonly string[]; place: number };
}

/** Makes a pad of these, before any are left out, so that the rest stay where the thumb last found them. */
export function asPad<Key extends { label: string }>(keys: readonly Key[]): (Key & Pick<Choice, 'pad'>)[] {
  const labels = keys.map(({ label }) => label);
  return keys.map((key, place) => ({ ...key, pad: { labels, place } }));
}

/** Moves what gives up behind the other buttons, away from where a thumb expects a suggestion. */
export function givingUpLast(choices: readonly Choice[]): Choice[] {
  const last = choices.filter(({ givesUp }) => givesUp).map(({ style: _, ...choice }) => choice);
  const rest = choices.filter(({ givesUp }) => !givesUp);
  const afterButtons = rest.findLastIndex(({ menu }) => !menu) + 1;
  return rest.toSpliced(afterButtons, 0, ...last);
}

/** The choices that one drop-down holds. */
export const MOST_IN_MENU = 25;

export const inMenu = (menu: string, choices: readonly Choice[]): Choice[] =>
  choices.slice(0, MOST_IN_MENU).map((choice) => ({ menu, ...choice }));

export interface Section {
  title: string;
  lines: string[];
}

/**
 * What a reader is told, in reading order: the outcome, the dice, why, and what happens next.
 * Every string is plain text, never markdown; `text.ts` has the marks for emphasis.
 */
export interface Report {
  headline: string;
  dice?: string;
  reasons?: string[];
  /** Those of a roll's reasons that say what it changed. A short telling keeps them. */
  effects?: string[];
  sections?: Section[];
  next?: string;
  footnote?: string;
  tone?: 'good' | 'bad' | 'secret' | 'refusal';
  scene?: Scene;
  /** In a DM or a room, its reader's own map follows it. */
  withMap?: true;
  /** The keys of uploads that the game keeps. */
  pictures?: string[];
  choices?: Choice[];
}
