import { seededRandom } from '../../src/dice/random.ts';
import { commandFor } from '../../src/engine/contract/rule-set.ts';
import { ONLOOKER, seatViewer } from '../../src/engine/facts.ts';
import { newGame, startGame } from '../../src/engine/lifecycle/starting.ts';
import { survivors } from '../../src/engine/lifecycle/veterans.ts';
import { tableOf } from '../../src/engine/loaded.ts';
import { consult } from '../../src/engine/orders/acting.ts';
import { answer, botAnswer } from '../../src/engine/orders/automatic.ts';
import { correct, removeUnit } from '../../src/engine/orders/corrections.ts';
import { choicesFor } from '../../src/engine/orders/prompts.ts';
import { Session } from '../../src/engine/session.ts';
import { plainText } from '../../src/report/text.ts';

export function textOf(reports) {
  const lines = reports.flatMap((report) => [
    report.headline,
    report.dice,
    ...(report.reasons ?? []),
    ...(report.sections ?? []).flatMap(({ title, lines }) => [title, ...lines]),
    report.next,
    report.footnote,
    ...(report.choices ?? []).map(({ label }) => `[${label}]`),
  ]);
  return plainText(lines.filter(Boolean).join('\n'));
}

/** A command must never change the committed game or the scenario in place; frozen, they throw if it tries. */
function freeze(value) {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value))
    for (const part of Object.values(Object.freeze(value))) freeze(part);
  return value;
}

/** No button may carry an option that its command would refuse. */
export function checkButtons(rules, choices = []) {
  for (const { command, input, form = [] } of choices) {
    const inputs = rules.commands.get(command)?.inputs;
    const names = [...form, ...Object.keys(input).filter((name) => input[name] !== undefined)];
    const stray = inputs && names.find((name) => !(name in inputs));
    if (stray) throw new Error(`A button gives /${command} the option ${stray}`);
  }
}

/** A quick roll, query or odds with no game, as text: `quick(tgw, 'drop', { speed: 18, rolled: 'hit 4' })`. */
export function quick(rules, name, input = {}, seed = 1) {
  const context = { rules, loaded: undefined, user: 'anyone', random: seededRandom(seed) };
  return textOf([consult({ command: commandFor(rules, name), input }, context).report]);
}

/**
 * A game on the pure engine, with no Discord and no store. Each seat's user has the seat's name, and the umpire is
 * `umpire`. Players may use `rolled`. Refusals are thrown.
 */
export class Sandbox {
  facts = [];
  #commands = 0;

  constructor(rules, { scenario, options = {}, decks = [], seed = 1, seats, bots = [], umpire = true, veterans } = {}) {
    let keys = 0;
    this.rules = rules;
    this.scenario = freeze(scenario);
    this.random = seededRandom(seed);
    this.game = newGame({ rules, scenario, host: 'umpire', umpire, decks, newKey: () => `${seed}.${keys++}` });
    this.game.options = { 'real-dice': true, ...this.game.options, ...options };
    if (seats && !scenario) this.game.seats = seats.map((name) => ({ name, holders: [], bot: false }));
    for (const seat of this.game.seats) {
      if (bots === 'all' ? !seats || seats.includes(seat.name) : bots.includes(seat.name)) seat.bot = true;
      else if (!seat.bot && (!seats || seats.includes(seat.name))) seat.holders = [seat.name];
    }
    this.change({ user: 'umpire' }, (session) => startGame(session, veterans));
  }

  get state() {
    return this.game.board.state;
  }

  /** What a campaign would keep, for the next game's `veterans`. */
  survivors() {
    return JSON.parse(JSON.stringify(survivors(this, ({ seat }) => seat)));
  }

  unit(name) {
    return this.state.units.find((unit) => unit.name === name);
  }

  /** The table as a seat, `umpire`, or with no argument an onlooker, sees it. */
  table(seat) {
    return tableOf(this, seat ? seatViewer(seat) : ONLOOKER);
  }

  /** Commits one piece of work, and returns the text of all its facts, secret ones too. */
  change(actor, work, order = { command: '', input: {} }) {
    freeze(this.game);
    const session = new Session(this, actor, order, String(this.#commands + 1));
    work(session);
    this.last = session.close();
    for (const { report } of this.last.facts) checkButtons(this.rules, report.choices);
    this.#commands++;
    this.game = this.last.game;
    this.facts.push(...this.last.facts);
    return textOf(this.last.facts.map(({ report }) => report));
  }

  /** `game.do('Red', 'drop', { aircraft: 'Camel', rolled: 'hit 4' })`. A move with a preview needs `confirm: true`. */
  do(user, name, input = {}) {
    return this.give(user, { command: commandFor(this.rules, name), input });
  }

  /** The same for a whole order, such as a button. */
  give(user, order) {
    const context = { rules: this.rules, loaded: this, user, random: this.random };
    this.consulted = this.rules.commands.has(order.command) ? consult(order, context)?.report : undefined;
    checkButtons(this.rules, this.consulted?.choices);
    return this.consulted
      ? textOf([this.consulted])
      : this.change({ user }, (session) => answer(session, order), order);
  }

  /** Answers a prompt as a bot or a deadline would. */
  answer(prompt, order) {
    return this.change({ seat: prompt.seat }, (session) => answer(session, order), order);
  }

  /** The suggested answers to a prompt; by default, to the first. */
  choices(prompt = this.game.waiting[0]) {
    return choicesFor(this, prompt);
  }

  botAnswer(prompt, random = this.random) {
    return botAnswer(this, prompt, random);
  }

  /** Arranges a position directly: `game.arrange((state) => { state.units[0].fuel = 3; })`. */
  arrange(work) {
    return this.change({ user: 'umpire' }, (session) => work(session.edit().state, session));
  }

  done(user = 'umpire') {
    return this.give(user, { command: 'game done', input: {} });
  }

  correct(unit, what, value) {
    return this.change({ user: 'umpire' }, (session) => correct(session, unit, what, String(value)));
  }

  remove(unit) {
    return this.change({ user: 'umpire' }, (session) => removeUnit(session, unit));
  }
}
