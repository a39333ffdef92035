// How clubs head and fill the columns that the rule sets have their own words for.
import type { Detail } from '../../engine/details.ts';
import { type Field, type Fields, readValue } from '../../engine/inputs.ts';
import { folded, sameName } from '../../engine/names.ts';
import { headingKey } from '../grid/headings.ts';
import { passes } from '../upload.ts';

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
  aboard: /transport|embarked/,
  with: /attached/,
  figures: /^(?:men|models|size|strength)$/,
  quality: /^(?:q|qual|grade|class|rating)$/,
  kills: /victories/,
  seat: /army|force|faction/,
  arrives: /arriv/,
  from: /firstturn|entry|enters/,
  until: /lastturn/,
  toughness: /^t$/,
  skill: /^bs$/,
  disruption: /^dps?$/,
  company: /^coy$/,
  brigade: /^bde$/,
  save: /^sv$/,
  hit: /^tohit$/,
};

const CHOICE_WORDS: Readonly<Record<string, RegExp>> = {
  foot: /^inf(?:antry)?$/,
  horse: /^cav(?:alry)?$/,
  guns: /^(?:art(?:illery|y)?|gun)$/,
  personnel: /^inf(?:antry)?$/,
  afv: /^(?:tank|armou?r)$/,
};

/** The field's own word for a cell, if it is one of its choices or suggestions. */
export function choiceIn({ choices, suggestions }: Field, cell: string): string | undefined {
  const words = (choices ?? suggestions ?? []).map(String);
  return words.find((word) => sameName(word, cell)) ?? words.find((word) => CHOICE_WORDS[word]?.test(folded(cell)));
}

/** As in “Points per model”, which is not the models. */
const BOOKKEEPING = /^(?:per|cost|price|pts|scale|painted|owned)$/;
const SORTING = /type|class|role|categ|quality|grade|experience|crew|skill|altitude|height|branch/;

/** The option that an unknown column gives, if its heading and its cell together leave no doubt. `names` are the roster's own. */
export function optionFor({ label, value }: Detail, fields: Fields, names: ReadonlySet<string>): string | undefined {
  const [key, words] = [headingKey(label), label.toLowerCase().split(/[^\p{L}]+/u)];
  if (words.some((word) => BOOKKEEPING.test(word))) return undefined;
  const fitting = Object.entries(fields).filter(([, field]) => {
    if (!field.choices && !field.suggestions) return passes(() => readValue('', field, value));
    return choiceIn(field, value) !== undefined || (!field.choices && names.has(folded(value)));
  });
  const [option] =
    fitting.find(([option]) => MAY_MEAN[option]?.test(key)) ??
    fitting.find(([option]) => words.some((word) => word === option || `${word}s` === option)) ??
    fitting.find(([, { choices }]) => choices && SORTING.test(key)) ??
    [];
  return option;
}

export const maySayKind = ({ label }: Detail): boolean => SORTING.test(headingKey(label));
