import type { Random } from '../../dice/dice.ts';
import { randomDice } from '../../dice/thrown.ts';
import { withTypedDice } from '../../dice/typed.ts';
import { refuse, unlessRefused } from '../../report/refusal.ts';
import type { Choice, Input, Order, Report } from '../../report/report.ts';
import { optionName, slash } from '../../report/text.ts';
import type { Action, AnyResolver } from '../contract/actions.ts';
import { turnButton } from '../contract/actions.ts';
import { type Fields, type InputOf, readInput } from '../contract/inputs.ts';
import type { RuleSet } from '../contract/rule-set.ts';
import type { Table } from '../contract/table.ts';
import { type SeatId, speaksFor } from '../facts.ts';
import { type UserId, viewerOf } from '../game.ts';
import type { Loaded } from '../loaded.ts';
import { optionsOf, tableOf } from '../loaded.ts';
import { hasConsent } from '../people/consent.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';
import { withTags } from '../tags.ts';
import { withActor } from './actors.ts';
import { refuseAlliedTargets } from './allies.ts';
import { oddsReport } from './odds-report.ts';
import { catchUp, isLed } from './own-table.ts';
import { ENTERED_BY_HAND, perform } from './perform.ts';
import { closePrompts } from './prompts.ts';

type Checked = InputOf<Fields> & Input;

/** An answer that changes no game. */
export interface Consulted {
  report: Report;
  audience: 'caller' | 'everyone';
}

export interface Consulting {
  rules: RuleSet;
  /** The channel's running game, under any rules. */
  loaded: Loaded | undefined;
  user: UserId;
  /** The prompt named by the button that was pressed. */
  prompt?: string;
  /** For a quick roll. */
  random: Random;
  /** Odds that would take long throw `TooManyLeaves`. */
  brief?: boolean;
}

function actionFor(rules: RuleSet, { command }: Order): Action {
  return (
    rules.commands.get(command) ??
    refuse(`This game is not played by the rules that ${slash(`/${command}`)} belongs to.`)
  );
}

function refuseWrongTable({ only, name }: Action, { scenario }: Table): void {
  if (only === 'own' && scenario) refuse(`On the bot’s table the bot sees to ${name} itself.`, [turnButton()]);
  if (only === 'map' && !scenario) refuse(`${name} is for games on the bot’s table, which start with a scenario.`);
}

function refuseNoGame(rules: RuleSet, action: Action, loaded: Loaded | undefined): never {
  const quick = action.kind === 'resolver' && action.quick ? ' Name no unit for a quick roll.' : '';
  if (loaded) refuse(`The game here is ${loaded.rules.title}, not ${rules.title}.${quick}`);
  return refuse(`That needs a game of ${rules.title} in this channel, and there is none.${quick}`, [
    { label: 'Start a game', command: 'game new', input: { rules: rules.name } },
  ]);
}

function namesUnit(resolver: AnyResolver, input: Checked, table: Table | undefined): boolean {
  if (!resolver.quick || !resolver.gather) return !resolver.quick;
  if (resolver.namesUnit && table) return resolver.namesUnit(input, table);
  return Object.keys(input).some((name) => resolver.inputs[name]?.unit);
}

/** Gathers for an order that has been checked, with its actor filled in. */
function gathered(
  action: Exclude<Action, { kind: 'query' }>,
  order: Order,
  table: Table,
): { order: Order; held: unknown } {
  return withActor(order, (input) => {
    if (!table.scenario) refuseAlliedTargets(table, action.inputs, input);
    return action.gather?.(input, table);
  });
}

function oddsWithButton(
  resolver: AnyResolver,
  given: unknown,
  { command, input }: Order,
  { prompt, brief }: Pick<Consulting, 'prompt' | 'brief'>,
): Consulted {
  if (input.rolled !== undefined)
    refuse(`odds: rolls nothing, so it cannot go with ${optionName('rolled')}. Leave one out.`);
  const roll: Choice = { label: 'Roll it', style: 'primary', command, input: { ...input, odds: undefined }, prompt };
  return { audience: 'caller', report: { ...oddsReport(resolver, given, brief), choices: [roll] } };
}

function quickRoll(
  resolver: AnyResolver,
  given: unknown,
  { rolled }: Input,
  { random, loaded }: Consulting,
): Consulted {
  const dice = randomDice(random);
  const { outcome, line } =
    typeof rolled === 'string'
      ? withTypedDice(rolled, (typed) => resolver.resolve(given, typed))
      : { outcome: resolver.resolve(given, dice), line: dice.takeLine() };
  const report = { dice: line, ...resolver.report(outcome, given) };
  const notes = [report.footnote, rolled && ENTERED_BY_HAND, loaded && 'A quick roll: the game here is not affected'];
  report.footnote = notes.filter(Boolean).join(' · ') || undefined;
  return { audience: 'everyone', report };
}

/** Answers a quick roll, a query, odds or a preview. Undefined means that the order is for `act`. */
export function consult(order: Order, context: Consulting): Consulted | undefined {
  const { rules, loaded, user } = context;
  const action = actionFor(rules, order);
  const input = readInput(action.inputs, order.input);
  const checked = { command: order.command, input };
  const ours = loaded?.rules === rules ? loaded : undefined;
  const table = ours && tableOf(ours, viewerOf(ours.game, user));
  const options = table?.options ?? rules.defaults;

  if (action.kind === 'query') {
    if (table) refuseWrongTable(action, table);
    return { audience: 'caller', report: withActor(checked, (filled) => action.answer(filled, table, options)).held };
  }
  if (action.kind === 'resolver' && !namesUnit(action, input, table)) {
    const given = action.quick?.(input, options, table?.view);
    return input.odds
      ? oddsWithButton(action, given, order, { brief: context.brief })
      : quickRoll(action, given, input, context);
  }
  if (!ours || !table) return refuseNoGame(rules, action, loaded);
  refuseWrongTable(action, table);
  if (action.kind === 'resolver') {
    if (!input.odds) return undefined;
    const { held, order: filled } = gathered(action, checked, table);
    return oddsWithButton(action, held, filled, context);
  }
  if (!action.preview || input.confirm || ours.game.status !== 'playing') return undefined;

  const { held, order: filled } = gathered(action, checked, table);
  const preview = action.preview(held, table);
  const prompt = context.prompt ?? ours.game.waiting.find(({ seat }) => speaksFor(table.viewer, seat))?.id;
  const confirm: Choice = { ...filled, label: 'Confirm', style: 'primary', input: { ...filled.input, confirm: true } };
  const legal = (preview.choices ?? []).filter(
    ({ command, input, form }) =>
      form ||
      command !== order.command ||
      unlessRefused(() => gathered(action, { command, input: readInput(action.inputs, input) }, table)),
  );
  const choices = [confirm, ...(preview.scene ? withTags(legal, table.view.units) : legal)].map(
    (choice): Choice => ({ prompt, ...choice }),
  );
  if (prompt) choices.push({ label: 'Back', command: 'game turn', input: { prompt } });
  return {
    audience: 'caller',
    report: { footnote: 'A preview: nothing happens until you confirm', ...preview, choices },
  };
}

function suffererAgrees(session: Session, order: Order, { seat, wish }: { seat: SeatId; wish: string }): boolean {
  const needs = powers.enterResult(session.game, session.viewer, seat);
  if (needs.length === 0) return true;
  if ('seat' in session.actor) refuse(`That needs ${seat}’s consent, so it cannot be given in advance.`);
  // Pinned, so that what is agreed to is what happens.
  session.order = order;
  return hasConsent(session, needs, wish, { oneOfMany: true });
}

/** Carries out a rule set's order in a game. */
export function act(session: Session, order: Order): void {
  const action = actionFor(session.rules, order);
  if (action.kind === 'query') refuse(`${slash(`/${order.command}`)} is a question, not a move.`);
  const input = readInput(action.inputs, order.input);
  let { table } = session;
  refuseWrongTable(action, table);
  if (!table.viewer.umpire && table.viewer.seats.length === 0)
    refuse('You are not playing in this game. Take a seat first.', [
      { label: 'Join', command: 'game join', input: {} },
    ]);
  if (action.kind === 'resolver' || !action.setUp || session.scenario) session.requirePlaying();

  const checked = { command: order.command, input };
  if (isLed(session) && action.due) {
    // It will never be due, so “not now” would mislead.
    refuseAlliedTargets(table, action.inputs, input);
    session.advance();
    // `due` may want an actor, as `gather` does.
    catchUp(session, () => withActor(checked, (filled) => action.due?.(filled, session.table)).held === true);
    table = session.table;
  }
  const rolled = typeof input.rolled === 'string' ? input.rolled : undefined;
  if (rolled !== undefined) {
    if (!table.viewer.umpire && !optionsOf(session)['real-dice'])
      refuse(
        `In this game only the umpire may enter dice by hand. To allow it: ${slash('/game options option:real-dice value:yes')}.`,
      );
    session.reveal();
  }
  if (action.kind === 'move') {
    const { held, order: filled } = gathered(action, checked, table);
    if (action.consent && !suffererAgrees(session, filled, action.consent(held))) return;
    const wish = action.changesMap?.(held, table);
    if (wish) session.order = filled;
    if (wish && !hasConsent(session, powers.changeMap(session), wish)) return;
    if (!action.discreet) session.play().involve(held);
    action.apply(held, session.play());
  } else {
    if (!namesUnit(action, input, table)) refuse(`Name a unit for ${slash(`/${order.command}`)} to count in the game.`);
    perform(session.play(), action, gathered(action, checked, table).held, { rolled });
  }
  // A secret order that changes nothing in the open leaves the table's buttons as they are.
  if (!action.discreet || session.facts.some(({ audience }) => audience === 'everyone'))
    closePrompts(session.game, (seat) => speaksFor(table.viewer, seat));
  session.advance();
}
