import { refuse } from '../../report/refusal.ts';
import type { Choice, Input, Report, Section } from '../../report/report.ts';
import { capitalised, clip, dateAndTime, listed, plural, strong } from '../../report/text.ts';
import { type SeatId, seatViewer, UMPIRE } from '../facts.ts';
import { allianceOf, type Game, isEmpty } from '../game.ts';
import { hasOwnMap, type Loaded, optionsOf, plotsOf, tableOf } from '../loaded.ts';
import { NO_ORDERS, secretOrderPrompts } from '../orders/prompts.ts';
import { dated } from './clock.ts';
import { type Desk, type Dispatch, emptyDesk } from './desk.ts';
import { delayText } from './dispatches.ts';
import { haveMoved } from './plots.ts';
import { turnToEnd, writtenAt } from './post.ts';
import { ordersOf } from './secret-orders.ts';

const LONGEST_EXTRACT = 200;
/** Dispatches and drafts, of which one drop-down holds no more. */
const MOST_LISTED = 25;
const MOST_DRAFTS_LISTED = 10;

const BACK: Choice = { label: 'Back to the inbox', command: 'umpire inbox', input: {} };

const extract = (text: string): string => clip(text.replace(/\s+/g, ' '), LONGEST_EXTRACT);

const write = (label: string, input: Input, ...first: string[]): Choice => ({
  label,
  command: 'umpire whisper',
  input,
  form: [...first, 'text', 'file', 'draft'],
});

function route(game: Game, dispatch: Dispatch): string {
  const { from, to, due } = dispatch;
  const fate = due === undefined ? 'waits for you' : `arrives as turn ${due} begins`;
  return `${from} ${to === null ? 'asks' : `to ${to}`}, ${writtenAt(game, dispatch)}${to === null ? '' : `, ${fate}`}`;
}

/** Those of a round that is still open are the umpire's to read only if they are written to the umpire. */
function ordersIn({ secretOrders }: Game, desk: Desk): Desk['orders'] {
  const open = secretOrders?.to === 'umpire' ? secretOrders : undefined;
  return [...desk.orders, ...(open?.given.map((given) => ({ ...given, round: open.round })) ?? [])];
}

function orderSections(loaded: Loaded, desk: Desk): Section[] {
  const { game, rules } = loaded;
  const moved = haveMoved(game);
  return game.seats.flatMap(({ name }) => {
    const drafted = desk.drafts.some(({ to }) => to.includes(name));
    const orders = ordersIn(game, desk).filter(({ seat }) => seat === name);
    const written = orders.map((order, index): Section => {
      const { round, text } = order;
      const answered = desk.orders.includes(order) && desk.answered.includes(name);
      const state = drafted ? ', report drafted' : answered ? ', answered' : '';
      const lines = !moved && index === 0 ? ordersOf(loaded, name, text) : moved && text === NO_ORDERS ? [] : [text];
      return { title: `${name}’s orders, round ${round}${state}`, lines };
    });
    const plots = moved || orders.length === 0 ? plotsOf(loaded, name) : [];
    const outcome = moved ? (rules.ownMap?.plots.outcome(tableOf(loaded, seatViewer(name)), name) ?? []) : [];
    return [
      ...written,
      { title: `${name} after the moves`, lines: outcome },
      { title: `${name}’s plots ${moved ? 'for the next turn' : 'so far'}`, lines: plots },
    ];
  });
}

function missingLines(game: Game, deadlines: ReadonlyMap<SeatId, number>): string[] {
  return secretOrderPrompts(game).map(({ seat }) => {
    const due = deadlines.get(seat);
    const empty = game.seats.some((each) => each.name === seat && isEmpty(each));
    return `${strong(seat)}${empty ? ', which has no player' : ''}: ${due ? `due ${dateAndTime(due)}` : 'no deadline'}`;
  });
}

function nextSteps(loaded: Loaded, desk: Desk): Choice[] {
  const { game, scenario } = loaded;
  const step = (label: string, command: string, input = {}): Choice => ({ label, command, input });
  const answering = desk.orders.length > 0;
  const endsTurns = !scenario && !optionsOf(loaded)['turn-order'];
  const send = step('Send the reports', 'umpire send');
  const next = step('Send, and begin the next turn', 'umpire next', { turn: turnToEnd(game) });
  const plotted = game.seats.some(({ name }) => plotsOf(loaded, name).length > 0);
  const sendDrafts = desk.drafts.length > 0 ? [step('Send the drafts now', 'umpire send')] : [];
  if (hasOwnMap(loaded) && (answering || plotted || game.secretOrders || haveMoved(game))) {
    const ready = secretOrderPrompts(game).length === 0 || answering;
    const go = step(ready ? 'Make the moves' : 'Move without the rest', 'map go', { anyway: true });
    const [first = next, ...rest] = haveMoved(game) ? [] : ready && endsTurns ? [go, next] : [go];
    return [{ ...first, style: ready ? 'primary' : undefined }, ...rest, ...sendDrafts];
  }
  if (answering) return endsTurns ? [{ ...next, style: 'primary' }, send] : [{ ...send, style: 'primary' }];
  return [
    game.secretOrders ? step('Go on without the rest', 'orders reveal') : step('Call for orders', 'orders call'),
    ...sendDrafts,
  ];
}

/** For the umpire alone. `deadlines` has the time by which each seat's orders are due. */
export function inboxReport(loaded: Loaded, deadlines: ReadonlyMap<SeatId, number>): Report {
  const { game, rules } = loaded;
  const desk = game.desk ?? emptyDesk();
  const drafts = desk.drafts.slice(0, MOST_DRAFTS_LISTED);
  const dispatches = desk.dispatches.toSorted((one, other) => (one.due ?? 0) - (other.due ?? 0)).slice(0, MOST_LISTED);
  const linesOf = (some: Dispatch[]): string[] =>
    some.map((dispatch) => `${strong(route(game, dispatch))}: ${extract(dispatch.text)}`);
  const sections = [
    ...orderSections(loaded, desk),
    { title: 'Orders still to come', lines: missingLines(game, deadlines) },
    { title: 'Questions', lines: linesOf(dispatches.filter(({ to }) => to === null)) },
    { title: 'Dispatches', lines: linesOf(dispatches.filter(({ to }) => to !== null)) },
    {
      title: `Drafted reports: ${desk.drafts.length}`,
      lines: drafts.map(
        ({ to, text, picture }) => `${strong(listed(to))}${picture ? ', with a picture' : ''}: ${extract(text)}`,
      ),
    },
  ].filter(({ lines }) => lines.length > 0);
  const more = desk.dispatches.length - dispatches.length;
  const opener = (menu: string, label: string, item: number): Choice => ({ ...BACK, label, menu, input: { item } });
  const writers = new Set(ordersIn(game, desk).map(({ seat }) => seat));
  return {
    headline: dated(game, `Your inbox, ${rules.turnName} ${game.board.turn}`),
    reasons: sections.length > 0 ? [] : ['There is nothing in it.'],
    sections,
    next: more > 0 ? `${plural(more, 'more dispatch waits', 'more dispatches wait')} behind these.` : undefined,
    footnote: delayText(desk.delay),
    tone: 'secret',
    scene: hasOwnMap(loaded) ? rules.ownMap?.scene(tableOf(loaded, seatViewer(UMPIRE)), {}) : undefined,
    choices: game.ending
      ? []
      : [
          ...nextSteps(loaded, desk),
          ...[...writers].map((seat) => write(`Answer ${seat}…`, { seat, draft: true })),
          write('Write a report…', { draft: true }, 'seat'),
          ...dispatches.map((each) =>
            opener('Open a dispatch…', `${route(game, each)}: ${extract(each.text)}`, each.id),
          ),
          ...desk.drafts
            .slice(0, MOST_LISTED)
            .map(({ id, to, text }) => opener('Open a draft…', `Draft to ${listed(to)}: ${extract(text)}`, id)),
        ],
  };
}

function dispatchChoices(game: Game, { id, from, to }: Dispatch): Choice[] {
  const decide = (label: string, input: Input): Choice => ({
    label,
    command: 'umpire dispatch',
    input: { id, ...input },
  });
  if (to === null) return [write('Answer…', { seat: from, question: id }), decide('Put it aside', { fate: 'lose' })];
  const isAlly = ({ name }: { name: SeatId }): number => Number(allianceOf(game, from).includes(name));
  const others = game.seats.filter(({ name }) => name !== from && name !== to).sort((a, b) => isAlly(a) - isAlly(b));
  return [
    { ...decide('Deliver now', { fate: 'deliver' }), style: 'primary' },
    decide('Next turn', { fate: 'delay', turns: 1 }),
    { ...decide('Later…', { fate: 'delay' }), form: ['turns'] },
    { ...decide('Lose it', { fate: 'lose' }), style: 'danger' },
    ...others.map(({ name }) => decide(`Hand it to ${name}`, { fate: 'intercept', seat: name })),
  ];
}

/** One dispatch or draft in full, with what can be done with it. */
export function itemReport(game: Game, item: number): Report {
  const dispatch = game.desk?.dispatches.find(({ id }) => id === item);
  if (dispatch) {
    const choices = [...dispatchChoices(game, dispatch), BACK];
    return { headline: capitalised(route(game, dispatch)), reasons: [dispatch.text], tone: 'secret', choices };
  }
  const { to, text, picture } =
    game.desk?.drafts.find(({ id }) => id === item) ?? refuse('That has been dealt with.', [BACK]);
  return {
    headline: `Draft to ${listed(to)}`,
    reasons: [text],
    pictures: picture ? [picture] : undefined,
    tone: 'secret',
    choices: [
      write('Change it…', { seat: to.join(', '), text, draft: true, replaces: item }, 'seat'),
      { label: 'Discard it', style: 'danger', command: 'umpire discard', input: { id: item } },
      BACK,
    ],
  };
}
