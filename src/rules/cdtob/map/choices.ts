import type { Question, Sequence } from '../../../engine/contract/sequence.ts';
import { unitById } from '../../../engine/units.ts';
import type { Point } from '../../../geometry/points.ts';
import type { Choice, Input } from '../../../report/report.ts';
import { plural } from '../../../report/text.ts';
import { pointText } from '../../../tabletop/grid.ts';
import { placesOf } from '../../../tabletop/terrain.ts';
import { overTable, usualMission, whyCannotFly } from '../sorties.ts';
import { has, leadStands, standsInPlay } from '../stands.ts';
import type { Cdtob } from '../state.ts';
import { type Aircraft, type Mission, opponentOf, type Seen } from '../state.ts';
import { aircraftDue, isStriker, movers } from './decisions.ts';
import { fieldOf, guideTo, squareOf } from './field.ts';
import type { Forecast } from './forecast.ts';
import { canHeadFor, headingFor, plannedAdvance } from './marching.ts';
import { bestDiversions, bestPatrol, bestStations, bestStrikes } from './tactics.ts';

const MOST_OFFERED = 3;
const MOST_IN_A_MENU = 25;

const choice = (label: string, name: string, input: Input = {}): Choice => ({ label, command: `cdtob ${name}`, input });
const typedChoice = (label: string, name: string, input: Input, ...form: string[]): Choice => ({
  ...choice(label, name, input),
  form,
});

const send = (label: string, { id }: Aircraft, at?: Point, more?: Input): Choice =>
  choice(label, 'send', { aircraft: id, ...(at && { at: pointText(at) }), ...more });
const home = (aircraft: Aircraft): Choice => send('Go home', aircraft, undefined, { mission: 'home', confirm: true });

const strikeLabel = (verb: string, { targets, hits }: Forecast): string =>
  `${verb} ${targets[0]?.company}: ${Math.round(hits * 100)}% to hit`;

const missionOf = (aircraft: Aircraft): Mission => aircraft.sortie?.mission ?? usualMission(aircraft.profile);

function attackChoices(table: Seen, aircraft: Aircraft): Choice[] {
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
function fighterChoices(table: Seen, fighter: Aircraft): Choice[] {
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
      offer: strafe && send('Strafe instead', fighter, undefined, { mission: 'strafe', confirm: true }),
      merit: strafe && strafe.worth > 0 && !opposed ? 2 : 0,
    },
    { offer: home(fighter), merit: 0 },
  ];
  return offers.sort((one, other) => other.merit - one.merit).flatMap(({ offer }) => offer ?? []);
}

function spotterChoices(table: Seen, spotter: Aircraft): Choice[] {
  const offers = bestStations(table, spotter)
    .slice(0, MOST_OFFERED)
    .map(({ at, target, guns }) =>
      send(`Spot ${target.company}: ${guns > 0 ? `under ${plural(guns, 'gun')}` : 'no flak'}`, spotter, at, {
        target: target.id,
      }),
    );
  return [...offers, home(spotter)];
}

function divertChoices(table: Seen, aircraft: Aircraft): Choice[] {
  const primary = aircraft.sortie?.at;
  if (!primary) return [];
  const offers = bestDiversions(table, aircraft, missionOf(aircraft), primary).map(
    ({ at, barred, guns, targets: [target] }) => {
      const ground = barred ? 'Into our patrol' : guns.length > 0 ? 'Into our flak' : 'Onto empty ground';
      const label = `${target ? `Onto ${target.seat === aircraft.seat ? 'its own' : 'our'} ${target.company}` : ground} at ${squareOf(table, at)}`;
      return choice(label, 'divert', { aircraft: aircraft.id, at: pointText(at), confirm: true });
    },
  );
  return [...offers, typedChoice('Another point…', 'divert', { aircraft: aircraft.id }, 'at')];
}

/** Smoke is laid before anything moves, so it is worth having only on stands that will stay. */
function smokeChoices(table: Seen, { seat }: Question): Choice[] {
  const [aircraft] = aircraftDue(table, { kind: 'attack', seat });
  const strikes = aircraft
    ? bestStrikes(table, aircraft, missionOf(aircraft), (stand) => !headingFor(table, stand))
    : [];
  const requests = strikes
    .slice(0, MOST_OFFERED)
    .filter(({ at }) => !guideTo(table, seat, at))
    .map(({ at, targets }) => choice(`Smoke on ${targets[0]?.company}`, 'mark', { at: pointText(at) }));
  return [...requests, choice('No smoke', 'pass'), typedChoice('Another point…', 'mark', {}, 'at')];
}

function moveChoices(table: Seen, { seat }: Question): Choice[] {
  const places = placesOf(fieldOf(table));
  const able = movers(table, seat);
  const leads = leadStands(able);
  const begun = standsInPlay(table.view).some((stand) => stand.seat === seat && has(stand, 'moving'));
  const detours = leads.flatMap(({ company }) => {
    const members = able.filter((stand) => stand.company === company);
    return places
      .slice(0, Math.floor(MOST_IN_A_MENU / leads.length))
      .filter((place) => canHeadFor(table, members, place))
      .map((place) => ({
        ...choice(`${company} to ${place.name}`, 'move', { unit: company, to: pointText(place) }),
        menu: 'Send one company somewhere…',
      }));
  });
  return [
    ...(plannedAdvance(table, seat).length > 0 ? [choice('Advance', 'move')] : []),
    choice(begun ? 'Hold the rest' : 'Hold', 'pass'),
    typedChoice('Move a company…', 'move', {}, 'unit', 'to'),
    ...detours,
  ];
}

const aircraftIn = ({ view }: Seen, { unit = '' }: Question): Aircraft => unitById(view, unit, 'aircraft');

const sending =
  (offers: (table: Seen, aircraft: Aircraft) => Choice[]) =>
  (table: Seen, question: Question): Choice[] => {
    const aircraft = aircraftIn(table, question);
    return [...offers(table, aircraft), typedChoice('Another point…', 'send', { aircraft: aircraft.id }, 'at')];
  };

export const decisions: Sequence<Cdtob>['decisions'] = {
  spot: sending(spotterChoices),
  smoke: smokeChoices,
  move: moveChoices,
  fighters: sending(fighterChoices),
  attack: sending(attackChoices),
  divert: (table, question) => divertChoices(table, aircraftIn(table, question)),
  fire: () => [choice('Done', 'pass'), typedChoice('Enter a result…', 'result', {}, 'stand', 'result', 'by')],
};
