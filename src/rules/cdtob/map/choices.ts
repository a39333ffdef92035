import { flag, oneOf, seatName } from '../../../engine/inputs.ts';
import type { Prompt } from '../../../engine/rule-set.ts';
import { actingSeat } from '../../../engine/units.ts';
import type { Point } from '../../../geometry/points.ts';
import type { Choice, Input, Order } from '../../../report/report.ts';
import { plural } from '../../../report/text.ts';
import { pointText } from '../../../tabletop/grid.ts';
import { placesOf } from '../../../tabletop/terrain.ts';
import { overTable, usualMission, whyCannotFly } from '../sorties.ts';
import { leadStands } from '../stands.ts';
import {
  type Aircraft,
  changeSide,
  type Decision,
  FLAK_PRIORITIES,
  type Mission,
  move,
  opponentOf,
  type Seen,
  type Standing,
  sideOf,
} from '../state.ts';
import { aircraftDue, isDecision, isStriker, movers } from './decisions.ts';
import { fieldOf, guideTo, squareOf } from './field.ts';
import type { Forecast } from './forecast.ts';
import { plannedAdvance } from './ground-orders.ts';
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
  const escort = bestPatrol(table, enemy, seat);
  const strafe = whyCannotFly(table.view, fighter, 'strafe') ? undefined : bestStrikes(table, fighter, 'strafe')[0];
  const offers = [
    { offer: cover && send(`Patrol over ${cover.company}`, fighter, cover.at), merit: attackers(enemy) ? 4 : 1 },
    {
      offer: escort && send(`Escort over ${escort.company}`, fighter, escort.at),
      merit: opposed && attackers(seat) ? 3 : 0,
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

function divertChoices(table: Seen, aircraft: Aircraft, primary: Point): Choice[] {
  const offers = bestDiversions(table, aircraft, missionOf(aircraft), primary).map(
    ({ at, barred, guns, targets: [target] }) => {
      const ground = barred
        ? 'Under your patrol'
        : guns.length > 0
          ? `Under ${plural(guns.length, 'gun')}`
          : 'Empty ground';
      const label = `${target ? `Onto ${target.company}` : ground} at ${squareOf(table, at)}`;
      return choice(label, 'divert', { aircraft: aircraft.id, at: pointText(at), confirm: true });
    },
  );
  return [...offers, typedChoice('Elsewhere…', 'divert', { aircraft: aircraft.id }, 'at')];
}

/** Smoke is laid before anything moves, so it is worth having only on stands that will stay. */
function smokeChoices(table: Seen, { seat }: Decision): Choice[] {
  const marks = aircraftDue(table, { kind: 'attack', seat })
    .flatMap((aircraft) => bestStrikes(table, aircraft, missionOf(aircraft)))
    .filter(({ at, targets }) => !guideTo(table, seat, at) && targets.every(({ march }) => !march?.speed));
  const offers = new Map(marks.map(({ at, targets }) => [`Smoke on ${targets[0]?.company}`, pointText(at)]));
  const requests = [...offers].slice(0, MOST_OFFERED).map(([label, at]) => choice(label, 'mark', { at }));
  return [...requests, choice('No smoke', 'pass'), typedChoice('Elsewhere…', 'mark', {}, 'at')];
}

function moveChoices(table: Seen, { seat }: Decision): Choice[] {
  const places = placesOf(fieldOf(table));
  const leads = leadStands(movers(table, seat));
  const detours = leads.flatMap(({ company }) =>
    places.slice(0, Math.floor(MOST_IN_A_MENU / leads.length)).map((place) => ({
      ...choice(`${company} to ${place.name}`, 'move company', { company, to: pointText(place) }),
      menu: 'Send one company somewhere',
    })),
  );
  return [
    ...(plannedAdvance(table, seat).length > 0 ? [choice('Advance', 'move company')] : []),
    choice('Hold', 'pass'),
    typedChoice('Move a company…', 'move company', {}, 'company', 'to'),
    ...detours,
  ];
}

function answersTo(table: Seen, decision: Decision): Choice[] {
  const { kind } = decision;
  if (kind === 'move') return moveChoices(table, decision);
  if (kind === 'smoke') return smokeChoices(table, decision);
  const [aircraft] = aircraftDue(table, decision);
  if (!aircraft) return [choice('Done', 'pass'), typedChoice('Enter a result…', 'result', {}, 'stand', 'result', 'by')];
  if (aircraft.sortie?.at) return divertChoices(table, aircraft, aircraft.sortie.at);
  const offers = (kind === 'spot' ? spotterChoices : kind === 'fighters' ? fighterChoices : attackChoices)(
    table,
    aircraft,
  );
  return [...offers, typedChoice('Elsewhere…', 'send', { aircraft: aircraft.id }, 'at')];
}

export function choices(table: Seen): Choice[] {
  const [step] = table.view.agenda;
  return isDecision(step)
    ? answersTo(table, step).map((each, index) => (index === 0 ? { ...each, style: 'primary' } : each))
    : [];
}

export function bot(table: Seen): Order {
  const [{ command, input } = choice('Pass', 'pass')] = choices(table);
  return { command, input };
}

export function standingOrder(table: Seen, { seat, kind }: Prompt): Order | undefined {
  const { moves, aircraft, divert } = sideOf(table.view, seat).standing;
  const automatic = kind === 'move' ? moves : kind === 'divert' ? divert : kind !== 'fire' && aircraft;
  return automatic ? bot(table) : undefined;
}

export const standingAction = move({
  name: 'standing',
  description: 'Standing orders: what the bot does for you',
  inputs: {
    moves: flag('Advance my companies'),
    aircraft: flag('Place my aircraft and smoke'),
    divert: flag('Pick my alternative points'),
    flak: oneOf('What my guns prefer', FLAK_PRIORITIES),
    seat: seatName('Yours by default'),
  },
  only: 'map',
  gather({ seat: typed, ...orders }, table): { seat: string; standing: Standing } {
    const seat = actingSeat(table, typed);
    return { seat, standing: { ...sideOf(table.view, seat).standing, ...orders } };
  },
  apply({ seat, standing }, play) {
    changeSide(play.state, seat, { standing });
    const who = (automatic: boolean): string => (automatic ? 'the bot' : seat);
    play.tell('everyone', {
      headline: `${seat}’s standing orders`,
      reasons: [
        `Ground moves: ${who(standing.moves)} · Aircraft: ${who(standing.aircraft)} · Alternative points: ${who(standing.divert)}`,
        `Flak fires first at: ${standing.flak}`,
      ],
    });
  },
});
