import { hexName, readHex } from '../../../src/geometry/hex.ts';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { scenarioSchema } from '../../../src/rules/bomber/map/scenario.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { stacked } from './raids.ts';

export const RED = 'Red Lancaster';
export const BLUE = 'Blue Lancaster';
export const FIGHTER = 'Blue JU88';
export const PLAIN = {
  rules: 'bomber',
  title: 'Test',
  summary: 'Open sky.',
  rounds: 20,
  start: { speed: 7, height: 7, heading: 'E', hexes: ['K5', 'C5'] },
  map: {
    columns: 40,
    rows: 21,
    coast: [3],
    flak: ['S20'],
    towns: [{ name: 'Works', factory: ['K30'], church: ['K31'] }],
  },
};

/** A raid with the first named aircraft's chit drawn. Each is placed as `K5 E`, with any more of its track. */
export function position(aircraft, { map, crew = {}, damage, gremlin, ...settings } = {}) {
  const scenario = scenarioSchema.parse({ ...PLAIN, map: { ...PLAIN.map, ...map } });
  const game = new Sandbox(bomber, { scenario, decks: stacked(damage, gremlin), ...settings });
  game.arrange((state, session) => {
    for (const unit of state.units) {
      const [place, more] = aircraft[unit.name] ?? (unit.kind === 'lancaster' ? ['A5 E'] : []);
      for (const role of Object.keys(unit.log.crew)) unit.log.crew[role] = crew[role] ?? 3;
      session.play().setStanding(unit, { grounded: true });
      unit.track.go.called = true;
      if (!place) continue;
      const [hex, heading] = place.split(' ');
      Object.assign(unit.track, { status: 'flying', speed: 7, height: 7, at: { ...readHex(hex), heading }, ...more });
    }
    const { id } = state.units.find(({ name }) => name === Object.keys(aircraft)[0]);
    const move = ['orders', 'pilot', 'fire', 'fly', 'flak', 'sighting', 'fire', 'bomb-run'].map((kind) => ({
      kind,
      unit: id,
    }));
    state.agenda = [...move, { kind: 'chit' }];
  });
  return game;
}

export const whereIs = (game, name) => `${hexName(game.unit(name).track.at)} ${game.unit(name).track.at.heading}`;
export const fly = (game, input, name = RED) =>
  game.do(name.split(' ')[0], 'fly', { aircraft: name, confirm: true, ...input });
export const labels = (game) => game.choices().map(({ label }) => label);

/** Lets standing orders answer, and flies Blue straight on, until Red is asked to fly. */
export function untilRedIsAsked(game) {
  for (;;) {
    const [prompt] = game.game.waiting;
    if (!prompt) return;
    const order = bomber.map.standing.answer(game.table(prompt.seat), prompt);
    if (!order && prompt.seat === 'Red') return;
    game.answer(prompt, order ?? { command: 'bomber fly', input: { aircraft: prompt.unit, to: 'C10' } });
  }
}
