import assert from 'node:assert/strict';
import { pick, seededRandom } from '../../src/dice/random.ts';
import { MOST_IN_MENU } from '../../src/report/report.ts';
import { Sandbox } from './sandbox.ts';

const MOST_DECISIONS = 2000;
const MOST_NUDGES = 4;

/** All of them must reach a phone: five rows, each of five buttons or one menu, and no two entries alike. */
function checkLayout(choices) {
  const menus = [...new Set(choices.flatMap(({ menu }) => menu ?? []))];
  const count = (menu) => choices.filter((choice) => choice.menu === menu).length;
  const rows = menus.reduce((sum, menu) => sum + Math.ceil(count(menu) / MOST_IN_MENU), Math.ceil(count() / 5));
  assert.ok(rows <= 5, `${rows} rows of choices`);
  const labels = choices.map(({ menu = '', label }) => `${menu} ${label}`);
  assert.deepEqual(labels, [...new Set(labels)], 'a choice is listed twice');
}

/**
 * Plays a scenario to its end as people without keyboards would: any button or menu entry that opens no form, then a
 * few of the preview's own, then Confirm. A refusal fails it. Gives the labels that were pressed.
 */
export function playByTaps(rules, settings) {
  const game = new Sandbox(rules, { umpire: false, ...settings });
  const random = seededRandom(settings.seed);
  const pressed = [];
  // A menu is as likely as the buttons are, however long it is.
  const anyOf = (choices) => {
    const { menu } = pick(random, [...new Map(choices.map((choice) => [choice.menu, choice])).values()]);
    return pick(
      random,
      choices.filter((choice) => choice.menu === menu),
    );
  };
  const press = (seat, choice) => {
    pressed.push(choice.label);
    // Whatever a button holds comes back from Discord as text.
    const filled = Object.entries(choice.input).filter(([, value]) => value !== undefined);
    const input = Object.fromEntries(filled.map(([name, value]) => [name, String(value)]));
    try {
      game.give(seat, { command: choice.command, input });
    } catch (cause) {
      throw new Error(`seed ${settings.seed}, ${choice.label} ${JSON.stringify(input)}: ${cause.message}`, { cause });
    }
  };
  for (let decisions = 0; game.game.status !== 'ended'; decisions++) {
    assert.ok(decisions < MOST_DECISIONS, 'the game does not end');
    const [prompt] = game.game.waiting;
    const { seat } = prompt;
    if (game.game.seats.some(({ name, bot }) => bot && name === seat)) {
      game.answer(prompt, game.botAnswer(prompt));
      continue;
    }
    const offered = game.choices();
    checkLayout(offered);
    press(seat, anyOf(offered.filter(({ form }) => !form)));
    for (let nudges = pick(random, [0, 1, 2, MOST_NUDGES]); game.consulted; nudges--) {
      const [confirm, ...rest] = game.consulted.choices;
      checkLayout(game.consulted.choices);
      // A query, such as a pilot's log, leads only back to the prompt.
      if (!rules.commands.has(confirm.command)) break;
      const changes = rest.filter(({ command, form }) => command === confirm.command && !form);
      press(seat, nudges > 0 && changes.length > 0 ? anyOf(changes) : confirm);
    }
  }
  return pressed;
}

/** Presses a choice of the preview that is showing, or else of the seat's prompt, and gives the answer as text. */
export function tap(game, seat, label) {
  const choices = game.consulted?.choices ?? game.choices(game.game.waiting.find((prompt) => prompt.seat === seat));
  const choice = choices.find((each) => each.label === label);
  assert.ok(choice, `No “${label}” among ${choices.map((each) => each.label).join('; ')}`);
  return game.give(seat, choice);
}
