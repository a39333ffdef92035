import type { Report, Section } from '../../toolkit.ts';
import { gridReference, headingText, listed, plural, scoreSection, signed, speaksFor } from '../../toolkit.ts';
import { ordersReport } from '../actions/orders.ts';
import type { EpicTable } from '../kit.ts';
import { isFlyer, ORDER_NAMES } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { PHASE_NAMES } from '../turn-order.ts';
import { carrierOf, hasFacing, isAlive, isInert, isOnTable, opponentsOf, unitsOf } from './detachments.ts';
import { talliesOf } from './scoring.ts';

const NERVE_NAMES = { steady: '', shaken: 'morale test due', tested: 'broken', 'falling-back': 'falling back' };

export function describe(unit: Detachment, { view, scenario }: EpicTable): string {
  const { profile, fired, at } = unit;
  if (!isAlive(unit)) return `${profile.name} · destroyed`;
  const heading = hasFacing(unit) ? ` heading ${headingText(at.heading)}` : '';
  const transport = carrierOf(view, unit);
  const foes = opponentsOf(view, unit).map(({ name }) => name);
  const firedNames = profile.weapons.filter((_, index) => fired.includes(index)).map(({ name }) => name);
  return [
    scenario && isOnTable(unit) && `${gridReference(scenario.table, at)}${heading}`,
    unit.reserve ? 'in reserve' : isFlyer(unit) && (unit.elevation === 'ground' ? 'landed' : unit.elevation),
    transport && `aboard ${transport.name}`,
    `${profile.name} ${unit.models}/${unit.size}`,
    (unit.fullStrength ?? 0) > unit.size && `${unit.fullStrength} at full strength`,
    `save ${profile.save === 0 ? 'none' : `${profile.save}+`}`,
    !isInert(unit) && `CAF ${signed(profile.caf)}`,
    unit.order ? ORDER_NAMES[unit.order] : unit.ordered && 'order hidden',
    unit.moved ? 'moved' : unit.spent > 0 && `${Math.round(unit.spent * 100)}% of its move used`,
    fired.length > 0 && (fired.length >= profile.weapons.length ? 'fired' : `fired ${listed(firedNames)}`),
    foes.length > 0 && `fighting ${listed(foes)}`,
    unit.waitsFor.length > 0 && !unit.moved && 'moves after its attackers',
    NERVE_NAMES[unit.nerve],
    profile.hull === 'warp-palace' && plural(unit.chaosCards, 'Chaos Card'),
    unit.kills > 0 && plural(unit.kills, 'kill'),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function status({ view, seats, options, scenario }: EpicTable): Section[] {
  const last = scenario ? ` · the game ends after turn ${scenario.turns}` : '';
  const phase = view.agenda[0] ? [`${PHASE_NAMES[view.agenda[0].kind]}${last}`] : [];
  return [
    { title: 'Phase', lines: phase },
    scoreSection(talliesOf(view, seats, options)),
    { title: 'Objectives', lines: view.objectives.map(({ name, seat }) => `${name}: ${seat}`) },
  ];
}

export function secrets({ view, viewer, seats }: EpicTable): Report[] {
  return seats
    .filter((seat) => speaksFor(viewer, seat) && unitsOf(view, seat).length > 0)
    .map((seat) => ordersReport(view, seat));
}
