import { type Field, findBy, findUnit, needed, oneOf, sameName, text } from '../../toolkit.ts';
import type { EpicTable } from '../kit.ts';
import { type Body, ELEVATIONS, isFlyer, KINDS, ORDERS } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';

export const orderField = oneOf('Its order', ORDERS);
export const elevationField = (description: string): Field<(typeof ELEVATIONS)[number]> =>
  oneOf(description, ELEVATIONS);

/** Odds change nothing, so they may be asked of a shot or a charge that is not fully measured. */
export const wantsOdds = (input: object): boolean => 'odds' in input && input.odds === true;

export const unitOrNone = (table: EpicTable, typed: string): Detachment | undefined =>
  sameName(typed, 'none') ? undefined : findUnit(table, typed);

export const bodyName = (body: Body): string =>
  isFlyer(body) ? `${body.elevation === 'ground' ? 'landed' : body.elevation} ${body.kind}` : body.kind;

const BODIES = KINDS.flatMap((kind) =>
  ELEVATIONS.filter((elevation) => isFlyer({ kind }) || elevation === 'ground').map(
    (elevation): Body => ({ kind, elevation }),
  ),
);

/** Describes a unit that is not in a game, such as `low thruster`. */
export const bodyField = (description: string): Field<string> =>
  text(description, { suggestions: BODIES.map(bodyName) });

export const bodyNamed = (typed: string | undefined, option: string, unitOption: string): Body =>
  findBy(BODIES, needed(typed, option, unitOption), 'type of unit', bodyName);
