import type { Point } from '../../toolkit.ts';
import {
  checkedName,
  claimKills,
  correctionsFor,
  decimal,
  flag,
  integer,
  ONLOOKER,
  oneOf,
  pointOf,
  poseCorrections,
  refuse,
  text,
} from '../../toolkit.ts';
import { seatOrNone, unlessNone } from '../actions/adding.ts';
import { MORALE_FIELD, TARGET_FIELDS } from '../actions/inputs.ts';
import type { CdtobKit, CdtobPlay } from '../kit.ts';
import { putStand } from '../map/field.ts';
import { open } from '../map/layout.ts';
import { TARGET_TYPES } from '../resolvers/attack.ts';
import { GROUNDS } from '../resolvers/eligibility.ts';
import { QUALITIES } from '../resolvers/hit-results.ts';
import {
  type Aircraft,
  type Arrival,
  changeSide,
  FATES,
  LAST_TURN,
  MARKS,
  type March,
  MISSIONS,
  newSortie,
  type Sortie,
  type Stand,
} from '../state.ts';
import { flakGun } from './guns.ts';
import { findProfile } from './profiles.ts';
import { whyTypeCannot } from './sorties.ts';
import { companyOf, mark } from './stands.ts';

const { ofUnit, ofGame } = correctionsFor<CdtobKit>();
const AIRCRAFT = ['aircraft'] as const;
const STAND = ['stand'] as const;

function changeSortie(aircraft: Aircraft, change: Partial<Sortie>): void {
  aircraft.sortie = { ...(aircraft.sortie ?? newSortie()), ...change };
}

function changeArrival(aircraft: Aircraft, change: Partial<Arrival>): void {
  aircraft.arrival = { ...(aircraft.arrival ?? { on: 10, from: 1, until: LAST_TURN }), ...change };
}

const NO_MAP = 'That is tracked only on the bot’s table. Here your models show it.';

function changeMarch(stand: Stand, change: Partial<March>): void {
  stand.march = { ...(stand.march ?? refuse(NO_MAP)), ...change };
}

const POINT = text('A place, square or point on the bot’s table');

const pointNamed = (play: CdtobPlay, typed: string): Point =>
  play.scenario ? pointOf(open.find(play.seenBy(ONLOOKER), typed)) : refuse(NO_MAP);

const orNull = <Name extends string>(value: Name | 'none'): Name | null => (value === 'none' ? null : value);

// A stand has no heading.
const [position] = poseCorrections(
  open,
  STAND,
  ({ at }) => at && { ...at, heading: 0 },
  (stand, pose, play) => putStand(play, stand, pointOf(pose)),
);

export const corrections = [
  ofUnit(AIRCRAFT, 'type', text('An aircraft type'), (aircraft, type, { state }) => {
    aircraft.profile = findProfile(state, type);
    const { sortie } = aircraft;
    if (sortie?.mission && whyTypeCannot(aircraft.profile, sortie.mission)) aircraft.sortie = newSortie();
  }),
  ofUnit(AIRCRAFT, 'pilot', oneOf('The pilot’s quality', QUALITIES), (aircraft, pilot) =>
    Object.assign(aircraft, { pilot }),
  ),
  ofUnit(AIRCRAFT, 'shot-down', flag('It is lost'), (aircraft, lost) => Object.assign(aircraft, { lost })),
  ofUnit(AIRCRAFT, 'kills', integer('Stands and aircraft destroyed', 0, 999), claimKills),
  ofUnit(AIRCRAFT, 'arrives', integer('Its arrival roll; 0 puts it on call', 0, 10), (aircraft, on) => {
    if (on === 0) aircraft.arrival = null;
    else changeArrival(aircraft, { on });
  }),
  ofUnit(AIRCRAFT, 'from', integer('Its first turn', 1, LAST_TURN), (aircraft, from) =>
    changeArrival(aircraft, { from }),
  ),
  ofUnit(AIRCRAFT, 'until', integer('Its last turn', 1, LAST_TURN), (aircraft, until) =>
    changeArrival(aircraft, { until }),
  ),
  ofUnit(AIRCRAFT, 'arrived', flag('Yes starts a fresh sortie this turn'), (aircraft, arrived) => {
    aircraft.sortie = arrived ? newSortie() : null;
  }),
  ofUnit(AIRCRAFT, 'mission', oneOf('This turn’s mission', ['none', ...MISSIONS]), (aircraft, mission) => {
    const unfit = mission !== 'none' && whyTypeCannot(aircraft.profile, mission);
    if (unfit) refuse(`${unfit}.`);
    changeSortie(aircraft, { mission: orNull(mission) });
  }),
  ofUnit(AIRCRAFT, 'point', oneOf('The point that it attacks', ['none', 'primary', 'alternative']), (aircraft, point) =>
    changeSortie(aircraft, point === 'none' ? { point: null, shotAt: false } : { point }),
  ),
  ofUnit(AIRCRAFT, 'penalty', integer('From flak', -200, 200), (aircraft, penalty) =>
    changeSortie(aircraft, { penalty: Math.abs(penalty) }),
  ),
  ofUnit(
    AIRCRAFT,
    'sortie-end',
    oneOf('How its sortie ended', ['none', 'aborted', 'barred', 'acted']),
    (aircraft, end) => changeSortie(aircraft, { end: orNull(end) }),
  ),
  ...(['at', 'alternative'] as const).map((what) =>
    ofUnit(AIRCRAFT, what, POINT, (aircraft, typed, play) => {
      const point = pointNamed(play, typed);
      if (!aircraft.sortie?.[what])
        refuse(`${aircraft.name} has no such point this turn, so there is none to correct.`);
      changeSortie(aircraft, { [what]: point });
    }),
  ),

  ofUnit(STAND, 'type', oneOf('What it is', TARGET_TYPES), (stand, type) => Object.assign(stand, { type })),
  ...Object.entries(TARGET_FIELDS).map(([fact, field]) =>
    ofUnit<'stand', string | number>(STAND, fact, field, (stand, value) => Object.assign(stand, { [fact]: value })),
  ),
  ofUnit(STAND, 'ground', oneOf('Where it is', GROUNDS), (stand, ground) => Object.assign(stand, { ground })),
  ofUnit(STAND, 'company', text('Its company'), (stand, company) =>
    Object.assign(stand, { company: checkedName(company, 'company') }),
  ),
  ofUnit(STAND, 'morale', MORALE_FIELD, (stand, morale, { state }) => {
    for (const member of [stand, ...companyOf(state, stand)]) member.morale = morale;
  }),
  ofUnit(STAND, 'gun', text('Its flak gun, or none'), (stand, gun, { state }) => {
    stand.gun = unlessNone(gun, (typed) => flakGun({ view: state }, typed));
  }),
  ofUnit(STAND, 'controller', flag('It is a FAC or ALO'), (stand, controller) => Object.assign(stand, { controller })),
  ofUnit(STAND, 'fate', oneOf('Whether it is in play', FATES), (stand, fate) => Object.assign(stand, { fate })),
  ofUnit(STAND, 'pinned', flag('Until the next turn ends'), (stand, pinned, { turn }) => {
    stand.pinnedUntil = pinned ? turn + 1 : 0;
  }),
  position,
  ofUnit(STAND, 'speed', decimal('Inches a turn on the bot’s table', 0, 100), (stand, speed) =>
    changeMarch(stand, { speed }),
  ),
  ofUnit(STAND, 'goal', text('Where it heads on the bot’s table, or none'), (stand, typed, play) =>
    changeMarch(stand, { goal: unlessNone(typed, (name) => pointNamed(play, name)) }),
  ),
  ofUnit(STAND, 'exit', integer('Its points for crossing the bot’s table', 0, 100), (stand, exit) =>
    changeMarch(stand, { exit }),
  ),
  ...MARKS.map((what) => ofUnit(STAND, what, flag('For this turn'), (stand, on) => mark(stand, what, on))),

  ofGame('visibility', decimal('In inches', 0, 1000), ({ state }, visibility) => Object.assign(state, { visibility })),
  ofGame('superiority', text('A seat, or none'), (play, seat) =>
    Object.assign(play.state, { superiority: seatOrNone(play, seat) }),
  ),
  ofGame('initiative', text('A seat, or none'), (play, seat) =>
    Object.assign(play.state, { initiative: seatOrNone(play, seat) }),
  ),
  ofGame('arrivals-rolled', flag('This turn'), ({ state }, arrivalsRolled) => Object.assign(state, { arrivalsRolled })),
  ofGame('smoke', text('A seat whose smoke is down, or none to clear all requests'), (play, typed) => {
    const seat = seatOrNone(play, typed);
    for (const each of seat === null ? play.seats : [seat])
      changeSide(play.state, each, { smoke: seat === null ? null : 'marked' });
  }),
  ofGame('smoke-at', text('A seat and where its smoke is on the bot’s table: Red C4'), (play, typed) => {
    const seat = play.seats.find((name) => typed.toLowerCase().startsWith(`${name.toLowerCase()} `));
    if (!seat) return refuse(`Give the seat and then the place, such as “${play.seats[0]} C4”.`);
    changeSide(play.state, seat, { smoke: 'marked', smokeAt: pointNamed(play, typed.slice(seat.length).trim()) });
  }),
];
