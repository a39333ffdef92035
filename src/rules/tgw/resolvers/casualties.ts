import type { Dice } from '../../toolkit.ts';

/** Stands for a roll that no d6 can make. */
export const IMPOSSIBLE = 7;

export interface Victims {
  models: number;
  toughness: number;
  /** The roll that saves a wounded model; `IMPOSSIBLE` in the open. */
  save: number;
}

export function woundNeeds(strength: number, toughness: number): number {
  const lead = strength - toughness;
  if (lead < -3) return IMPOSSIBLE;
  return Math.max(2, Math.min(6, 4 - lead));
}

/** How many of `count` d6 make the number. No dice are thrown for the impossible. */
export function passes(count: number, needs: number, purpose: string, dice: Dice): number {
  return needs >= IMPOSSIBLE ? 0 : dice.successes(count, 6, (face) => face >= needs, `${purpose} on ${needs}+`);
}

export function casualties(hits: number, strength: number, victims: Victims, dice: Dice): number {
  const { models, toughness, save } = victims;
  const needs = woundNeeds(strength, toughness);
  const unsaved = (wounds: number): number =>
    dice.step(`${wounds} saves on ${save}`, () => wounds - passes(wounds, save, 'Save', dice));
  const lost = dice.step(`${hits} wounds on ${needs}, ${save}`, () => unsaved(passes(hits, needs, 'Wound', dice)));
  return Math.min(models, lost);
}
