import { actingSeat, activeSeat, listed, newUnits, refuse } from '../../toolkit.ts';
import { addSquad } from '../records/squads.ts';
import { move } from './inputs.ts';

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
