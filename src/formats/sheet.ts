import { findNamed, someNames } from '../engine/names.ts';
import { refuse } from '../report/refusal.ts';
import { quoted } from '../report/text.ts';
import { filled, type Grid, type Row } from './grid/grid.ts';
import { openGrids } from './grid/open.ts';
import { gridOfText } from './grid/text.ts';
import type { NamedFile } from './upload.ts';

export interface Sheet {
  grids: [Grid];
  lines: Row[];
  name?: string;
}

export function sheetOf(grid: Grid): Sheet {
  const list = grid.rows.every((row) => filled(row).length === 1);
  const lines = grid.lines ?? (list ? grid.rows.map((row) => ({ ...row, cells: filled(row) })) : []);
  return { grids: [grid], lines, name: grid.name };
}

export const sheetOfText = (text: string): Sheet => sheetOf(gridOfText(text));
export const sheetsOf = async (file: NamedFile): Promise<Sheet[]> => (await openGrids(file)).map(sheetOf);

/** The sheet that was asked for, or else the only one that `fits`. */
export function chooseSheet(
  sheets: readonly Sheet[],
  wanted: string | undefined,
  fits: (sheet: Sheet) => boolean,
): Sheet {
  const [first] = sheets;
  if (first && sheets.length === 1) return first;
  const named = sheets.map((sheet) => ({ name: sheet.name ?? '', sheet }));
  if (wanted !== undefined) return findNamed(named, wanted, 'sheet').sheet;
  const [only, ...others] = sheets.filter(fits);
  if (only && others.length === 0) return only;
  return refuse(
    `The workbook has several sheets. Say which with sheet: (${someNames(named.map(({ name }) => quoted(name)))}).`,
  );
}
