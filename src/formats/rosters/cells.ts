import type { Field, Measure } from '../../engine/contract/inputs.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { countIn } from '../entries/entry.ts';
import { type Answers, askWhether } from '../questions.ts';
import { choiceIn, unglossed } from './meanings.ts';

const WRITTEN: Record<Measure | 'kg', RegExp> = {
  inches: /(?<!\p{L})(?:in(?=\)|$)|inch(?:es)?)|["″”]/iu,
  cm: /(?<!\p{L})cm\b/iu,
  mm: /(?<!\p{L})mm\b/iu,
  lb: /(?<!\p{L})(?:lbs?|pounds)\b/iu,
  kg: /(?<!\p{L})kg\b/iu,
};

/** The rules convert nothing, so a number in another measure would be taken at its face value. */
function checkMeasure(measure: Measure, written: string): void {
  if (Object.entries(WRITTEN).some(([other, pattern]) => other !== measure && pattern.test(written)))
    refuse(`These rules measure in ${measure}. Convert ${quoted(written)}.`);
}

/** Spreadsheets write `8.00E+00`. `2.000` and `2,000` are two in one country and two thousand in another. */
export function plainNumber(
  { type, most = Infinity }: Pick<Field, 'type' | 'most'>,
  cell: string,
  answers: Answers,
): string {
  const text = cell.replace(/[\uff10-\uff19]/g, (digit) => digit.normalize('NFKC'));
  if (/^-?\d+(?:\.\d+)?e[+-]\d+$/i.test(text)) return String(Number(text));
  if (/^[1-9]\d{0,2}([., ])\d{3}(?:\1\d{3})+$/.test(text)) return text.replace(/\D/g, '');
  const [, whole, part] = /^([1-9]\d{0,2})[., ](\d{3})$/.exec(text) ?? [];
  if (whole === undefined) return text;
  const [small, large] = [String(Number(`${whole}.${part}`)), `${whole}${part}`];
  if (Number(large) > most) return text.includes('.') ? small : text;
  if (type === 'integer' && part !== '000') return large;
  return askWhether(answers, 'thousands', `Is ${quoted(text)} in thousands?`, large, small) ? large : small;
}

/** Spreadsheets write some values in ways that nobody types. */
export function plainCell(field: Field, cell: string, heading: string, answers: Answers): string {
  if (field.type === 'flag') return /^[✓✔☑✅]/.test(cell) ? 'yes' : cell;
  if (field.type !== 'integer' && field.type !== 'number') return choiceIn(field, cell) ?? cell;
  const { measure } = field;
  if (measure) for (const written of [heading, cell]) checkMeasure(measure, written);
  const text = plainNumber(field, unglossed(measure ? cell.replace(WRITTEN[measure], '') : cell).trim(), answers);
  return String(countIn(text) ?? text);
}
