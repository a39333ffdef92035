// The buttons for each question on the players' own table.
import { type Choice, does, type Question, unitById } from '../../toolkit.ts';
import { attackForm, barChoice, callFireChoice, diceField, smokeChoice } from '../actions/chain.ts';
import { button } from '../actions/inputs.ts';
import { strikeChoice } from '../actions/redirect.ts';
import type { CdtobTable } from '../kit.ts';
import { flyerOf, placeChoice, usualMission, whyCannotFly } from '../records/sorties.ts';
import { companiesToTest, enemyGuns, NOBODY } from '../records/stands.ts';
import { type Aircraft, opponentOf } from '../state.ts';
import { gunsOwed, interceptors, mayBeBarred, mustOverlap, onCall, toPlace, unpaired } from './waits.ts';

const MOST_OFFERED = 8;

const aircraftIn = ({ view }: CdtobTable, { unit = '' }: Question): Aircraft => unitById(view, unit, 'aircraft');
const pass = (label: string, { seat }: Question): Choice => button(label, 'pass', { seat });
const home = ({ id, name }: Aircraft): Choice =>
  button(`${does(name, 'goes', 'go')} home`, 'place', { aircraft: id, mission: 'home' });

const roll = (table: CdtobTable, name: 'arrivals' | 'initiative'): Choice[] => [
  button(`Roll ${name}`, name, {}),
  ...diceField(table).map((field) => button('Enter the dice…', name, {}, { form: [field] })),
];

const placing = (aircraft: readonly Aircraft[]): Choice[] =>
  aircraft.slice(0, MOST_OFFERED).map((each) => placeChoice(each));

const foesOf = ({ view, seats }: CdtobTable, { seat }: Aircraft): Aircraft[] =>
  unpaired(view, opponentOf(seats, seat)).slice(0, MOST_OFFERED);

function fighterChoices(table: CdtobTable, question: Question): Choice[] {
  const [fighter] = toPlace(table, { kind: 'fighters', seat: question.seat });
  if (!fighter) return [];
  const { id: aircraft, name } = fighter;
  const foes = foesOf(table, fighter);
  return [
    ...foes.map((foe) =>
      button(`${does(name, 'patrols')}, overlapping ${foe.name}`, 'place', { aircraft, foe: foe.id }),
    ),
    foes.length > 0
      ? button('Patrol with no overlap', 'place', { aircraft, clear: true })
      : button(does(name, 'patrols'), 'place', { aircraft }),
    ...(whyCannotFly(table.view, fighter, 'strafe')
      ? []
      : [button('Strafe', 'place', { aircraft, mission: 'strafe' })]),
    home(fighter),
  ];
}

function flakChoices(table: CdtobTable, question: Question): Choice[] {
  const target = aircraftIn(table, question);
  const { id: aircraft } = target;
  const ready = gunsOwed(table.view, target).slice(0, MOST_OFFERED);
  const guns = ready.map(({ name }) => `${name} at ?`).join('; ');
  const unsure = mayBeBarred(table, target);
  const flak = { aircraft, guns, ...(unsure && { patrolled: false }) };
  const form = ['guns' as const, ...(unsure ? (['patrolled'] as const) : []), ...diceField(table)];
  const none = !guns || unsure ? 'Nothing stops' : `No ${target.sortie?.shotAt ? 'other ' : ''}gun bears on`;
  return [
    ...(guns ? [button(`Flak at ${target.name}…`, 'flak', flak, { form })] : []),
    button(`${none} ${target.name}`, 'declare', { aircraft, fact: 'unopposed' }),
    ...(unsure ? [barChoice(target)] : []),
    ...interceptors(table, target)
      .slice(0, MOST_OFFERED)
      .map(({ id, name }) => button(`Send up ${name}`, 'declare', { aircraft: id, fact: 'arrived' })),
  ];
}

function redirectChoices(table: CdtobTable, question: Question): Choice[] {
  const aircraft = aircraftIn(table, question);
  const mayStrafe =
    aircraft.profile.role === 'anti-armour' &&
    !aircraft.sortie?.mission &&
    !whyCannotFly(table.view, aircraft, 'strafe');
  return [
    strikeChoice(table, aircraft),
    ...(mayStrafe
      ? [button(does(aircraft.name, 'strafes'), 'place', { aircraft: aircraft.id, mission: 'strafe' })]
      : []),
    home(aircraft),
  ];
}

function strikeChoices(table: CdtobTable, question: Question): Choice[] {
  const aircraft = aircraftIn(table, question);
  const untracked = enemyGuns(table.view, aircraft.seat).length === 0 && !aircraft.sortie?.shotAt;
  return [
    attackForm(table, flyerOf(aircraft, aircraft.sortie?.mission ?? usualMission(aircraft.profile))),
    button(`Nothing near ${aircraft.name}`, 'attack', { aircraft: aircraft.id, targets: 0, near: NOBODY }),
    ...(untracked
      ? [button('Untracked flak…', 'flak', { aircraft: aircraft.id }, { form: ['guns', ...diceField(table)] })]
      : []),
  ];
}

function fightChoices(table: CdtobTable, question: Question): Choice[] {
  const fighter = aircraftIn(table, question);
  return [
    ...foesOf(table, fighter).map(({ id, name }) =>
      button(`Fight ${name}`, 'fighters', { fighter: fighter.id, enemy: id }),
    ),
    ...(mustOverlap(table, fighter) ? [] : [button('No overlap', 'declare', { aircraft: fighter.id, fact: 'clear' })]),
  ];
}

function fireChoices(table: CdtobTable, { seat }: Question): Choice[] {
  const tests = companiesToTest(table.view).filter((stand) => stand.seat === seat);
  return [
    button(`${seat} is done`, 'pass', { seat }),
    button('Enter a result…', 'result', {}, { form: ['stand', 'result', 'by'] }),
    ...tests.slice(0, MOST_OFFERED).map(({ id, company }) => button(`Morale: ${company}`, 'morale', { company: id })),
  ];
}

export const ownAnswers: Record<string, (table: CdtobTable, question: Question) => Choice[]> = {
  arrivals: (table) => roll(table, 'arrivals'),
  initiative: (table) => roll(table, 'initiative'),
  spot: (table, question) => [
    ...placing(toPlace(table, { kind: 'spot', seat: question.seat })),
    pass('No spotter', question),
  ],
  'call-fire': (table, question) => [callFireChoice(question.unit, diceField(table)), pass('No call', question)],
  smoke: (table, question) => [smokeChoice(table, { seat: question.seat }), pass('No smoke', question)],
  fighters: fighterChoices,
  attack: (table, question) => [
    ...placing(onCall(table, { kind: 'attack', seat: question.seat })),
    pass('No more aircraft', question),
  ],
  redirect: redirectChoices,
  flak: flakChoices,
  strike: strikeChoices,
  fight: fightChoices,
  fire: fireChoices,
};
