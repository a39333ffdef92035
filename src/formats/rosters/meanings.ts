// How clubs head and fill the columns that the rule sets have their own words for.
import type { Detail } from '../../engine/contract/details.ts';
import type { Field } from '../../engine/contract/inputs.ts';
import { folded, sameName } from '../../engine/names.ts';
import { isOwnLabel } from '../entries/entry.ts';
import { headingKey } from '../grid/headings.ts';

/** Headings that mean a column only where the cell fits it. */
const MAY_MEAN: Readonly<Record<string, RegExp>> = {
  profile: /type|class|model$|aircraft|plane|machine|^unit$/,
  type: /class|model$|aircraft|plane|machine|^unit$/,
  gun: /weapon|armament|type/,
  weapon: /armament|arms/,
  weapons: /weapon|armament/,
  models: /^(?:men|figs|figures|size|strength|bases|stands)$/,
  'rear-guns': /(?:rear|observer|flexible).*(?:gun|mg)/,
  guns: /^(?:fixed|forward|front)?mgs?$/,
  'top-speed': /max.*speed/,
  height: /^alt$/,
  aboard: /transport|embarked|carried/,
  with: /attached/,
  figures: /^(?:men|models|size|strength|miniatures)$/,
  quality: /^(?:q|grade|class|rating)$/,
  cover: /dugin|entrenched/,
  kills: /victories/,
  seat: /army|force|faction|owner/,
  arrives: /arriv/,
  from: /firstturn|entry|enters/,
  until: /lastturn|^toturn/,
  toughness: /^t$/,
  skill: /^bs$/,
  disruption: /^dps?$/,
  brigade: /^(?:command|formation)$/,
  hit: /^tohit$/,
};

const INFANTRY = /^inf$|infantry$|foot$/;
const CHOICE_WORDS: Readonly<Record<string, RegExp>> = {
  foot: INFANTRY,
  horse: /^cav$|cavalry$|dragoons$|hussars$/,
  guns: /^(?:art(?:illery|y)?|gun)$/,
  personnel: INFANTRY,
  afv: /^(?:tank|armou?r)$/,
};

/** The field's own word for a cell, if it is one of its choices or suggestions. */
export function choiceIn({ choices, suggestions }: Field, cell: string): string | undefined {
  const words = (choices ?? suggestions ?? []).map(String);
  return words.find((word) => sameName(word, cell)) ?? words.find((word) => CHOICE_WORDS[word]?.test(folded(cell)));
}

/** As in “Points per model”, which is not the models. */
const BOOKKEEPING =
  /\b(?:cost|price|pts|points|scale|painted|owned|paid|notes?|remarks?|comments?|box|kit|id|serial)\b|^#$/i;
const NUMBER = /^([+-]?\d+(?:[.,]\d+)?) ?(?:[+"″”]|in|cm|mm|lbs?)?$/;
const FLAG = /^(?:yes|no|[ynx]|true|false|[✓✔☑✅].?)$/iu;
const SORTING =
  /type|class|role|categ|quality|grade|experience|crew|skill|altitude|height|branch|^model$|aircraft|plane/;

/** `4 (Veteran)` is 4. */
export const unglossed = (cell: string): string => cell.replace(/^(\d+) \([^()]*\)$/, '$1');

export const isFreeText = ({ type, choices, suggestions, unit }: Field): boolean =>
  type === 'text' && !choices && !suggestions && !unit;

/** The options that a cell would do for. `names` are the roster's own. */
export function fittingOptions(cell: Detail, fields: [string, Field][], names: ReadonlySet<string>): [string, Field][] {
  if (isBookkeeping(cell)) return [];
  const { value } = cell;
  const number = Number(NUMBER.exec(unglossed(value))?.[1]?.replace(',', '.'));
  return fields.filter(([, field]) => {
    const { type, least = -Infinity, most = Infinity } = field;
    if (type === 'flag') return FLAG.test(value);
    if (type !== 'text') return number >= least && number <= most && (type === 'number' || Number.isInteger(number));
    if (isFreeText(field)) return value.length <= most;
    return choiceIn(field, value) !== undefined || (!field.choices && !field.seat && names.has(folded(value)));
  });
}

/** As Spd is for speed. */
const isShortFor = (key: string, option: string): boolean =>
  /^[a-z]{2,4}$/.test(key) && new RegExp(`^${[...key].join('.*')}`).test(option);

/** By the whole heading or its last word, less what is in brackets. */
export function maySay(label: string, option: string): boolean {
  const heading = label.replace(/ ?\(.*/, '');
  return [heading, heading.split(' ').at(-1) ?? ''].some((words) => MAY_MEAN[option]?.test(headingKey(words)));
}

/** The option that a column gives, if its heading and its cell together leave no doubt. */
export function optionFor(label: string, fitting: readonly [string, Field][]): string | undefined {
  const [key, words] = [headingKey(label), label.toLowerCase().split(/[^\p{L}]+/u)];
  const [option] =
    fitting.find(([option]) => maySay(label, option)) ??
    fitting.find(([option]) => words.some((word) => word === option || `${word}s` === option)) ??
    fitting.find(([option]) => option !== 'count' && isShortFor(key, option)) ??
    fitting.find(([, { choices }]) => choices && SORTING.test(key)) ??
    [];
  return option;
}

export const isBookkeeping = ({ label }: Detail): boolean => isOwnLabel(label) || BOOKKEEPING.test(label);
export const maySayKind = ({ label }: Detail): boolean => SORTING.test(headingKey(label));
