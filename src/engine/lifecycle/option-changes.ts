import { refuse } from '../../report/refusal.ts';
import type { Report, Value } from '../../report/report.ts';
import { code, listed, slash, strong } from '../../report/text.ts';
import { type Field, readValue, shownValue } from '../contract/inputs.ts';
import type { Option, OptionValues } from '../contract/options.ts';
import type { Loaded } from '../loaded.ts';
import { optionsOf } from '../loaded.ts';
import { findBy } from '../names.ts';
import { hasConsent } from '../people/consent.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';

const SOURCE_TITLES: Record<Option['source'], string> = {
  table: 'The table',
  author: 'Left open by the author',
  ruling: 'Our rulings',
  house: 'Our house rules and stand-in numbers',
};

export function findOption({ rules }: Loaded, typed: string): [string, Option] {
  return findBy(Object.entries(rules.options), typed, 'option', ([name]) => name);
}

function legalValues({ type, choices, least, most }: Field): string {
  if (choices) return listed(choices.map(String), 'or');
  return type === 'flag' ? 'yes or no' : type === 'text' ? 'text' : `${least} to ${most}`;
}

export function optionsReport(loaded: Loaded, typed?: string): Report {
  const values = optionsOf(loaded);
  const shown = typed === undefined ? Object.entries(loaded.rules.options) : [findOption(loaded, typed)];
  const line = ([name, { field, default: initial }]: [string, Option]): string => {
    const value = values[name] ?? initial;
    const changed = value === initial ? '' : ` (default ${shownValue(initial)})`;
    const legal = typed === undefined ? '' : `. It takes ${legalValues(field)}`;
    return `${code(name)} ${strong(shownValue(value))}${changed}: ${field.description}${legal}`;
  };
  return {
    headline: `Options: ${loaded.rules.title}`,
    sections: Object.entries(SOURCE_TITLES)
      .map(([source, title]) => ({ title, lines: shown.filter(([, option]) => option.source === source).map(line) }))
      .filter(({ lines }) => lines.length > 0),
    next: `Change one with ${slash('/game options option: value:')}.`,
  };
}

export function refuseHastyDeadline({ deadline = 0 }: OptionValues): void {
  const minutes = Number(deadline) * 60;
  if (minutes > 0 && minutes < 5)
    refuse('A deadline is at least five minutes. It is given in hours: 0.1 is six minutes, and 0 is never.');
}

export function setOption(session: Session, typedName: string, typed: Value): void {
  const { game } = session;
  const [name, { field }] = findOption(session, typedName);
  const value = readValue(name, field, typed);
  refuseHastyDeadline({ [name]: value });
  const change = `${name} to ${shownValue(value)}`;
  if (!hasConsent(session, powers.changeRules(session, name), `set ${change}`)) return;
  game.options = { ...game.options, [name]: value };
  session.tell('everyone', { headline: `${session.actorName} sets ${change}`, reasons: [field.description] });
}
