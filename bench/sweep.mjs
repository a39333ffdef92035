// Times every command, its autocompletes and the buttons that it offers, in each kind of game, and lists the slowest.

import { pick, seededRandom } from '../dist/src/dice/random.js';
import { commandFor } from '../dist/src/engine/contract/rule-set.js';
import { shippedWith } from '../dist/src/formats/shipped.js';
import { CannotDo } from '../dist/src/practice/errors.js';
import { ruleSets } from '../dist/src/rules/index.js';
import { median, ms, scratch } from './measure.mjs';
import { launch, TALLYHO } from './processes.mjs';

const STOPS_PLAY = /\b(end|delete|leave|forget|concede|pause|handover|seat|bot|remove|standing|call|secret)\b/i;
const random = seededRandom(1);

const leavesOf = ({ name, options = [] }, path = '/') =>
  options.some(({ type }) => type <= 2)
    ? options.flatMap((child) => leavesOf(child, `${path}${name} `))
    : [{ path: path + name, options }];

async function sweep(discord, channel, rules, note) {
  const others = ruleSets.filter((other) => other !== rules).map(({ name }) => `/${name} `);
  const leaves = discord.commands.flatMap((command) => leavesOf(command));
  for (const { path, options } of leaves.filter(
    (leaf) => !STOPS_PLAY.test(leaf.path) && !others.some((name) => leaf.path.startsWith(name)),
  )) {
    if (options.some(({ type, required }) => type === 11 && required)) continue;
    let line = path;
    for (const { name, type, required, autocomplete, choices, min_value = 1, max_value = 1 } of options) {
      let offered = choices ?? [];
      if (autocomplete) {
        const start = performance.now();
        offered = await discord.suggest('umpire', `${line} ${name}:`, { channel });
        note(`Autocomplete of \`${path} ${name}:\``, performance.now() - start);
      }
      const plain = { 3: '2d6', 5: true, 6: 'alice' }[type] ?? Math.min(max_value, Math.max(min_value, 12));
      if (required || (autocomplete && offered.length > 0 && random(2) === 1))
        line += ` ${name}:${offered.length > 0 ? pick(random, offered).value : plain}`;
    }
    for (const variant of options.some(({ name }) => name === 'odds') ? [' odds:true', ''] : ['']) {
      const answer = await discord.run('umpire', line + variant, { channel });
      note(`\`${path}${variant}\``, answer.ms);
      const message = answer.messages.at(-1);
      for (const label of message?.buttons.filter((text) => !STOPS_PLAY.test(text)).slice(0, 3) ?? [])
        try {
          note(`A button of \`${path}\``, (await discord.press('umpire', label, { channel, message })).ms);
        } catch (error) {
          // An earlier press may have edited the button away.
          if (!(error instanceof CannotDo)) throw error;
        }
    }
  }
}

async function grow(discord, channel, rules) {
  const add = rules.records.roster && `/${commandFor(rules, rules.records.roster.kinds[0].action)}`;
  const { options = [] } =
    discord.commands.flatMap((command) => leavesOf(command)).find(({ path }) => path === add) ?? {};
  const values = options.filter(({ name, required }) => required && name !== 'name');
  let line = `${add} name:Unit count:200`;
  for (const { name, choices, autocomplete, min_value } of values) {
    const [first] = choices ?? (autocomplete ? await discord.suggest('alice', `${line} ${name}:`, { channel }) : []);
    line += ` ${name}:${first?.value ?? min_value}`;
  }
  if (add && (await discord.run('alice', line, { channel })).text.startsWith('Not done'))
    throw new Error(`${line} was refused`);
  const roll = discord.prepare('alice', '/roll dice:2d6', { channel });
  for (let move = 0; move < 5000; move++) await roll();
}

export async function run() {
  const { discord, stop } = await launch(TALLYHO, `sqlite://${scratch}/sweep.sqlite`, { strict: true });
  const times = [];
  for (const rules of ruleSets) {
    const scenarios = shippedWith(rules).scenarios.map(({ name }) => name);
    for (const kind of ['small', '200 units and 5,000 moves', ...scenarios]) {
      const channel = `${rules.name}-${times.length}`;
      const scenario = scenarios.includes(kind) ? ` scenario:${kind}` : '';
      await discord.run('umpire', `/game new rules:${rules.name} umpire:true${scenario}`, { channel });
      for (const user of ['alice', 'bob']) await discord.run(user, '/game join', { channel });
      await discord.run('umpire', '/game start', { channel });
      if (kind.startsWith('200')) await grow(discord, channel, rules);
      await sweep(discord, channel, rules, (what, time) => times.push({ what, game: `${rules.name}, ${kind}`, time }));
    }
  }
  const worst = times
    .toSorted((a, b) => b.time - a.time)
    .filter((one, index, all) => all.findIndex(({ what }) => what === one.what) === index);
  console.log(
    `\nThe ten slowest of ${times.length.toLocaleString('en')} interactions, whose median is ${ms(median(times.map(({ time }) => time)))}:\n`,
  );
  console.log('| Interaction | Worst game | Time |\n|---|---|---|');
  for (const { what, game, time } of worst.slice(0, 10)) console.log(`| ${what} | ${game} | ${ms(time)} |`);
  await stop();
  await discord.close();
}
