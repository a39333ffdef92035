import { held, listed, needed, perform, plural, refuse } from '../../toolkit.ts';
import { aircraftAt, countsUnless, dueAt, type Moment } from '../go.ts';
import type { BomberPlay } from '../kit.ts';
import { barrageOn } from '../map/sky.ts';
import type { Aircraft, Seen } from '../records/aircraft.ts';
import { owe } from '../records/cards.ts';
import { type Barrage, flak as barrage, FLAK_RANGE } from '../resolvers/flak.ts';
import { readNumbers } from './crews.ts';
import { move, resolver } from './inputs.ts';
import { inPlay } from './lookup.ts';

const UNDER_FLAK: Moment = { steps: ['flak'], rule: 'meets all its flak at once, straight after its move' };
const MOST_BATTERIES = 12;
export const cardsLabel = (cards: number): string[] => [plural(cards, 'card'), ...(cards > 0 ? ['Any damage'] : [])];

export function readRanges(option: string, typed: string | undefined, ...first: number[]): number[] {
  const ranges = [...first, ...(typed === undefined ? [] : readNumbers(option, typed, 0, 99))];
  if (ranges.length > MOST_BATTERIES) refuse(`Give at most ${MOST_BATTERIES} batteries at a time.`);
  if (ranges.some((hexes) => hexes > FLAK_RANGE))
    refuse(`Flak reaches only ${FLAK_RANGE} hexes. Leave out any battery further off.`);
  return ranges;
}

interface UnderFlak {
  barrage: Barrage;
  aircraft?: Seen;
}

export const flak = resolver('flak', {
  description: 'Flak at the end of a move',
  only: 'own',
  namesUnit: countsUnless('height'),
  due: dueAt(UNDER_FLAK),
  quick({ range, height, more, ju88 = false }, options): UnderFlak {
    const ranges = readRanges('more', more, range);
    return {
      barrage: {
        ranges,
        height: needed(height, 'height', 'aircraft'),
        friendly: ju88,
        cover: 0,
        cap: options['flak-cap'],
      },
    };
  },
  gather(input, table): UnderFlak & { aircraft: Seen } {
    const aircraft = aircraftAt(table, input.aircraft, UNDER_FLAK);
    held(aircraft, 'height', aircraft.track.height, input.height);
    if (input.ju88 !== undefined) held(aircraft, 'type', aircraft.kind, input.ju88 ? 'ju88' : 'lancaster');
    return {
      aircraft,
      barrage: barrageOn(aircraft, readRanges('more', input.more, input.range), table.options, table.view.weather),
    };
  },
  resolve: (given, dice) => barrage(given.barrage, dice),
  report({ fired, cards }, { aircraft, barrage: { height, cover, cap, friendly } }) {
    const name = aircraft?.name ?? (friendly ? 'the JU88' : 'the aircraft');
    if (!fired) return { headline: `The flak recognises ${name} and holds its fire` };
    const mistake = friendly ? ', taking it for a Blenheim' : '';
    const why = `Each battery rolls 2D6, less ${listed(['its range', `height ${height}`, ...(cover ? [`${cover} for cloud`] : [])])}`;
    return {
      headline:
        cards > 0 ? `Flak hits ${name}${mistake}: ${plural(cards, 'damage card')}` : `Flak misses ${name}${mistake}`,
      reasons: aircraft?.track.at && cards === 0 ? undefined : [cap > 0 ? `${why}, for at most ${cap} cards` : why],
      tone: cards > 0 ? 'bad' : 'good',
    };
  },
  label: ({ cards }) => cardsLabel(cards),
  explain: ({ barrage: { ranges, height } }) => [`2D6 less the range (${ranges.join(', ')}) and height ${height}`],
  apply({ cards }, { aircraft }, play) {
    if (!play.scenario) inPlay(play, aircraft).track.go.flak = [];
    owe(play, { deck: 'damage', count: cards, to: aircraft.id });
    return undefined;
  },
});

/** The batteries that were given with its move fire, with real dice if they were `rolled`. */
export function meetReportedFlak(play: BomberPlay, aircraft: Aircraft, rolled?: string): void {
  const ranges = aircraft.track.go.flak;
  if (ranges?.length)
    perform(
      play,
      flak,
      { aircraft, barrage: barrageOn(aircraft, ranges, play.options, play.state.weather) },
      { rolled },
    );
}

export const noFlak = move('no-flak', {
  description: 'No battery is within 3 hexes',
  hidden: true,
  only: 'own',
  due: dueAt(UNDER_FLAK),
  gather: ({ aircraft }, table) => aircraftAt(table, aircraft, UNDER_FLAK),
  apply(seen, play) {
    const aircraft = inPlay(play, seen);
    aircraft.track.go.flak = [];
    play.tell('everyone', { headline: `No flak is in range of ${aircraft.name}` }, 'routine');
  },
});
