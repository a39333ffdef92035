import { refuse } from '../../toolkit.ts';
import { drawAtOnce, undrawn } from '../go.ts';
import { reachCoast } from '../records/end-turn.ts';
import type { View } from '../state.ts';
import { move } from './inputs.ts';

/** Only the Gremlin card turns on the coast, so it is asked about once, when the last chit is out. */
export const coastInDoubt = ({ coastReached, units }: View): boolean =>
  !coastReached &&
  undrawn(units).length === 0 &&
  units.some(({ kind, track: { go } }) => kind === 'lancaster' && go.moved && go.coast === undefined);

export const coast = move('coast', {
  description: 'Say whether the enemy coast is reached, and end the round',
  hidden: true,
  only: 'own',
  due(_input, { view }) {
    if (!coastInDoubt(view)) refuse('The game is not asking about the coast.');
    return view.agenda[0]?.kind === 'chit' && !view.looking;
  },
  gather: ({ reached }) => reached,
  apply(reached, play) {
    for (const { track } of play.state.units) track.go.coast ??= false;
    if (reached) reachCoast(play);
    else play.tell('everyone', { headline: 'No Lancaster has reached the enemy coast' }, 'routine');
    drawAtOnce(play, true);
  },
});
