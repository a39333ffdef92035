import { quoted } from '../../report/text.ts';
import { columnsOf, distinct, filled, isWide, type Row } from '../grid/grid.ts';
import { type Answers, ask } from '../questions.ts';
import { bestReach, diceNamed, isRollHeading, saysWhatToRoll } from './dice.ts';
import { captionsOf } from './layout.ts';
import { isTotals, spansIn } from './spans.ts';

const transposed = (rows: readonly Row[]): Row[] =>
  columnsOf(rows)
    .map((index) => ({
      number: index + 1,
      cells: rows.map(({ cells }) => cells[index] ?? ''),
    }))
    .filter((row) => filled(row).length > 0);

function runsAlongTop(turned: readonly Row[], roll: string | undefined, answers: Answers): boolean {
  const [[corner = '', ...side] = [], ...columns] = turned.map(({ cells }) => cells);
  const top = columns.map(([label = '']) => label);
  if (top.length < 2 || !top.every(isTotals)) return false;
  if (!side.some(isTotals)) return true;
  const [along = 0, down = 0] = [top, side].map((labels) => {
    const spans = [corner, ...labels].flatMap((label) => spansIn(label) ?? []);
    return labels.every(isTotals) ? bestReach(spans, roll) : 0;
  });
  // Labels such as “+2 or more” cover every total, but only by putting them all in one row.
  if (along <= 1 || down <= 1) return along > down;
  // A corner such as “Die \ Firepower” names the side first.
  const named = corner.split(/[\\/]/).findIndex((part) => isRollHeading(part.trim()));
  if (named >= 0) return named > 0;
  const options = [
    { value: 'side', label: `Down the side: ${quoted(side.join(', '))}` },
    { value: 'top', label: `Along the top: ${quoted(top.join(', '))}` },
  ];
  return ask(answers, { id: 'totals', text: 'Where are the totals of the dice?', options }) === 'top';
}

/** The table with its totals down a column, if they are along the top. Titles and footnotes stay where they are. */
export function turned(rows: readonly Row[], given: string | undefined, answers: Answers): Row[] | undefined {
  const full = Math.max(...rows.map((row) => filled(row).length));
  const isFull = (row: Row): boolean => isWide(row) && filled(row).length >= full - 1;
  const start = rows.findIndex((row) => isFull(row) && filled(row).slice(1).every(isTotals));
  const above = rows.slice(0, start);
  if (start < 0 || above.some((row) => distinct(row).length === full || (isWide(row) && isTotals(filled(row)[0]))))
    return undefined;
  const end = rows.findIndex(
    (row, index) => index > start && !isFull(row) && (!isWide(row) || rows[index - 1]?.number !== row.number - 1),
  );
  const below = end < 0 ? [] : rows.slice(end);
  const block = transposed(rows.slice(start, rows.length - below.length));
  const roll =
    given ?? diceNamed([...captionsOf(rows.slice(0, start + 1)), ...captionsOf(below).filter(saysWhatToRoll)]);
  if (!runsAlongTop(block, roll, answers)) return undefined;
  const alone = (between: string) => (row: Row) => ({ ...row, cells: [distinct(row).join(between)] });
  return [...above.map(alone(' ')), ...block, ...below.map(alone(' = '))];
}
