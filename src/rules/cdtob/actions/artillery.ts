import {
  decimal,
  flag,
  type InputOf,
  oneOf,
  refuseUnused,
  seatName,
  unitName,
} from '../../../engine/contract/inputs.ts';
import type { SeatId } from '../../../engine/facts.ts';
import { actingSeat, held, needed, ownUnit, unitsOfKind } from '../../../engine/units.ts';
import { within } from '../../../geometry/points.ts';
import { refuse } from '../../../report/refusal.ts';
import type { Rules } from '../options.ts';
import { QUALITIES } from '../resolvers/hit-results.ts';
import {
  answersOn,
  BATTERIES,
  callFire,
  POSTURES,
  type Request,
  SPOTTER_EXTRA_RANGE,
  spotterReach,
} from '../resolvers/spotting.ts';
import { requireFlying, sortieOf, whyTypeCannot } from '../sorties.ts';
import { type Aircraft, changeSide, resolver, type State, sideOf } from '../state.ts';
import { nextStep } from './next-step.ts';

const CALLER = oneOf('Quality', QUALITIES);

export function needs(request: Request): string {
  const caller = `${request.suppressed ? 'suppressed ' : ''}${request.caller}`;
  return `Answered on ${answersOn(request)} or less (${request.battery} battery, ${caller} caller)`;
}

interface Marking extends Request {
  seat?: SeatId;
  name: string;
  /** On the bot's table. */
  where?: string;
}

const SMOKE_FIELDS = {
  dedicated: flag('The battery is dedicated'),
  caller: CALLER,
  suppressed: flag('The caller is suppressed'),
  seat: seatName('Yours by default'),
};

export const markingRequest = (
  { dedicated, caller = 'regular', suppressed = false }: InputOf<typeof SMOKE_FIELDS>,
  rules: Rules,
): Request => ({ battery: dedicated ? 'dedicated' : 'supporting', caller, suppressed, rules });

export const smokeAction = resolver({
  name: 'smoke',
  description: 'Ask the marking battery for smoke',
  inputs: SMOKE_FIELDS,
  only: 'own',
  namesUnit: () => true,
  quick(input, rules): Marking {
    refuseUnused(input, ['seat'], 'names a seat in a game, and there is none here');
    return { ...markingRequest(input, rules), name: 'The marking battery' };
  },
  gather(input, table): Marking {
    const { seat, battery, smoke } = sideOf(table.view, actingSeat(table, input.seat));
    if (!battery) {
      refuse(`${seat} has no marking battery. If the scenario allows smoke, name one of divisional level or higher.`, [
        { label: 'Name it…', command: 'cdtob conditions', input: { seat }, form: ['battery'] },
      ]);
    }
    if (smoke) refuse(`${battery} has had its one request this turn. /game done starts the next.`);
    return { ...markingRequest(input, table.options), seat, name: battery };
  },
  resolve: (request: Marking, dice) => callFire(request, dice),
  explain: (request) => [needs(request)],
  label: (answered) => (answered ? 'Marked' : 'No smoke'),
  report: (answered, request) => ({
    headline: answered
      ? `${request.name} marks ${request.where ?? 'the point'} with smoke`
      : `${request.name} does not answer: no smoke`,
    reasons: [
      needs(request),
      ...(answered ? ['The smoke does no harm. This turn a strike keeps to that point on 1–9'] : []),
    ],
  }),
  apply(answered, { seat }, { state }) {
    if (seat) changeSide(state, seat, { smoke: answered ? 'marked' : 'failed' });
    return undefined;
  },
});

interface Call extends Request {
  id?: string;
  name: string;
  /** How the target was spotted. */
  sighting?: string;
  /** On the bot's table. */
  target?: string;
}

const CALL_FIELDS = {
  spotter: unitName('Your spotter aircraft', 'mine', 'aircraft'),
  range: decimal('Inches to the target; the bot adds 10', 0, 1000),
  target: oneOf('Large guns count as vehicles', ['personnel', 'vehicle']),
  posture: oneOf('Still in the open by default', POSTURES),
  battery: oneOf('Supporting by default', BATTERIES),
  caller: CALLER,
  'enemy-fighter': flag('One is over the table'),
};

export const sightingText = (range: number, reach: number): string =>
  `${range}″ counts as ${Number((range + SPOTTER_EXTRA_RANGE).toFixed(2))}″ from a spotter, and that target is seen at ${reach + SPOTTER_EXTRA_RANGE}″`;

/** Any that arrived this turn, whatever it is doing. */
export const enemyFighterOver = (state: State, seat: SeatId): Aircraft | undefined =>
  unitsOfKind(state, 'aircraft').find(
    (other) => other.seat !== seat && other.profile.role === 'fighter' && other.sortie,
  );

function typedCall(input: InputOf<typeof CALL_FIELDS>, rules: Rules): Call {
  const { range, posture = 'still', battery = 'supporting', caller = 'regular' } = input;
  if (input['enemy-fighter'])
    refuse('With an enemy fighter over the table the spotter evades, and cannot call fire this turn.');
  if (range === undefined)
    refuseUnused(input, ['target', 'posture'], 'only checks the spotting distance, which needs the range');
  const reach = spotterReach(input.target === 'vehicle', posture, rules);
  const sighting = range === undefined ? undefined : sightingText(range, reach);
  if (range !== undefined && !within(range, reach)) {
    refuse(
      `The spotter cannot see it: ${sighting}. ${reach < 0 ? 'Choose another target.' : `It must be within ${reach}″.`}`,
    );
  }
  return { name: 'The spotter', battery, caller, suppressed: false, rules, sighting };
}

const explainCall = (call: Call): string[] => [needs(call), ...(call.sighting ? [call.sighting] : [])];

export const callFireAction = resolver({
  name: 'call-fire',
  description: 'A spotter aircraft calls artillery',
  inputs: CALL_FIELDS,
  only: 'own',
  quick: typedCall,
  gather(input, table): Call {
    const spotter = ownUnit(table, needed(input.spotter, 'spotter'), 'aircraft');
    requireFlying(spotter);
    const unfit = whyTypeCannot(spotter.profile, 'spot');
    if (unfit) refuse(`${unfit}.`);
    const fighter = enemyFighterOver(table.view, spotter.seat);
    if (fighter) refuse(`${fighter.name} is over the table, so ${spotter.name} evades and cannot call fire this turn.`);
    const caller = held(spotter, 'pilot', spotter.pilot, input.caller);
    return { ...typedCall(input, table.options), id: spotter.id, name: spotter.name, caller };
  },
  resolve: (call: Call, dice) => callFire(call, dice),
  explain: explainCall,
  label: (answered) => (answered ? 'The battery fires' : 'No answer'),
  report: (answered, call) => ({
    headline: `${call.name} calls fire${call.target ? ` on ${call.target}` : ''}, and ${answered ? 'the battery answers' : 'gets no answer'}`,
    reasons: explainCall(call),
    next: answered && !call.target ? 'Next: resolve the fire by your usual artillery rules' : undefined,
  }),
  apply(answered, { id }, play) {
    if (id) sortieOf(play.state, id, 'spot').end = 'acted';
    const step = nextStep(play);
    return answered ? { choices: step.choices } : step;
  },
});
