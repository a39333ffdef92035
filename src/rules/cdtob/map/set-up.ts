import { deployed, locate, ontoTable, type Point, refuse, shifted } from '../../toolkit.ts';
import { newAircraft } from '../actions/adding.ts';
import type { CdtobPlay } from '../kit.ts';
import { flakGun } from '../records/guns.ts';
import { findProfile, profileFrom } from '../records/profiles.ts';
import { newStand } from '../records/stands.ts';
import { changeSide, LAST_TURN } from '../state.ts';
import { putStand } from './field.ts';
import type { CdtobScenario, Company } from './scenario.ts';
import { standNames } from './scenario.ts';

/** Ranks form up behind the company's position, and keep their places at its goal. */
function deploy(play: CdtobPlay, scenario: CdtobScenario, company: Company): void {
  const { count, spacing, speed, exit } = company;
  const front = deployed(scenario, company);
  const abreast = Math.min(company.abreast, count);
  const gun = company.gun ? flakGun({ view: play.state }, company.gun) : null;
  for (const [index, name] of standNames(company).entries()) {
    const inPlace = (centre: Point): Point => {
      const across = shifted(centre, front.heading + 90, ((index % abreast) - (abreast - 1) / 2) * spacing);
      return ontoTable(scenario.table, shifted(across, front.heading + 180, Math.floor(index / abreast) * spacing));
    };
    const stand = newStand({ ...company, at: undefined, id: play.newUnitId(), name, company: company.name, gun });
    stand.march = { speed, exit, goal: company.goal ? inPlace(locate(scenario.table, company.goal, refuse)) : null };
    putStand(play, stand, inPlace(front));
    play.state.units.push(stand);
  }
}

export function setUp(play: CdtobPlay, scenario: CdtobScenario): void {
  const { state } = play;
  state.profiles = scenario.types.map(profileFrom);
  state.visibility = scenario.visibility ?? null;
  state.superiority = scenario.superiority ?? null;
  for (const { name, battery } of scenario.sides)
    changeSide(state, name, { battery: battery?.smoke ? battery.name : null });
  for (const { name, seat, type = name, pilot, arrives: on, from, until = LAST_TURN } of scenario.aircraft) {
    const profile = findProfile(state, type);
    state.units.push(newAircraft({ id: play.newUnitId(), name, seat, profile, pilot, arrival: { on, from, until } }));
  }
  for (const company of scenario.companies) deploy(play, scenario, company);
  state.agenda = [{ kind: 'arrivals' }];
}
