import { does, findUnit, refuse, type SeatId, sameName, slash, unitsOfKind } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import type { Blow } from '../resolvers/attack.ts';
import { USUAL_MORALE } from '../resolvers/morale.ts';
import type { Mark, Stand, State } from '../state.ts';

type StandFacts = Pick<Stand, 'id' | 'name' | 'seat'> & Partial<Stand>;

export function newStand(facts: StandFacts): Stand {
  const type = facts.type ?? (facts.armour === undefined ? 'personnel' : 'afv');
  return {
    kind: 'stand',
    id: facts.id,
    name: facts.name,
    seat: facts.seat,
    type,
    quality: facts.quality ?? 'regular',
    cover: facts.cover ?? 'open',
    ground: facts.ground ?? 'open',
    armour: facts.armour ?? 0,
    weight: facts.weight ?? 0,
    company: facts.company ?? facts.name,
    morale: facts.morale ?? USUAL_MORALE,
    gun: facts.gun ?? null,
    controller: facts.controller ?? false,
    fate: 'in play',
    marks: [],
    pinnedUntil: 0,
  };
}

export const standsInPlay = (state: State): Stand[] =>
  unitsOfKind(state, 'stand').filter(({ fate }) => fate === 'in play');

export const has = (stand: Stand, what: Mark): boolean => stand.marks.includes(what);

export function mark(stand: Stand, what: Mark, on = true): void {
  stand.marks = [...stand.marks.filter((other) => other !== what), ...(on ? [what] : [])];
}

export const enemyGuns = (state: State, seat: SeatId): Stand[] =>
  standsInPlay(state).filter((stand) => stand.gun && stand.seat !== seat);

export const hasController = (state: State, seat: SeatId): boolean =>
  standsInPlay(state).some((stand) => stand.controller && stand.seat === seat);

export const hasShot = (gun: Stand): boolean => !has(gun, 'fired') && !has(gun, 'moving');

/** Refuses a claim that it has movement orders, if it cannot have. */
export function refuseIfHeld(stand: Stand, turn: number): void {
  if (has(stand, 'fired'))
    refuse(`${does(stand.name, 'has', 'have')} fired at aircraft this turn, so it had no movement orders.`);
  if (stand.pinnedUntil >= turn)
    refuse(`${does(stand.name, 'is', 'are')} pinned until turn ${stand.pinnedUntil} ends.`);
}

export const inSameCompany = (one: Stand, other: Stand): boolean =>
  one.seat === other.seat && one.company === other.company;

/** The stands of its company that are still in play. */
export const companyOf = (state: State, stand: Stand): Stand[] =>
  standsInPlay(state).filter((other) => inSameCompany(stand, other));

/** One stand from each company among these. */
export const leadStands = <Of extends Stand>(stands: readonly Of[]): Of[] =>
  stands.filter((stand, index) => stands.findIndex((other) => inSameCompany(stand, other)) === index);

export const companiesToTest = (state: State): Stand[] =>
  leadStands(standsInPlay(state).filter((stand) => has(stand, 'must-test') && !has(stand, 'tested')));

export function markCompany(state: State, stand: Stand, what: Mark): void {
  for (const member of companyOf(state, stand)) mark(member, what);
}

/** A loss or a retreat makes the company test morale: our house rule. */
export function suffer(state: State, stand: Stand, blow: Blow): void {
  if (blow === 'eliminated') stand.fate = 'eliminated';
  else if (blow === 'forced back') mark(stand, 'forced-back');
  else return;
  markCompany(state, stand, 'must-test');
}

export function standInPlay(table: CdtobTable, typed: string): Stand {
  const stand = findUnit(table, typed, 'stand');
  if (stand.fate === 'in play') return stand;
  return refuse(
    `${does(stand.name, 'is', 'are')} out of the game (${stand.fate}). If that is wrong, correct its fate with ${slash('/umpire set')}.`,
  );
}

/** A stand, or all of a company. Where both sides have a company of that name, `whose` is meant. */
export function standsNamed(table: CdtobTable, typed: string, whose = table.viewer.seats[0]): Stand[] {
  const stands = standsInPlay(table.view);
  const stand = stands.find(({ name }) => sameName(name, typed));
  if (stand) return [stand];
  const company = stands.filter((each) => sameName(each.company, typed));
  const lead = company.find(({ seat }) => seat === whose) ?? company[0];
  return lead ? companyOf(table.view, lead) : [standInPlay(table, typed)];
}

export const NOBODY = 'none';

/** Names with commas or semicolons between them, in order and without repeats. */
export function standsListed(table: CdtobTable, typed: string, whose?: SeatId): Stand[] {
  const whole = companyNames(table).some((name) => sameName(name, typed));
  if (!whole && sameName(typed, NOBODY)) return [];
  const names = whole ? [typed] : typed.split(typed.includes(';') ? ';' : ',').map((name) => name.trim());
  return [...new Set(names.filter(Boolean).flatMap((name) => standsNamed(table, name, whose)))];
}

export function companyNames(table: CdtobTable | undefined, seats?: readonly SeatId[]): string[] {
  const stands = table ? standsInPlay(table.view).filter(({ seat }) => !seats?.length || seats.includes(seat)) : [];
  return [...new Set([...stands.map(({ company }) => company), ...stands.map(({ name }) => name)])];
}

/** Autocomplete for a list: what is typed so far, with each name that could come next. */
export function continuations(typed: string | undefined, names: readonly string[]): string[] {
  const done = /^.*[,;]/s.exec(typed ?? '')?.[0];
  return done ? names.map((name) => `${done} ${name}`) : [...names];
}
