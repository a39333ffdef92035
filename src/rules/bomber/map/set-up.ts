import { pick, readHex } from '../../toolkit.ts';
import { commission } from '../actions/crews.ts';
import { newRound } from '../go.ts';
import type { BomberPlay } from '../kit.ts';
import type { Aircraft } from '../records/aircraft.ts';
import { credit } from '../records/scoring.ts';
import { type AircraftType, TYPES } from '../resolvers/flying.ts';
import { overEnemy } from './chart.ts';
import type { Raid } from './scenario.ts';
import { DEFENCE } from './scenario.ts';
import { chartFor } from './sky.ts';
import type { OwnType } from './types.ts';

function enrol(play: BomberPlay, seat: string, kind: AircraftType, type?: OwnType, number = ''): Aircraft {
  const { name, roles } = TYPES[kind];
  const crew = type?.crew && Object.fromEntries(roles.map((role, index) => [role, type.crew?.[index]]));
  const aircraft = commission(play, { name: `${seat} ${type?.name ?? name}${number}`, seat, kind }, crew);
  const { log } = aircraft;
  if (type)
    Object.assign(log, {
      topSpeed: type['top-speed'],
      ceiling: type.ceiling,
      tanks: type.fuel,
      fuel: type.fuel ?? log.fuel,
    });
  return aircraft;
}

const inTurn = (types: readonly OwnType[] | undefined, index: number): OwnType | undefined =>
  types?.[index % types.length];

export function setUp(play: BomberPlay, { start, defenders, par, bombers, fighters }: Raid): void {
  const players = play.seats.filter((seat) => seat !== DEFENCE);
  const hexes = start.hexes.slice(0, players.length).flatMap((name) => readHex(name) ?? []);
  for (const [index, seat] of players.entries()) {
    const hex = pick((sides) => play.secretDice.roll(sides, 'Start'), hexes);
    hexes.splice(hexes.indexOf(hex), 1);
    const { track } = enrol(play, seat, 'lancaster', inTurn(bombers, index));
    Object.assign(track, { speed: start.speed, height: start.height, at: { ...hex, heading: start.heading } });
    play.state.coastReached ||= overEnemy(chartFor(play), hex);
    if (players.length > 1) enrol(play, seat, 'ju88', inTurn(fighters, index));
  }
  for (let count = 1; count <= defenders; count++) {
    const fighter = enrol(play, DEFENCE, 'ju88', inTurn(fighters, count - 1), defenders > 1 ? ` ${count}` : '');
    if (count === 1 && par > 0) credit(fighter, 'head start', par);
  }
  // Crews are told in a step of their own, since a campaign may yet replace them.
  play.state.agenda = [{ kind: 'briefing' }, ...newRound()];
}
