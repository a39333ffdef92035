import {
  actingSeat,
  activeSeat,
  actor,
  gridReference,
  listed,
  march,
  newUnits,
  pointOf,
  refuse,
  scenarioOf,
  unitById,
} from '../../toolkit.ts';
import { open, placeOf } from '../map/layout.ts';
import { addSquad, refuseUnready } from '../records/squads.ts';
import { move } from './inputs.ts';

const MARCH = 6;

export const add = move('add', {
  description: 'Add a squad',
  only: 'own',
  setUp: true,
  gather: (input, table) => newUnits(table, input),
  apply({ seat, names }, play) {
    for (const name of names) addSquad(play, { name, seat });
    play.tell('everyone', { headline: `${seat} adds ${listed(names)}` });
  },
});

export const marchTo = move('march', {
  description: `March up to ${MARCH}″ in a straight line`,
  only: 'map',
  suggest: { to: open.suggest },
  gather(input, table) {
    const goal = open.find(table, input.to);
    const squad = actor(table, input.squad, 'squad', 'squad');
    refuseUnready(squad, table);
    return { squad, end: march(scenarioOf(table).table, placeOf(squad), goal, MARCH).end };
  },
  apply({ squad, end }, play) {
    Object.assign(unitById(play.state, squad.id), { at: pointOf(end), acted: true });
    const headline = `${squad.name} marches to ${gridReference(scenarioOf(play).table, end)}`;
    play.tell('everyone', { headline }, 'routine');
  },
});

export const done = move('done', {
  description: 'End your go; squads that have not acted hold their ground',
  only: 'map',
  gather(input, table) {
    const seat = actingSeat(table, input.seat);
    return seat === activeSeat(table.view) ? seat : refuse(`It is not ${seat}’s go.`);
  },
  apply(seat, play) {
    play.state.agenda.shift();
    play.tell('everyone', { headline: `${seat} holds its ground` }, 'routine');
  },
});
