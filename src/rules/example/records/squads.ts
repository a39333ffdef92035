import { activeSeat, type Play, refuse, type Table } from '../../toolkit.ts';
import type { ExampleKit } from '../kit.ts';
import { FULL_STRENGTH, type Squad } from '../state.ts';

export function addSquad(play: Play<ExampleKit>, given: Pick<Squad, 'name' | 'seat' | 'at'>): Squad {
  const squad: Squad = { ...given, id: play.newUnitId(), kind: 'squad', men: FULL_STRENGTH, kills: 0, acted: false };
  play.state.units.push(squad);
  return squad;
}

/** The engine checks whose unit it is. Whether it may act now is for the rules to say. */
export function refuseUnready({ name, seat, men, acted }: Squad, { view }: Table<ExampleKit>): void {
  if (men === 0) refuse(`${name} is wiped out.`);
  if (activeSeat(view) !== seat) refuse(`It is not ${seat}’s go.`);
  if (acted) refuse(`${name} has already acted this turn.`);
}
