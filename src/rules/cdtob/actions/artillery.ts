import type { InputOf, SeatId } from '../../toolkit.ts';
import { actingSeat, agreeing, does, held, ownUnit, refuse, refuseUnused, wantActor, within } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { arrivalsOver, isDueFor, isOpposed, refuseNow } from '../own-table/timing.ts';
import { awaitsDefender, isPast } from '../own-table/waits.ts';
import { enemyFighterOver, ownAloft, placeChoice, requireFlying, sortieOf, whyTypeCannot } from '../records/sorties.ts';
import { answersOn, callFire, type Request, SPOTTER_EXTRA_RANGE, spotterReach } from '../resolvers/spotting.ts';
import { type Aircraft, changeSide, sideRecord } from '../state.ts';
import { asksOdds, callFireChoice, diceField, smokeChoice } from './chain.ts';
import type { CALL_FIELDS, SMOKE_FIELDS } from './inputs.ts';
import { button, resolver } from './inputs.ts';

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

export const markingRequest = (
  { dedicated, caller = 'regular', suppressed = false }: InputOf<typeof SMOKE_FIELDS>,
  rules: Options,
): Request => ({ battery: dedicated ? 'dedicated' : 'supporting', caller, suppressed, rules });

export const smokeAction = resolver('smoke', {
  description: 'Ask the marking battery for smoke',
  only: 'own',
  namesUnit: () => true,
  due: (_input, table) => arrivalsOver(table),
  quick(input, rules): Marking {
    refuseUnused(input, ['seat'], 'names a seat in a game, and there is none here');
    return { ...markingRequest(input, rules), name: 'The marking battery' };
  },
  gather(input, table): Marking {
    const { seat, battery, smoke } = sideRecord(table.view, actingSeat(table, input.seat));
    if (!battery) {
      refuse(`${seat} has no marking battery. If the scenario allows smoke, name one of divisional level or higher.`, [
        button('Name it…', 'conditions', { seat }, { form: ['battery'] }),
      ]);
    }
    if (smoke) refuse(`${battery} has had its one request this turn.`);
    if (!asksOdds(input) && isOpposed(table, seat) && isPast(table, { kind: 'move', seat }))
      refuse('It is too late for smoke this turn: the artillery fires before aircraft are placed.');
    if (!asksOdds(input) && (input.dedicated === undefined || input.caller === undefined))
      refuse(`Whether ${battery} answers depends on dedicated: and caller:. Give both.`, [
        smokeChoice(table, { ...input, seat }),
      ]);
    return { ...markingRequest(input, table.options), seat, name: battery };
  },
  resolve: (request: Marking, dice) => callFire(request, dice),
  explain: (request) => [needs(request)],
  label: (answered) => (answered ? 'Marked' : 'No smoke'),
  report: (answered, request) => ({
    headline: answered
      ? `${does(request.name, 'marks')} ${request.where ?? 'the point'} with smoke`
      : `${does(request.name, 'does', 'do')} not answer: no smoke`,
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

export const sightingText = (range: number, reach: number): string =>
  `${range}″ counts as ${Number((range + SPOTTER_EXTRA_RANGE).toFixed(2))}″ from a spotter, and that target is seen at ${reach + SPOTTER_EXTRA_RANGE}″`;

function typedCall(input: InputOf<typeof CALL_FIELDS>, rules: Options): Call {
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

function requireCallDue(table: CdtobTable, spotter: Aircraft, input: InputOf<typeof CALL_FIELDS>): void {
  const { name, seat, id } = spotter;
  if (isOpposed(table, seat)) {
    if (!spotter.sortie?.mission) refuse(`Place ${name} first, so that flak can fire at it.`, [placeChoice(spotter)]);
    if (isPast(table, { kind: 'spot', seat })) refuse(`It is too late for ${name} to call fire this turn.`);
    if (awaitsDefender(table, spotter)) refuseNow(table);
  }
  if ([input.range, input.target, input.posture, input.battery].includes(undefined)) {
    const choice = callFireChoice(id, diceField(table));
    refuse(`${name}’s call depends on range:, target:, posture: and battery:. Give all four.`, [
      { ...choice, input: { ...input, rolled: undefined, ...choice.input } },
    ]);
  }
}

const isSpotter = ({ profile }: Aircraft): boolean => profile.role === 'spotter';

export const callFireAction = resolver('call-fire', {
  description: 'A spotter aircraft calls artillery',
  only: 'own',
  namesUnit: ({ spotter }, table) => spotter !== undefined || ownAloft(table, isSpotter).length > 0,
  quick: typedCall,
  due: ({ spotter }, table) => isDueFor(table, spotter, 'strike'),
  gather(input, table): Call {
    const spotter = ownUnit(
      table,
      input.spotter ?? wantActor('spotter', ownAloft(table, isSpotter), 'No spotter of yours can call fire.'),
      'aircraft',
    );
    requireFlying(spotter);
    const unfit = whyTypeCannot(spotter.profile, 'spot');
    if (unfit) refuse(`${unfit}.`);
    const fighter = enemyFighterOver(table.view, spotter.seat);
    if (fighter) refuse(`${fighter.name} is over the table, so ${spotter.name} evades and cannot call fire this turn.`);
    const caller = held(spotter, 'pilot', spotter.pilot, input.caller);
    if (!asksOdds(input)) requireCallDue(table, spotter, input);
    return { ...typedCall(input, table.options), id: spotter.id, name: spotter.name, caller };
  },
  resolve: (call: Call, dice) => callFire(call, dice),
  explain: explainCall,
  label: (answered) => (answered ? 'The battery fires' : 'No answer'),
  report: (answered, call) => ({
    headline: `${does(call.name, 'calls')} fire${call.target ? ` on ${call.target}` : ''}, and ${answered ? 'the battery answers' : `${agreeing(call.name, 'gets')} no answer`}`,
    reasons: explainCall(call),
    next: answered && !call.target ? 'Next: resolve the fire by your usual artillery rules' : undefined,
  }),
  apply(_answered, { id }, play) {
    if (id) sortieOf(play.state, id, 'spot').end = 'acted';
    return undefined;
  },
});
