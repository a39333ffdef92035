import type { InputOf, Report } from '../../toolkit.ts';
import {
  capitalised,
  code,
  does,
  listed,
  matching,
  optionName,
  plural,
  quoted,
  refuse,
  refuseUnused,
  sameName,
  speaksFor,
  unitById,
  unitsOfKind,
  untrackedFireRule,
  wantActor,
} from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { isDueFor, isOpposed, requireMoment } from '../own-table/timing.ts';
import { awaitsDefender, gunsOwed, mayBeBarred } from '../own-table/waits.ts';
import { namesOf } from '../records/describe.ts';
import {
  describeGun,
  findGun,
  gunListText,
  kindOfGun,
  readGunList,
  type TypedGun,
  USUAL_GUNS,
} from '../records/guns.ts';
import { aircraftNames, attacksGround, findFlyer, knownToGame, overTable, sortieOf } from '../records/sorties.ts';
import {
  continuations,
  enemyGuns,
  has,
  hasShot,
  mark,
  refuseIfHeld,
  standInPlay,
  standsInPlay,
} from '../records/stands.ts';
import { allowsSave, type FlakOutcome, type FlakShot, flak, type Gun, whyGunIsSilent } from '../resolvers/flak.ts';
import { type Aircraft, opponentOf, type Stand } from '../state.ts';
import { asksOdds, attackChoices, barChoice, callFireChoice, type Link, linkFor } from './chain.ts';
import type { FLAK_FIELDS } from './inputs.ts';
import { button, resolver } from './inputs.ts';

type Shot = FlakShot & { id?: string };

interface Barrage extends Link {
  shots: Shot[];
  /** Why each of the other guns has no shot. */
  silent: string[];
  /** From guns that have fired already. */
  penalty: number;
  rules: Options;
  /** On the bot's table, where nobody gave the order. */
  automatic?: boolean;
  /** The aircraft's own seat is rolling for guns that are not tracked, so the defender has still to answer. */
  byTarget?: boolean;
  /** On the players' own table: the ids of the guns that were left out, and of those that were said to be moving. */
  unmeasured?: string[];
  moving?: string[];
}

const isOfKind = ({ gun }: Stand, kind: Gun | undefined): boolean =>
  gun !== null && kind !== undefined && describeGun(gun) === describeGun(kind);

/** The stands that are meant, by a whole name, part of one or their kind of gun. With none, the guns are not tracked. */
function standsMeant(
  table: CdtobTable,
  typed: TypedGun,
  list: readonly TypedGun[],
  target: Aircraft,
  before: ReadonlySet<string | undefined>,
): Stand[] {
  const { words, count } = typed;
  const named = unitsOfKind(table.view, 'stand').find(({ name }) => sameName(name, words));
  if (named && count > 1) refuse(`${named.name} is one gun, with one shot.`);
  if (named) return [standInPlay(table, named.id)];
  const enemy = enemyGuns(table.view, target.seat);
  const byName = matching(enemy, words, ({ name }) => name);
  const kind = kindOfGun(table.view, words);
  const fitting = byName.length > 0 ? byName : enemy.filter((stand) => isOfKind(stand, kind));
  const ready = fitting.filter((stand) => hasShot(stand) && !before.has(stand.id));
  if (ready.length === count) return ready;
  if (ready.length === 0) return fitting.slice(0, 1);
  const unclear = `${quoted(words)} fits ${namesOf(ready)}. Name each gun that fires, with its range.`;
  if (count > 1) refuse(unclear);
  const naming = (name: string): string =>
    gunListText(list.map((each) => (each === typed ? { ...each, words: name } : each)));
  return wantActor(
    'guns',
    ready.map(({ name }) => ({ id: naming(name), name })),
    unclear,
  );
}

const shotOfKind = (gun: Gun): FlakShot => ({ name: capitalised(describeGun(gun)), gun });

function shotOfStand(table: CdtobTable, stand: Stand, target: Aircraft): Shot {
  const { id, name, gun, seat } = stand;
  if (!gun) refuse(`${name} has no anti-aircraft gun.`);
  if (seat === target.seat) refuse(`${name} is on ${target.name}’s side, and guns never fire at their own aircraft.`);
  if (!speaksFor(table.viewer, seat))
    refuse(`${name} belongs to ${seat}. Only that seat or the umpire can fire it, so leave the flak to them.`);
  if (has(stand, 'fired')) refuse(`${name} has had its one shot this turn. Leave it out.`);
  if (has(stand, 'moving'))
    refuse(`${name} has movement orders this turn, so it cannot fire at aircraft. Leave it out.`);
  return { id, name, gun };
}

/** An aircraft that has strayed under an unanswered patrol makes no attack, and so draws no flak. */
function requireUnbarred(table: CdtobTable, target: Aircraft, input: InputOf<typeof FLAK_FIELDS>): void {
  const { name, seat } = target;
  if (!mayBeBarred(table, target) || !speaksFor(table.viewer, opponentOf(table.seats, seat))) {
    if (input.patrolled) refuse(`No patrol of yours can bar ${name}’s point.`);
  } else if (input.patrolled) refuse(`Then ${name} makes no attack, and draws no flak.`, [barChoice(target)]);
  else if (input.patrolled === undefined)
    refuse(`${name} has strayed. Say with ${optionName('patrolled')} whether your patrols bar that point.`, [
      button('They do not: fire', 'flak', { ...input, patrolled: false }),
      barChoice(target),
    ]);
}

/** A defender that has answered cannot keep a gun back until it has seen how an attack goes. */
function refuseIfAttacksBegun(table: CdtobTable, target: Aircraft): void {
  const begun = overTable(table.view).some(({ sortie }) => attacksGround(sortie?.mission) && sortie?.end === 'acted');
  if (begun && target.sortie?.shotAt && !awaitsDefender(table, target) && isOpposed(table, target.seat))
    refuse(`It is too late to fire at ${target.name}: all flak comes before the first attack.`);
}

function gather(input: InputOf<typeof FLAK_FIELDS>, rules: Options, table?: CdtobTable): Barrage {
  const { flyer, unit } = findFlyer(table, input, 'shot at');
  if (flyer.mission === 'patrol') {
    refuse(
      `Flak has no effect on a fighter unless it strafes.${unit?.sortie?.mission ? '' : ` If it does, add ${code('strafing:true')}.`}`,
    );
  }
  if (!unit) refuseUnused(input, ['patrolled'], 'is about an aircraft of a game that has strayed');
  if (table && unit && !asksOdds(input)) {
    requireMoment(table, unit, 'flak');
    refuseIfAttacksBegun(table, unit);
    requireUnbarred(table, unit, input);
  }
  const moving: string[] = [];
  const shots: Shot[] = [];
  const named = new Set<string | undefined>();
  const silent: string[] = [];
  const list = readGunList(input.guns);
  for (const typed of list) {
    const tracked =
      table && unit ? standsMeant(table, typed, list, unit, named).map((stand) => shotOfStand(table, stand, unit)) : [];
    if (table && unit && tracked.length === 0 && !speaksFor(table.viewer, unit.seat))
      refuse(`You have no gun that fits ${quoted(typed.words)}. ${untrackedFireRule(unit)}`);
    const twice = tracked.find(({ id }) => named.has(id));
    if (twice) refuse(`${twice.name} is listed twice, and has one shot.`);
    const firing =
      tracked.length > 0 ? tracked : Array<Shot>(typed.count).fill(shotOfKind(findGun(table?.view, typed.words)));
    for (const shot of firing) {
      named.add(shot.id);
      if (table && shot.id && typed.moving) {
        refuseIfHeld(standInPlay(table, shot.id), table.turn);
        moving.push(shot.id);
      }
      const why = whyGunIsSilent(shot.gun, typed);
      if (why) silent.push(`${shot.name} at ${typed.range}″ has no shot: ${why}`);
      else shots.push(shot);
    }
  }
  const penalty = unit?.sortie?.penalty ?? 0;
  const byTarget = table && unit && !speaksFor(table.viewer, opponentOf(table.seats, unit.seat));
  const unmeasured = table && unit && gunsOwed(table.view, unit).flatMap(({ id }) => (named.has(id) ? [] : id));
  return {
    ...linkFor(flyer, input),
    shots,
    silent: [...new Set(silent)],
    rules,
    penalty,
    byTarget,
    unmeasured,
    moving,
  };
}

function explain({ flyer, shots, silent, rules }: Barrage): string[] {
  const saves = new Set(shots.filter(({ gun }) => allowsSave(gun, flyer.profile, rules)).map(({ name }) => name));
  const chart =
    flyer.mission === 'spot' ? 'Only a 9 or 10 harms a spotter' : '1–3 comes off the hit number; 9 or 10 aborts';
  return [
    ...(shots.length > 0 ? [chart] : []),
    ...(saves.size > 0 ? [`It saves on 7+ against ${listed([...saves])}`] : []),
    ...silent,
  ];
}

function report({ fate, penalty, fired }: FlakOutcome, given: Barrage): Report {
  const { flyer, shots, automatic } = given;
  const reasons = automatic && fate === 'attacks' && penalty === 0 ? [] : explain(given);
  if (fired < shots.length) reasons.push(`${plural(shots.length - fired, 'gun')} did not need to fire`);
  if (fate === 'shot down')
    return { headline: `${does(flyer.name, 'is', 'are')} shot down by flak`, reasons, tone: 'bad' };
  if (fate === 'aborted') return { headline: `${does(flyer.name, 'aborts')} under flak`, reasons, tone: 'bad' };
  if (flyer.mission === 'spot') {
    return {
      headline: `${does(flyer.name, 'stays')} over the table`,
      reasons,
      choices: flyer.id ? undefined : [callFireChoice(undefined)],
    };
  }
  const total = given.penalty + penalty;
  const headline =
    total > 0
      ? `${does(flyer.name, 'presses', 'press')} on at −${total} to hit`
      : `${does(flyer.name, 'presses', 'press')} on with no penalty`;
  if (flyer.id) return { headline, reasons };
  const choices = attackChoices(given, total > 0 ? `Attack at −${total}` : 'Attack', total);
  return { headline, reasons, next: 'Next: the attack', choices };
}

export const flakAction = resolver('flak', {
  description: 'Anti-aircraft fire',
  only: 'own',
  suggest: {
    aircraft: aircraftNames,
    guns(table, { guns }) {
      const ready = table ? standsInPlay(table.view).filter((stand) => stand.gun && hasShot(stand)) : [];
      const names = [...ready, ...(table?.view.gunProfiles ?? [])].map(({ name }) => name);
      const kinds = [...names, ...USUAL_GUNS];
      return [...(guns ? [guns] : []), ...continuations(guns, kinds).map((gun) => `${gun} at 10`)];
    },
  },
  namesUnit: (input, table) =>
    knownToGame(input, table) ||
    readGunList(input.guns).some(({ words }) => matching(table.view.gunProfiles, words, ({ name }) => name).length > 0),
  due: ({ aircraft }, table) => isDueFor(table, aircraft, 'flak'),
  quick: (input, rules) => gather(input, rules),
  gather: (input, table) => gather(input, table.options, table),
  resolve: ({ shots, flyer, rules }, dice) => flak(shots, flyer, rules, dice),
  explain,
  report,
  label({ fate, penalty }, { flyer, penalty: before }) {
    if (fate !== 'attacks') return [fate === 'aborted' ? 'Aborts and gets home' : 'Shot down', 'Aborted, or shot down'];
    if (flyer.mission === 'spot') return 'Stays';
    return before + penalty > 0
      ? [`Attacks at −${before + penalty}`, 'Attacks with a penalty']
      : 'Attacks with no penalty';
  },
  apply({ fate, penalty, fired }, { flyer, shots, rules, byTarget, unmeasured, moving = [] }, play) {
    const { state } = play;
    if (!flyer.id) return undefined;
    const guns = shots.slice(0, fired).flatMap(({ id }) => (id ? [unitById(state, id, 'stand')] : []));
    for (const gun of guns) mark(gun, 'fired');
    for (const id of moving) mark(unitById(state, id, 'stand'), 'moving');
    const sortie = sortieOf(state, flyer.id, flyer.mission);
    if (!byTarget) Object.assign(sortie, { shotAt: true }, unmeasured && { unmeasured });
    sortie.penalty += penalty;
    if (fate !== 'attacks') sortie.end = 'aborted';
    if (fate === 'shot down') unitById(state, flyer.id, 'aircraft').lost = true;
    const spent = rules['flak-spends-fire'] && guns.length > 0;
    return spent ? { reasons: [`No ground fire this turn for ${namesOf(guns)}`] } : undefined;
  },
});
