import { type Aftermath, type Choice, doneButton, type SeatId, someNames } from '../../toolkit.ts';
import type { CdtobPlay } from '../kit.ts';
import { airOrder, attacksGround, awaitingPlacement, overTable, placeChoice } from '../records/sorties.ts';
import { companiesToTest } from '../records/stands.ts';
import type { Aircraft } from '../state.ts';
import { button } from './inputs.ts';

const MOST_BUTTONS = 5;

export const INITIATIVE: Choice = button('Roll initiative', 'initiative', {});

export const rankOf = ({ profile, seat }: Aircraft, order: readonly SeatId[] = []): number =>
  (profile.role === 'fighter' ? 0 : 2) + (seat === order[1] ? 1 : 0);

export const bothSides = (aircraft: readonly Aircraft[]): boolean => new Set(aircraft.map(({ seat }) => seat)).size > 1;

function placementDue({ state, seats }: CdtobPlay): Aftermath | undefined {
  const spotters = overTable(state).filter(({ profile, sortie }) => profile.role === 'spotter' && !sortie?.mission);
  const order = airOrder(state, seats);
  const waiting = awaitingPlacement(state);
  if (spotters.length === 0 && !order && bothSides(waiting))
    return { next: 'Next: initiative, since neither side has air superiority', choices: [INITIATIVE] };
  const [next] = [...spotters, ...waiting.toSorted((one, other) => rankOf(one, order) - rankOf(other, order))];
  if (!next) return undefined;
  const when = next.profile.role === 'spotter' ? '' : ', once ground movement is over';
  return { next: `Next: ${next.seat} places ${next.name}${when}`, choices: [placeChoice(next)] };
}

const pointSettled = ({ sortie }: Aircraft): boolean => Boolean(sortie?.point || sortie?.shotAt);

function strikesDue({ state }: CdtobPlay): Aftermath | undefined {
  const strikers = overTable(state).filter(({ sortie }) => attacksGround(sortie?.mission) && !sortie?.end);
  if (strikers.length === 0) return undefined;
  return {
    next: strikers.every(pointSettled)
      ? 'Next: the remaining attacks'
      : 'Next: the defender picks an alternative point within 24″ of each target point',
    choices: strikers.slice(0, MOST_BUTTONS).map((aircraft) => {
      const [label, command] = pointSettled(aircraft) ? ['Attack', 'cdtob attack'] : ['Strike', 'cdtob strike'];
      return { label: `${label}: ${aircraft.name}`, command, input: { aircraft: aircraft.id } };
    }),
  };
}

/** Only the tape can say whether patrols overlap, so a fight is offered and never waited for. */
function fightsOffered({ state }: CdtobPlay): Choice[] {
  const patrols = overTable(state).filter(({ sortie }) => sortie?.mission === 'patrol' && !sortie.end);
  if (!bothSides(patrols)) return [];
  return [button('Patrols overlap: fight…', 'fighters', {}, { form: ['fighter', 'enemy'] })];
}

function endOfTurn(play: CdtobPlay): Aftermath {
  const due = companiesToTest(play.state);
  const fights = fightsOffered(play);
  if (due.length === 0) {
    const end = doneButton('End the turn');
    return { next: 'Next: the rest of the turn', choices: [...fights, end] };
  }
  const tests = due
    .slice(0, MOST_BUTTONS)
    .map(({ id, company }) => button(`Morale: ${company}`, 'morale', { company: id }));
  const companies = due.map(({ company }) => company);
  return {
    next: `Next: morale for ${someNames(companies, 'and')}, after any ground fire`,
    choices: [...tests, ...fights],
  };
}

/** What players on their own table have to do next. On the bot's table the sequence of play sees to it. */
export const nextStep = (play: CdtobPlay): Aftermath =>
  play.scenario ? {} : (placementDue(play) ?? strikesDue(play) ?? endOfTurn(play));
