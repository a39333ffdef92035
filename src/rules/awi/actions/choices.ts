// The buttons of the players' own table.
import { type Choice, doneButton, inMenu, type SeatId, unitsOfKind } from '../../toolkit.ts';
import type { AwiTable } from '../kit.ts';
import { chargeCost, leftAfter, whyNot } from '../records/deeds.ts';
import { unansweredCharges } from '../records/pending.ts';
import { forcesOf, leaderOf, rollChoice, stillToRoll, troopsAgainst, troopsOf, unrolled } from '../records/troops.ts';
import type { Command, Deed, Troops } from '../state.ts';
import { brigadesOf } from './activate-all.ts';
import { button } from './inputs.ts';

const rollOf = (piece: Troops | Command): Choice =>
  piece.kind === 'unit' ? rollChoice(piece) : button(`Roll for ${piece.name}`, piece.system, { unit: piece.id });

function rollChoices({ view }: AwiTable, seat: SeatId): Choice[] {
  const left = unrolled(view, seat);
  const [first] = left;
  if (!first || left.length === 1) return left.map(rollOf);
  const all = button(`Roll for all ${left.length} of ${seat}`, 'activate-all', { seat });
  const brigades = brigadesOf(view, seat).filter((name) =>
    stillToRoll(view, { seat }).some((unit) => unit.brigade === name),
  );
  const rolled = troopsOf(view, seat).filter(({ activated }) => activated);
  // A brigade that has begun is finished before another.
  const brigade = brigades.find((name) => rolled.some((unit) => unit.brigade === name));
  const next = (brigade && stillToRoll(view, { seat, brigade })[0]) || first;
  const some = [
    ...brigades.map((name) => button(`All of ${name}`, 'activate-all', { seat, brigade: name })),
    ...left.filter((piece) => piece !== next).map((piece) => ({ ...rollOf(piece), label: piece.name })),
  ];
  const begun = left.length < forcesOf(view, seat).length;
  return [...(begun ? [rollOf(next), all] : [all, rollOf(next)]), ...inMenu('Roll for…', some)];
}

function leaderChoices({ view }: AwiTable, seat: SeatId): Choice[] {
  const unled = stillToRoll(view, { seat }).filter((unit) => !leaderOf(view, unit));
  const rides = unitsOfKind(view, 'leader')
    .filter((leader) => leader.seat === seat && !leader.used)
    .flatMap(({ id, name }) =>
      unled.map((unit) => button(`${name} joins ${unit.name}`, 'attach', { leader: id, unit: unit.id })),
    );
  return inMenu('Move a leader first…', rides);
}

function chargeLabel(unit: Troops): string {
  const spare = leftAfter(unit, 'charge');
  return `Charge${chargeCost(unit.quality) > 1 ? ' (2 actions)' : ''}${spare && `, giving up ${spare}`}…`;
}

/** One unit's deeds are buttons. With several, a form or a menu says whose they are. */
function spendingChoices(table: AwiTable, seat: SeatId): Choice[] {
  const { view, options } = table;
  const units = troopsOf(view, seat).filter(({ allowance, volleys }) => allowance || volleys > 0);
  const several = units.length > 1;
  const able = (deed: Deed): Troops[] => units.filter((unit) => !whyNot(unit, deed));
  const plain = (action: Deed, label: string): Choice[] =>
    able(action).map(({ id, name, rallied, allowance }) => {
      const again = action === 'rally' && rallied && allowance?.enemyClose === undefined;
      const text = again ? `Rally again, with no enemy within ${options.close}″` : label;
      const input = { unit: id, action, ...(again && { 'enemy-close': false }) };
      return button(several ? `${name}: ${text}` : text, 'spend', input);
    });
  const [moves, recoveries] = [plain('move', 'Move'), [...plain('rally', 'Rally'), ...plain('reform', 'Reform')]];

  const whose = several ? (['unit'] as const) : [];
  const hasEnemy = troopsAgainst(table, seat).length > 0;
  const firer = units.find((unit) => unit.volleys > 0 || !whyNot(unit, 'shoot'));
  const [charger] = able('charge');
  const attacks: Choice[] = [];
  if (firer && hasEnemy) {
    const form = [...whose, 'target', 'range', 'cover'] as const;
    attacks.push(button('Shoot…', 'shoot', { unit: firer.id, cover: false }, { form }));
  }
  if (charger && hasEnemy) {
    const [label, form] = [several ? 'Charge…' : chargeLabel(charger), [...whose, 'target', 'flank'] as const];
    attacks.push(button(label, 'spend', { unit: charger.id, action: 'charge' }, { form }));
  }
  return several
    ? [...attacks, ...inMenu('Rally or reform…', recoveries), ...inMenu('Count a move…', moves)]
    : [...moves, ...attacks, ...recoveries];
}

export function goChoices(table: AwiTable, seat: SeatId): Choice[] {
  if (forcesOf(table.view, seat).length === 0)
    return [button('Add units…', 'add', { seat }, { form: ['name', 'quality', 'arm', 'brigade'] })];
  const [rolls, spending] = [rollChoices(table, seat), spendingChoices(table, seat)];
  if (rolls.length === 0) return [doneButton(`End ${seat}’s turn`, seat), ...spending];
  // There is room for four menus, and the next roll would cost these units their actions.
  return [...spending, ...rolls, ...(spending.some(({ menu }) => menu) ? [] : leaderChoices(table, seat))];
}

export function retirementChoices({ options }: AwiTable, { id, mayHold }: Troops): Choice[] {
  const stands = button(`No enemy within ${options.close}″`, 'retired', { unit: id, outcome: 'no-enemy-close' });
  return [
    button('It fell back', 'retired', { unit: id, outcome: 'fell-back' }),
    ...(mayHold ? [stands] : []),
    button('No room to retire', 'retired', { unit: id, outcome: 'blocked' }),
    button('Through friends…', 'retired', { unit: id, outcome: 'through-friends' }, { form: ['through'] }),
    button('It left the table', 'retired', { unit: id, outcome: 'off-table' }, { style: 'danger' }),
  ];
}

export function volleyChoices({ view }: AwiTable, { id }: Troops): Choice[] {
  const charger = unansweredCharges(view).find(({ contact }) => contact?.target === id);
  const volley = { unit: id, target: charger?.id, defensive: true };
  return [
    button('Fire at the charge', 'shoot', { ...volley, cover: false }),
    button('Fire: it is in cover', 'shoot', { ...volley, cover: true }),
    button('Hold fire', 'hold-fire', { unit: id }),
  ];
}

export function chargeTargets(table: AwiTable, { id, seat }: Troops): Choice[] {
  const enemies = troopsAgainst(table, seat);
  const on = (flank: boolean): Choice[] =>
    enemies.map((enemy) => button(enemy.name, 'spend', { unit: id, action: 'charge', target: enemy.id, flank }));
  return [
    button('Settled by other rules', 'no-melee', { unit: id }),
    ...inMenu('House melee, on the front of…', on(false)),
    ...inMenu('House melee, on the flank of…', on(true)),
  ];
}
