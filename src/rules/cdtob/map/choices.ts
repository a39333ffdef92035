import type { Choice, Input, Point, Question, Sequence } from '../../toolkit.ts';
import { capitalised, placesOf, plural, pointText, unitById } from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import type { CdtobKit, CdtobTable } from '../kit.ts';
import { PRIORITY_NAMES } from '../records/describe.ts';
import { isStriker, overTable, usualMission, whyCannotFly } from '../records/sorties.ts';
import { leadStands, standsInPlay } from '../records/stands.ts';
import { type Aircraft, FLAK_PRIORITIES, type Mission, opponentOf, sideRecord } from '../state.ts';
import { aircraftDue, hasMoved, movers } from './decisions.ts';
import { fieldOf, guideTo, squareOf } from './field.ts';
import type { Forecast } from './forecast.ts';
import { canAdvance, canHeadFor, firstStep, headingFor } from './marching.ts';
import { distinct, divertingPoints, sendingPoints, smokePoints } from './points.ts';
import { bestDiversions, bestPatrol, bestStations, bestStrikes } from './tactics.ts';

const MOST_OFFERED = 3;
const MOST_IN_A_MENU = 25;

const send = (label: string, { id }: Aircraft, at?: Point, more?: Input): Choice =>
  button(label, 'send', { aircraft: id, ...(at && { at: pointText(at) }), ...more }, { spot: at });
const instead = (label: string, aircraft: Aircraft, mission: Mission): Choice => ({
  ...send(label, aircraft, undefined, { mission }),
  givesUp: true,
});
const home = (aircraft: Aircraft): Choice => instead('Go home', aircraft, 'home');

function strikeLabel(verb: string, { targets, hits }: Forecast): string {
  const stands = new Set(targets).size;
  return `${verb} ${targets[0]?.company}: ${Math.round(hits * 100)}% to hit ${stands > 1 ? `any of ${stands}` : 'one stand'}`;
}

const missionOf = (aircraft: Aircraft): Mission => aircraft.sortie?.mission ?? usualMission(aircraft.profile);

function attackChoices(table: CdtobTable, aircraft: Aircraft): Choice[] {
  const missions = new Set<Mission>([missionOf(aircraft), 'strafe']);
  const strikes = [...missions]
    .filter((mission) => !whyCannotFly(table.view, aircraft, mission))
    .flatMap((mission) => bestStrikes(table, aircraft, mission).map((forecast) => ({ mission, forecast })))
    .sort((one, other) => other.forecast.worth - one.forecast.worth)
    .slice(0, MOST_OFFERED);
  const offers = strikes.map(({ mission, forecast }) =>
    mission === 'strafe'
      ? send(strikeLabel('Strafe', forecast), aircraft, forecast.at, { mission })
      : send(strikeLabel('Attack', forecast), aircraft, forecast.at),
  );
  return (strikes[0]?.forecast.worth ?? 0) > 0 ? [...offers, home(aircraft)] : [home(aircraft), ...offers];
}

/** Cover comes first when enemy attackers are about, then escort when enemy fighters are, then strafing. */
function fighterChoices(table: CdtobTable, fighter: Aircraft): Choice[] {
  const { seat } = fighter;
  const enemy = opponentOf(table.seats, seat);
  const aloft = overTable(table.view);
  const attackers = (side: string): boolean => aloft.some((other) => other.seat === side && isStriker(other));
  const opposed = aloft.some((other) => other.seat === enemy && other.profile.role === 'fighter');
  const cover = bestPatrol(table, seat, enemy);
  const escort = attackers(seat) ? bestPatrol(table, enemy, seat) : undefined;
  const strafe = whyCannotFly(table.view, fighter, 'strafe') ? undefined : bestStrikes(table, fighter, 'strafe')[0];
  const offers = [
    { offer: cover && send(`Patrol over ${cover.company}`, fighter, cover.at), merit: attackers(enemy) ? 4 : 1 },
    {
      offer: escort && send(`Cover our attack on ${escort.company}`, fighter, escort.at),
      merit: opposed ? 3 : 0,
    },
    {
      offer: strafe && instead('Strafe instead', fighter, 'strafe'),
      merit: strafe && strafe.worth > 0 && !opposed ? 2 : 0,
    },
    { offer: home(fighter), merit: 0 },
  ];
  return offers.sort((one, other) => other.merit - one.merit).flatMap(({ offer }) => offer ?? []);
}

function spotterChoices(table: CdtobTable, spotter: Aircraft): Choice[] {
  const offers = bestStations(table, spotter)
    .slice(0, MOST_OFFERED)
    .map(({ at, target, guns }) =>
      send(`Spot ${target.company}: ${guns > 0 ? `under ${plural(guns, 'gun')}` : 'no flak'}`, spotter, at, {
        target: target.id,
      }),
    );
  return [...offers, home(spotter)];
}

/** Offered with the alternative points, the last thing that a side is asked before its flak fires. */
function priorities({ view }: CdtobTable, seat: string): Choice[] {
  if (!standsInPlay(view).some((stand) => stand.seat === seat && stand.gun)) return [];
  return FLAK_PRIORITIES.filter((flak) => flak !== sideRecord(view, seat).priority).map((flak) =>
    button(capitalised(PRIORITY_NAMES[flak]), 'priority', { flak, seat }, { menu: 'Our guns fire first at…' }),
  );
}

function divertChoices(table: CdtobTable, aircraft: Aircraft): Choice[] {
  const primary = aircraft.sortie?.at;
  if (!primary) return [];
  const offers = bestDiversions(table, aircraft, missionOf(aircraft), primary).map(
    ({ at, barred, guns, targets: [target] }) => {
      const ground = barred ? 'Into our patrol' : guns.length > 0 ? 'Into our flak' : 'Onto empty ground';
      const label = `${target ? `Onto ${target.seat === aircraft.seat ? 'its own' : 'our'} ${target.company}` : ground} at ${squareOf(table, at)}`;
      return button(label, 'divert', { aircraft: aircraft.id, at: pointText(at), confirm: true }, { spot: at });
    },
  );
  return [
    ...distinct(offers),
    ...divertingPoints(table, aircraft, primary),
    ...priorities(table, opponentOf(table.seats, aircraft.seat)),
  ];
}

/** Smoke is laid before anything moves, so it is worth having only on stands that will stay. */
function smokeChoices(table: CdtobTable, { seat }: Question): Choice[] {
  const [aircraft] = aircraftDue(table, { kind: 'attack', seat });
  const strikes = aircraft
    ? bestStrikes(table, aircraft, missionOf(aircraft), (stand) => !headingFor(table, stand))
    : [];
  const requests = strikes
    .slice(0, MOST_OFFERED)
    .filter(({ at }) => !guideTo(table, seat, at))
    .map(({ at, targets }) => button(`Smoke on ${targets[0]?.company}`, 'mark', { at: pointText(at) }, { spot: at }));
  return [...distinct(requests), button('No smoke', 'pass', {}), ...smokePoints(table)];
}

function moveChoices(table: CdtobTable, { seat }: Question): Choice[] {
  const places = placesOf(fieldOf(table));
  const able = movers(table, seat);
  const leads = leadStands(able);
  const detours = leads.flatMap(({ company }) => {
    const members = able.filter((stand) => stand.company === company);
    return places
      .slice(0, Math.floor(MOST_IN_A_MENU / leads.length))
      .filter((place) => canHeadFor(table, members, place))
      .map((place) => ({
        ...button(`${company} to ${place.name}`, 'move', { unit: company, to: pointText(place) }),
        menu: 'Send one company somewhere…',
      }));
  });
  const steered = leads.slice(0, MOST_IN_A_MENU).flatMap(({ company }) => {
    const order = firstStep(
      table,
      able.filter((stand) => stand.company === company),
    );
    return order ? [button(company, 'move', { unit: company, ...order }, { menu: 'Steer one company…' })] : [];
  });
  return [
    ...(canAdvance(table, seat) ? [button('Advance', 'move', {})] : []),
    button(hasMoved(table.view, seat) ? 'Hold the rest' : 'Hold', 'pass', {}),
    button('Type a move…', 'move', {}, { form: ['unit', 'to'] }),
    ...steered,
    ...detours,
  ];
}

const aircraftIn = ({ view }: CdtobTable, { unit = '' }: Question): Aircraft => unitById(view, unit, 'aircraft');

const sending =
  (offers: (table: CdtobTable, aircraft: Aircraft) => Choice[]) =>
  (table: CdtobTable, question: Question): Choice[] => {
    const aircraft = aircraftIn(table, question);
    return [...distinct(offers(table, aircraft)), ...sendingPoints(table, aircraft, missionOf(aircraft))];
  };

export const mapAnswers: Sequence<CdtobKit>['decisions'] = {
  spot: sending(spotterChoices),
  smoke: smokeChoices,
  move: moveChoices,
  fighters: sending(fighterChoices),
  attack: sending(attackChoices),
  divert: (table, question) => divertChoices(table, aircraftIn(table, question)),
  fire: () => [
    button('Done', 'pass', {}),
    button('Enter a result…', 'result', {}, { form: ['stand', 'result', 'by'] }),
  ],
};
