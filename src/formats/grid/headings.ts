/** The column that a heading stands for, if it is one that is wanted. */
export type Headings = (heading: string) => string | undefined;

const LONGEST_HEADING = 80;

export function headingKey(heading: string): string {
  return heading
    .slice(0, LONGEST_HEADING)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/**
 * `names` gives each column's other headings. What follows in brackets, as in `Range (cm)`, makes no
 * difference, and a heading wholly in square brackets is never known.
 */
export function headingsFor(names: Readonly<Record<string, readonly string[]>>): Headings {
  const others = Object.entries(names).flatMap(([column, all]) => all.map((name) => [name, column] as const));
  const own = Object.keys(names).map((column) => [column, column] as const);
  const columns = new Map([...others, ...own].map(([name, column]) => [headingKey(name), column]));
  return (heading) =>
    heading.startsWith('[')
      ? undefined
      : (columns.get(headingKey(heading)) ?? columns.get(headingKey(heading.split(/[([]/, 1)[0] ?? '')));
}

/** A whole number however a spreadsheet shows it: `3`, `3.0`, `3,00`, `3.00E+00`. Not `1,000`, which has two readings. */
export function wholeNumber(cell: string): number | undefined {
  const text = cell.normalize('NFKC');
  if (!/^\+?\d{1,15}(?:[.,](?!\d{3}$)\d{1,20})?(?:e[+-]?\d{1,3})?$/i.test(text)) return undefined;
  const value = Number(text.replace(',', '.'));
  return Number.isInteger(value) ? value : undefined;
}
