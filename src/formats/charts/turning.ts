import { covers, type Span, spanText } from '../../engine/charts/charts.ts';
import { quoted } from '../../report/text.ts';
import { filled, type Row } from '../grid/grid.ts';
import { type Answers, ask } from '../questions.ts';
import { isWide } from './cells.ts';
import { bestReach, diceNamed, isRollHeading, saysWhatToRoll } from './dice.ts';
import { captionsOf } from './layout.ts';
import { isTotals, spansIn } from './spans.ts';

/** A table with its totals down a column. */
export interface Upright {
  rows: Row[];
  unit: 'Row' | 'Column';
}

const NO_TOTAL = /^(?:[-–—]*|n\/?a)$/i;

const widthOf = (rows: readonly Row[]): number => Math.max(0, ...rows.map(({ cells }) => cells.length));
const transposed = (rows: readonly Row[]): Row[] =>
  Array.from({ length: widthOf(rows) }, (_, index) => ({
    number: index + 1,
    cells: rows.map(({ cells }) => cells[index] ?? ''),
  })).filter((row) => filled(row).length > 0);

function reachOf(labels: readonly string[], roll: string | undefined): number {
  return labels.length > 0 && labels.every(isTotals)
    ? bestReach(
        labels.flatMap((label) => spansIn(label) ?? []),
        roll,
      )
    : 0;
}

/** Each column holds its own totals, and the results are at one side: `Rout | 2-6 | 2-4`. */
function fromTotalsInCells(block: readonly Row[], roll: string | undefined): Row[] | undefined {
  const columns = transposed(block).map(({ cells: [heading = '', ...cells] }) => ({ heading, cells }));
  const [results, ...others] = columns.filter(
    ({ cells }) => !cells.every((cell) => isTotals(cell) || NO_TOTAL.test(cell)),
  );
  const rolled = columns.filter((column) => column !== results);
  const isWhole = ({ heading, cells }: (typeof columns)[number]): boolean =>
    heading !== '' && !isRollHeading(heading.split('(', 1)[0]) && reachOf(cells.filter(isTotals), roll) > 0;
  const ranged = rolled.some(({ cells }) => cells.some((cell) => spansIn(cell)?.some(({ low, high }) => low !== high)));
  if (!results || others.length > 0 || rolled.length < 2 || !ranged || !rolled.every(isWhole)) return undefined;

  const spans = rolled.map(({ cells }) => cells.map((cell) => spansIn(cell) ?? []));
  const starts = [
    ...new Set(spans.flat(2).flatMap(({ low, high }) => [low ?? -Infinity, (high ?? Infinity) + 1])),
  ].sort((a, b) => a - b);
  const rows = starts.slice(0, -1).flatMap((start, index) => {
    const end = (starts[index + 1] ?? 0) - 1;
    const span: Span = { low: Number.isFinite(start) ? start : null, high: Number.isFinite(end) ? end : null };
    const cells = spans.map(
      (column) => results.cells[column.findIndex((own) => own.some((each) => covers(each, span.low ?? end)))] ?? '',
    );
    return cells.some(Boolean) ? [[spanText(span, ' to '), ...cells]] : [];
  });
  const corner = diceNamed(columns.map(({ heading }) => heading)) ?? 'Roll';
  return [[`${corner} \\ column`, ...rolled.map(({ heading }) => heading)], ...rows].map((cells, index) => ({
    number: index + 1,
    cells,
  }));
}

function runsAlongTop(
  block: readonly Row[],
  over: Row | undefined,
  roll: string | undefined,
  answers: Answers,
): boolean {
  const [[corner = '', ...side] = []] = transposed(block).map(({ cells }) => cells);
  const top = transposed(block)
    .map(({ cells: [label = ''] }) => label)
    .slice(isTotals(corner) ? 0 : 1);
  if (top.length < 2 || !top.every(isTotals)) return false;
  if (!side.some(isTotals)) return true;
  const [along, down] = [reachOf(top, roll), reachOf(isTotals(corner) ? [corner, ...side] : side, roll)];
  if (along === 0 || down === 0) return along > 0;
  // A corner such as “Die \ Firepower” names the side first.
  const [ofSide, ofTop] = corner.split(/[\\/]/);
  if (isRollHeading(ofSide?.trim()) && (ofTop !== undefined || down >= along)) return false;
  if (isRollHeading(ofTop?.trim()) || (over?.cells.findIndex(isRollHeading) ?? 0) > 0) return true;
  // Labels such as “+2 or more” cover every total, but only by putting them all in one row.
  if (down === 1 && side.length > 1 && along > 1) return true;
  const options = [
    { value: 'side', label: `Down the side: ${quoted(side.join(', '))}` },
    { value: 'top', label: `Along the top: ${quoted(top.join(', '))}` },
  ];
  return ask(answers, { id: 'totals', text: 'Where are the totals of the dice?', options }) === 'top';
}

/** Turns a table whose totals are along the top, or in its cells. Titles and footnotes stay where they are. */
export function upright(rows: Row[], given: string | undefined, answers: Answers): Upright {
  const full = Math.max(...rows.map((row) => filled(row).length));
  const isFull = (row: Row): boolean => isWide(row) && filled(row).length >= full - 1;
  const numeric = rows.findIndex(
    (row) => isFull(row) && filled(row).slice(1).every(isTotals) && filled(row).length > 1,
  );
  const first = rows.findIndex((row) => isFull(row) && (full < 3 || row.cells.length >= full));
  for (const start of new Set([first, numeric])) {
    if (start < 0 || rows.slice(0, start).some((row) => isWide(row) && isTotals(filled(row)[0]))) continue;
    const after = rows.findIndex(
      (row, index) =>
        index > start && (!isWide(row) || (!isFull(row) && row.number > (rows[index - 1]?.number ?? 0) + 1)),
    );
    const end = after < 0 ? rows.length : after;
    const [above, block, below] = [rows.slice(0, start), rows.slice(start, end), rows.slice(end)];
    if (
      block.length < 2 ||
      (start !== first &&
        rows.slice(first, start).some((row) => filled(row).length === full && new Set(filled(row)).size === full))
    )
      continue;
    const roll =
      given ??
      diceNamed([
        ...filled(block[0] ?? { number: 0, cells: [] }),
        ...captionsOf(above),
        ...captionsOf(below).filter(saysWhatToRoll),
      ]);
    const inCells = fromTotalsInCells(block, roll) ?? fromTotalsInCells(transposed(block), roll);
    const turned = inCells ?? (runsAlongTop(block, above.at(-1), roll, answers) ? transposed(block) : undefined);
    const alone = (row: Row): Row => ({
      ...row,
      cells: [[...new Set(filled(row))].join(above.includes(row) ? ' ' : ' = ')],
    });
    if (turned)
      return { rows: [...above.map(alone), ...turned, ...below.map(alone)], unit: inCells ? 'Row' : 'Column' };
  }
  return { rows, unit: 'Row' };
}
