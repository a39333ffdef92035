import { type Choice, type Report, rollsButton, speaksFor, strong, type Unit, type Viewer } from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import { LOST, type RecordCard, type Track } from '../state.ts';
import type { SeenUnit } from '../view.ts';
import { clausesOf, valueText } from './track-language.ts';

const TRACKS_WITH_BUTTONS = 4;
const MOST_BOXES = 20;

export const cardButton = ({ id, name }: Unit): Choice => button(`${name}’s card`, 'unit show', { unit: id });

export function trackLine(track: Track): string {
  const clauses = clausesOf(track).join(', ');
  return `${track.name} ${valueText(track)}${clauses && ` (${clauses})`}`;
}

/** The card's secret part, or its open part, on one line. */
export function summaryOf({ tracks, conditions }: RecordCard, secret: boolean): string {
  return [
    ...tracks.filter((track) => track.secret === secret).map((track) => `${track.name} ${valueText(track)}`),
    ...conditions.filter((each) => each.secret === secret && each.name !== LOST).map(({ name }) => name),
  ].join(', ');
}

/** Hit boxes, for a track that ends in the unit's loss. */
function boxes({ value, full, limit }: Track): string {
  if (!limit) return '';
  const [all, left] = [full, value].map((each) => (limit.rising ? limit.at - each : each - limit.at));
  if (!all || left === undefined || all > MOST_BOXES || left > all || ![all, left].every(Number.isInteger)) return '';
  return ` ${'■'.repeat(Math.max(0, left))}${'□'.repeat(Math.max(0, all - Math.max(0, left)))}`;
}

function usualButtons({ id, tracks, conditions, lost, at }: SeenUnit): Choice[] {
  const change = (label: string, text: string, menu?: string): Choice =>
    button(label, 'unit set', { unit: id, change: text }, { menu });
  // Those that can lose the unit are the ones that are marked most.
  const usual = tracks.toSorted((one, other) => Number(!one.limit) - Number(!other.limit));
  const more = 'More changes…';
  return [
    button('Change…', 'unit set', { unit: id }, { form: ['change', 'secret'], style: 'primary' }),
    ...usual.flatMap(({ name }, index) => {
      const menu = index < TRACKS_WITH_BUTTONS ? undefined : 'Other tracks…';
      return [change(`${name} −1`, `${name} -1`, menu), change(`${name} +1`, `${name} +1`, menu)];
    }),
    ...conditions.flatMap(({ name, secret }) => [
      change(`No longer ${name}`, `-${name}`, more),
      ...(secret ? [change(`Announce: ${name}`, `+${name}`, more)] : []),
    ]),
    ...(lost ? [] : [change('It is lost', `+${LOST}`, more)]),
    rollsButton(id),
    ...(at
      ? [
          button('Move…', 'unit move', { unit: id }, { form: ['to', 'facing'] }),
          button('Plot…', 'unit plot', { unit: id }, { form: ['to', 'facing'] }),
        ]
      : []),
  ];
}

export function cardReport(unit: SeenUnit, viewer: Viewer): Report {
  const linesOf = (secret: boolean): string[] => [
    ...unit.tracks.filter((track) => track.secret === secret).map((track) => trackLine(track) + boxes(track)),
    ...unit.conditions.filter((each) => each.secret === secret && each.name !== LOST).map(({ name }) => strong(name)),
  ];
  const notes = (unit.details ?? []).map(({ label, value }) => `${label}: ${value}`);
  return {
    headline: `${unit.ownName} (${unit.seat})${unit.hidden ? ', hidden' : ''}${unit.lost ? ': lost' : ''}`,
    reasons: linesOf(false),
    sections: [
      { title: 'Secret', lines: linesOf(true) },
      { title: 'Notes', lines: notes },
    ].filter(({ lines }) => lines.length > 0),
    choices: speaksFor(viewer, unit.seat) ? usualButtons(unit) : [],
  };
}
