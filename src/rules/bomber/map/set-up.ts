import { pick, readHex } from '../../toolkit.ts';
import { commission } from '../actions/crews.ts';
import type { BomberPlay } from '../kit.ts';
import { credit } from '../records/scoring.ts';
import { overEnemy } from './chart.ts';
import type { Raid } from './scenario.ts';
import { DEFENCE } from './scenario.ts';
import { newRound } from './sequence.ts';
import { chartFor } from './sky.ts';

export function setUp(play: BomberPlay, { start, defenders, par }: Raid): void {
  const players = play.seats.filter((seat) => seat !== DEFENCE);
  const hexes = start.hexes.slice(0, players.length).flatMap((name) => readHex(name) ?? []);
  for (const seat of players) {
    const hex = pick((sides) => play.secretDice.roll(sides, 'Start'), hexes);
    hexes.splice(hexes.indexOf(hex), 1);
    const { track } = commission(play, { name: `${seat} Lancaster`, seat, kind: 'lancaster' });
    Object.assign(track, { speed: start.speed, height: start.height, at: { ...hex, heading: start.heading } });
    play.state.coastReached ||= overEnemy(chartFor(play), hex);
    if (players.length > 1) commission(play, { name: `${seat} JU88`, seat, kind: 'ju88' });
  }
  for (let count = 1; count <= defenders; count++) {
    const fighter = commission(play, {
      name: `${DEFENCE} JU88${defenders > 1 ? ` ${count}` : ''}`,
      seat: DEFENCE,
      kind: 'ju88',
    });
    if (count === 1 && par > 0) credit(fighter, 'head start', par);
  }
  // Crews are told in a step of their own, since a campaign may yet replace them.
  play.state.agenda = [{ kind: 'briefing' }, ...newRound()];
}
