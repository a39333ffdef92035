import { correctionsFor, flag, HEADINGS, integer, oneOf, refuse, text } from '../../toolkit.ts';
import { seenFrom } from '../actions/lookup.ts';
import type { BomberKit } from '../kit.ts';
import { chartFor, hexOn, occupied } from '../map/sky.ts';
import { ROLES } from '../resolvers/crew.ts';
import { type AircraftType, TYPES } from '../resolvers/flying.ts';
import { BOMB_STATES, ENGINES, newGo, PHOTO_STATES, STATUSES } from './aircraft.ts';
import { engineAboard } from './effects.ts';
import { credit, pointsOf } from './scoring.ts';

const { ofUnit, ofGame } = correctionsFor<BomberKit>();
const BOTH: AircraftType[] = ['lancaster', 'ju88'];

const flags = [
  [BOTH, 'controls', 'controls', 'Its controls are damaged'],
  [['lancaster'], 'bombsight', 'bombsight', 'Its bombsight is smashed'],
  [['lancaster'], 'undercarriage', 'undercarriage', 'Its undercarriage is damaged'],
  [['lancaster'], 'off-course', 'offCourse', 'It may turn only once in its next move'],
  [['lancaster'], 're-roll', 'reRoll', 'It holds a re-roll'],
] as const;

export const corrections = [
  ...BOTH.flatMap((kind) => [
    ofUnit([kind], 'speed', integer('Its speed', 1, TYPES[kind].topSpeed), ({ track }, speed) =>
      Object.assign(track, { speed }),
    ),
    ofUnit([kind], 'height', integer('Its height', 1, TYPES[kind].ceiling), ({ track }, height) =>
      Object.assign(track, { height }),
    ),
    ofUnit(
      [kind],
      'top-speed',
      integer('Its top speed on all engines', TYPES[kind].stallingSpeed, TYPES[kind].topSpeed),
      ({ log }, topSpeed) => Object.assign(log, { topSpeed }),
      'secret',
    ),
    ofUnit(
      [kind],
      'ceiling',
      integer('Its ceiling on all engines', 1, TYPES[kind].ceiling),
      ({ log }, ceiling) => Object.assign(log, { ceiling }),
      'secret',
    ),
  ]),
  ofUnit(BOTH, 'heading', oneOf('Its heading', HEADINGS), ({ track }, heading) =>
    Object.assign(track.at ?? track, { heading }),
  ),
  ofUnit(BOTH, 'position', text('Its hex on the bot’s table'), (aircraft, typed, play) => {
    const at = aircraft.track.at ?? refuse(`${aircraft.name} is not on the bot’s map.`);
    const hex = hexOn(chartFor(play), typed);
    if (occupied(seenFrom(play, aircraft), hex, aircraft)) refuse('Another aircraft is in that hex.');
    Object.assign(aircraft.track, { at: { ...at, ...hex }, trail: [] });
  }),
  ofUnit(BOTH, 'status', oneOf('Where it is', STATUSES), ({ name, kind, track }, status, play) => {
    const allowed = kind === 'ju88' ? status !== 'home' : status !== 'ready' && status !== 'refuelling';
    if (!allowed) refuse(`A ${TYPES[kind].name} cannot be ${status}.`);
    if (status === 'flying' && play.scenario && !track.at)
      refuse(`${name} is off the map. Make it ready, and it can deploy.`);
    Object.assign(track, { status, speed: track.speed || TYPES[kind].stallingSpeed, height: track.height || 1 });
  }),
  ofUnit(['ju88'], 'refuel', integer('Rounds until it has refuelled', 1, 12), ({ track }, refuel) =>
    Object.assign(track, { refuel }),
  ),
  ofUnit(['lancaster'], 'bombs', oneOf('Its bombs', BOMB_STATES), ({ track }, bombs) =>
    Object.assign(track, { bombs }),
  ),
  ofUnit(['lancaster'], 'photograph', oneOf('Its photograph', PHOTO_STATES), ({ track }, photo) =>
    Object.assign(track, { photo }),
  ),
  ofUnit(['lancaster'], 'operations', integer('Operations flown before', 0, 99), ({ track }, operations) =>
    Object.assign(track, { operations }),
  ),
  ofUnit(BOTH, 'cards', integer('Damage cards taken', 0, 999), ({ track }, cards) => Object.assign(track, { cards })),
  ofUnit(BOTH, 'points', integer('Its score', -999, 999), (aircraft, points) =>
    credit(aircraft, 'correction', points - pointsOf(aircraft)),
  ),
  ofUnit(BOTH, 'moved', flag('No gives it this round’s move afresh'), ({ track }, moved) =>
    Object.assign(track, moved ? { go: { ...track.go, moved } } : { go: newGo(), apart: undefined }),
  ),
  ofUnit(BOTH, 'fuel', integer('Fuel left', 0, 999), ({ log }, fuel) => Object.assign(log, { fuel }), 'secret'),
  ofUnit(
    BOTH,
    'structure',
    integer('Structure cards taken', 0, 20),
    ({ log }, structure) => Object.assign(log, { structure }),
    'secret',
  ),
  ofUnit(
    BOTH,
    'leak',
    integer('Extra fuel lost a move', 0, 99),
    ({ log }, leak) => Object.assign(log, { leak }),
    'secret',
  ),
  ...flags.map(([kinds, name, key, description]) =>
    ofUnit(kinds, name, flag(description), ({ log }, value) => Object.assign(log, { [key]: value }), 'secret'),
  ),
  ...ROLES.map((role) => {
    const kinds = BOTH.filter((kind) => TYPES[kind].roles.some((aboard) => aboard === role));
    return ofUnit(
      kinds,
      role,
      integer('His ability', 1, 9),
      ({ log }, rating) => Object.assign(log.crew, { [role]: rating }),
      'secret',
    );
  }),
  ...ENGINES.map((named) =>
    ofUnit(
      BOTH,
      named,
      oneOf('The engine', ['running', 'stopped']),
      (aircraft, state) => {
        const engine = engineAboard(aircraft, named);
        aircraft.log.engines = [
          ...aircraft.log.engines.filter((other) => other !== engine),
          ...(state === 'stopped' ? [engine] : []),
        ];
      },
      'secret',
    ),
  ),
  ofGame('coast-reached', flag('A Gremlin card ends each round'), ({ state }, coastReached) =>
    Object.assign(state, { coastReached }),
  ),
  ofGame('wind', integer('Extra fuel a move in this round', -99, 99), ({ state }, wind) =>
    Object.assign(state.weather, { wind }),
  ),
  ofGame('cloud', flag('Cloud in this round'), ({ state }, cloud) => Object.assign(state.weather, { cloud })),
  ofGame('icing', flag('Icing in this round'), ({ state }, icing) => Object.assign(state.weather, { icing })),
];
