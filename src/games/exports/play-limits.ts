import { checkCards } from '../../engine/cards/decks.ts';
import { chartsSeenBy, MOST_CHARTS } from '../../engine/charts/in-play.ts';
import { readInput, readValue } from '../../engine/contract/inputs.ts';
import { ONLOOKER, seatViewer, UMPIRE } from '../../engine/facts.ts';
import { SEAT_NAMES, startGame } from '../../engine/lifecycle/starting.ts';
import { type Loaded, tableOf } from '../../engine/loaded.ts';
import { folded } from '../../engine/names.ts';
import { MOST_QUEUED } from '../../engine/standing-orders/giving.ts';
import { MOST_UNITS, UNIT_ID_MARK } from '../../engine/units.ts';
import { checkLength } from '../../formats/charts/chart.ts';
import { checkCover } from '../../formats/charts/dice.ts';
import { rehearsal } from '../../formats/rehearsal.ts';
import { shippedWith } from '../../formats/shipped.ts';
import { at } from '../../formats/upload.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';

function refuseTwice(what: string, names: readonly string[]): void {
  const taken = new Set<string>();
  for (const name of names) {
    if (taken.has(folded(name))) refuse(`It has two ${what} called ${quoted(name)}.`);
    taken.add(folded(name));
  }
}

function checkUnits({ game, rules }: Loaded): void {
  const { units } = game.board.state;
  // The limit counts only the units that a seat knows of, and on the players' own map they can be hidden.
  if (units.length > MOST_UNITS * (rules.ownMap ? game.seats.length : 1))
    refuse(`A game can hold at most ${MOST_UNITS} units.`);
  refuseTwice(
    'units',
    units.map(({ id }) => id),
  );
  for (const { id, name, seat: owner, hidden } of units) {
    if (!game.seats.some((each) => each.name === owner)) refuse(`${name} belongs to ${owner}, which is not a seat.`);
    if (rules.ownMap) continue;
    if (hidden) refuse(`${name} is hidden, and these rules hide no units.`);
    if (!(Number(id.slice(UNIT_ID_MARK.length)) <= game.serial.units))
      refuse(`${name} has an id that is yet to be given.`);
  }
}

/** On the bot's table, every seat and unit comes from the scenario. */
function checkForces({ game, rules, scenario }: Loaded): void {
  if (!scenario) return;
  const fresh = rehearsal({ rules, scenario, decks: shippedWith(rules).decks });
  startGame(fresh);
  for (const { name } of game.seats)
    if (!fresh.game.seats.some((seat) => seat.name === name)) refuse(`${name} is not a seat in its scenario.`);
  const most = game.status === 'setup' ? 0 : fresh.game.board.state.units.length;
  if (game.board.state.units.length > most) refuse('It has more units than its scenario has set up.');
}

/** It is for a game that has been tried out, since the rules take for granted that a state makes sense. */
export function checkPlaces(loaded: Loaded): void {
  if (!loaded.scenario || loaded.game.board.state.units.length === 0) return;
  const [stray] = loaded.rules.map?.strays(tableOf(loaded, seatViewer(UMPIRE))) ?? [];
  if (stray) refuse(`${stray} is off the table, or bound for a point that is.`);
}

function checkDecksAndCharts({ game, rules }: Loaded): void {
  const { decks, charts = [] } = game.board;
  refuseTwice(
    'decks',
    decks.map(({ name }) => name),
  );
  for (const { name, cards, role } of decks)
    at(name, () => {
      checkCards(cards);
      for (const { effect } of cards) if (role && effect) rules.decks?.checkEffect(role, effect);
    });
  for (const role of rules.decks?.roles ?? [])
    if (!decks.some((deck) => deck.role === role)) refuse(`It has no ${role} deck.`);
  // Each seat, and the umpire, can have its own secret ones.
  if (chartsSeenBy(game, ONLOOKER).length > MOST_CHARTS || charts.length > MOST_CHARTS * (SEAT_NAMES.length + 1))
    refuse(`A game can hold at most ${MOST_CHARTS} charts.`);
  for (const chart of charts)
    at(chart.name, () => {
      checkLength(chart);
      checkCover(
        chart.rows.map((row, index) => ({ ...row, number: index + 1 })),
        chart.roll,
        'Row',
      );
    });
}

function checkOrders({ game, rules }: Loaded): void {
  for (const { seat: owner, order } of game.queued) {
    const { inputs } = rules.commands.get(order.command) ?? refuse(`${quoted(order.command)} cannot be queued.`);
    at('A queued move', () => readInput(inputs, order.input));
    if (game.queued.filter((other) => other.seat === owner).length > MOST_QUEUED)
      refuse(`A seat can queue at most ${MOST_QUEUED} moves.`);
  }
}

export function checkLimits(loaded: Loaded): void {
  const { game, rules, scenario } = loaded;
  refuseTwice(
    'seats',
    game.seats.map(({ name }) => name),
  );
  if ((game.status === 'ended') !== (game.ending !== null)) refuse('It does not agree on whether the game has ended.');
  if (!scenario && game.seats.some(({ bot }) => bot)) refuse('Bots play only on the bot’s table.');
  for (const [name, value] of Object.entries(game.options)) {
    const option = Object.hasOwn(rules.options, name) ? rules.options[name] : undefined;
    if (!option || readValue(name, option.field, value) !== value)
      refuse(`${quoted(`${name}: ${value}`)} is not an option of these rules.`);
  }
  checkUnits(loaded);
  checkForces(loaded);
  checkDecksAndCharts(loaded);
  checkOrders(loaded);
}
