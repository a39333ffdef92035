import { findUnit, refuse, speaksFor, unitById } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import { questionsNow, refuseNow } from '../own-table/timing.ts';
import { mayBeBarred, mustOverlap, onCall } from '../own-table/waits.ts';
import { type Aircraft, newSortie, type Sortie } from '../state.ts';
import { type FACTS, move } from './inputs.ts';

type Fact = (typeof FACTS)[number];

const EFFECTS: Record<Fact, { change: Partial<Sortie>; text: string }> = {
  unopposed: { change: { shotAt: true, unmeasured: undefined }, text: 'meets no flak' },
  barred: { change: { end: 'barred' }, text: 'has strayed under an unanswered patrol, and makes no attack' },
  clear: { change: { foe: null }, text: 'overlaps no enemy patrol' },
  arrived: { change: {}, text: 'arrives, so no enemy spotter can call fire' },
};

function isAsked(table: CdtobTable, aircraft: Aircraft, fact: Fact): boolean {
  return questionsNow(table).some(({ seat, kind, unit }) => {
    if (!speaksFor(table.viewer, seat) || kind !== (fact === 'clear' ? 'fight' : 'flak')) return false;
    return fact === 'arrived' ? onCall(table, { kind: 'fighters', seat }).includes(aircraft) : unit === aircraft.id;
  });
}

export const declareAction = move('declare', {
  description: 'Say what the tape measure shows',
  only: 'own',
  hidden: true,
  gather({ aircraft: typed, fact }, table) {
    const aircraft = findUnit(table, typed, 'aircraft');
    if (!isAsked(table, aircraft, fact)) refuseNow(table);
    if (fact === 'barred' && !mayBeBarred(table, aircraft)) refuse(`No patrol can bar ${aircraft.name}’s point.`);
    if (fact === 'clear' && mustOverlap(table, aircraft))
      refuse(
        `A target point lay under both sides’ patrols, so ${aircraft.name}’s overlaps an enemy’s. They must fight.`,
      );
    return { aircraft, fact };
  },
  apply({ aircraft: { id, name }, fact }, play) {
    const aircraft = unitById(play.state, id, 'aircraft');
    const text = fact === 'unopposed' && aircraft.sortie?.shotAt ? 'meets no more flak' : EFFECTS[fact].text;
    aircraft.sortie = { ...(aircraft.sortie ?? newSortie()), ...EFFECTS[fact].change };
    play.tell('everyone', { headline: `${name} ${text}` });
  },
});
