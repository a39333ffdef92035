import { actingSeat, refuse, turnButton } from '../../toolkit.ts';
import { fleeing } from '../own-table/work.ts';
import { beginMovement } from '../sequence.ts';
import { phaseOf, stepOf } from '../state.ts';
import {
  finishPhase,
  handOver,
  isFirePhase,
  mustMove,
  mustMoveNow,
  PHASE_NAMES,
  refuseUnflown,
  requireGo,
  rivalOf,
} from '../turn-order.ts';
import { move } from './inputs.ts';

export const pass = move('pass', {
  description: 'Finish moving, or firing, in this phase',
  due: () => true,
  gather(input, table) {
    const { view } = table;
    const seat = actingSeat(table, input.seat);
    const step = stepOf(view);
    const inFlight = (step?.kind === 'snap' || step?.kind === 'strafe') && step.seat === seat;
    const moving = phaseOf(view).kind === 'movement';
    if (inFlight) return { seat, moving, inFlight };
    if (!moving && !isFirePhase(view))
      refuse(`There is nothing to pass on: the game is at ${PHASE_NAMES[view.agenda[0]?.kind ?? 'orders']}.`, [
        turnButton(),
      ]);
    if (phaseOf(view).done.includes(seat)) refuse(`${seat} has already finished this phase.`);
    if (moving && fleeing(view).length > 0) refuse('Units that are falling back move first.', [turnButton()]);
    // A side with nothing that it must fly may finish moving without waiting for its go.
    if (!moving || mustMove(view, seat).length > 0) requireGo(table, seat);
    if (moving) refuseUnflown(mustMoveNow(view, seat));
    return { seat, moving, inFlight };
  },
  apply({ seat, moving, inFlight }, play) {
    if (inFlight) {
      play.state.agenda.shift();
      play.tell('everyone', { headline: `${seat} holds fire` }, 'routine');
      return;
    }
    if (moving && mustMove(play.state, seat).length > 0)
      play.tell('everyone', { headline: `${seat} waits` }, 'routine');
    else finishPhase(play, seat, moving ? 'moving' : 'firing');
    handOver(play, seat);
  },
});

export const snapLater = move('snap-later', {
  description: 'Keep your snap fire until a Thruster has taken its shot',
  hidden: true,
  only: 'own',
  gather(_input, table) {
    const [step, next] = table.view.agenda;
    if (step?.kind !== 'snap' || next?.kind !== 'strafe') refuse('No Thruster is waiting to take its shot.');
    return actingSeat(table, step.seat);
  },
  apply(seat, play) {
    const { agenda } = play.state;
    agenda.unshift(...agenda.splice(1, 1));
    play.tell('everyone', { headline: `${seat} waits for the Thruster’s shot` }, 'routine');
  },
});

export const chooseStart = move('start', {
  description: 'Having won the initiative, move first or second',
  hidden: true,
  gather({ first }, table) {
    const { kind: phase, seat: active } = phaseOf(table.view);
    if (phase !== 'initiative') refuse('Who moves first is not in question now.');
    const seat = actingSeat(table, active);
    return first ? seat : rivalOf(table, seat);
  },
  apply: (seat, play) => beginMovement(play, seat),
});
