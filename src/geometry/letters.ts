/** Counts from 0 as maps and spreadsheets do: A to Z, then AA. */
export const lettersFor = (index: number): string =>
  (index >= 26 ? lettersFor(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));

export const indexOfLetters = (letters: string): number =>
  [...letters.toUpperCase()].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
