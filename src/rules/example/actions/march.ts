import { actor, gridReference, march, pointOf, scenarioOf, unitById } from '../../toolkit.ts';
import { open, placeOf } from '../map/layout.ts';
import { refuseUnready } from '../records/squads.ts';
import { move } from './inputs.ts';

const MARCH = 6;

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
