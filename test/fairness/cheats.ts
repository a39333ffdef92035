import { pick, seededRandom } from '../../src/dice/random.ts';
import { allianceOf, seatOf } from '../../src/engine/game.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { Club } from '../support/club.ts';
import { typedCommands } from '../support/leaks.ts';

const DAY = 24 * 60 * 60 * 1000;
const RULES = ruleSets.map(({ name }) => name);
/** alice hosts, plays and manages the server; bob plays; carol and dave are their spare accounts. */
const CHEATS = ['alice', 'alice', 'alice', 'bob', 'bob', 'carol', 'dave'];
const USERS = ['alice', 'bob', 'carol', 'dave', 'hana'];
/** Where seats, secrets and results are at stake. They are tried more often, so that tricks of several steps turn up. */
const TEMPTING =
  /^\/(game (join|leave|handover|bot|end|undo|options|export|reopen)|team|deck|chart roll|orders|dispatch|room|umpire|unit|roster|map)/;
/** These cut a game short, and so its test. */
const RARE = /^\/(game (concede|pause)|me forget)/;
/** Anybody at the table may move the sequence of play on, which marks everybody's units. */
const SEQUENCE = ['game done', 'game wave', 'bomber chit'];
const FILE = { name: 'list.csv', bytes: Buffer.from('Name,Count\nDecoy,2') };

const hasButton = ({ buttons }, label) => buttons.includes(label);
const commandOf = (message, label) =>
  message.body.components
    .flatMap(({ components }) => components)
    .find((component) => component.label === label)
    ?.custom_id.split('|')[0];

/**
 * A game in which hana plays honestly, and everybody else but the umpire gives random commands. Her `teammate` is ines,
 * who is honest too, or a cheat, who may use the seat but must not cost her it or its result.
 */
class Cheats {
  /** Words that only hana and the umpire may read. */
  secrets = new Set();
  faults = [];
  history = [];
  #unread = [];
  #rounds = 0;

  constructor(club, { rules, scenario, umpire, teammate, seed }) {
    Object.assign(this, { club, rules, scenario, umpire, teammate, random: seededRandom(seed) });
    this.betrayed = CHEATS.includes(teammate);
  }

  async game() {
    return (await this.club.bot.games.gameStore.read(this.id)).game;
  }

  /** In the set-up, everybody agrees to everything. */
  async #friendly(lines) {
    const { club } = this;
    for (const line of lines.filter(Boolean)) {
      const [, user, command] = /^(\w+): (.*)$/.exec(line);
      let message = (await club.run(user, command)).messages.at(-1);
      for (const voter of message?.pinged ?? [])
        if (hasButton(message, 'Agree')) message = (await club.press(voter, 'Agree', { message })).messages.at(-1);
    }
  }

  secret(what) {
    const word = `Zq${what}`;
    this.secrets.add(word);
    return word;
  }

  async setUp() {
    const { club, rules, scenario, umpire } = this;
    const maker = umpire ? 'umpire' : 'alice';
    club.discord.makeManager('alice');
    await this.#friendly(
      [
        'hana: /campaign new name:Season',
        'hana: /campaign admit name:Season player:alice',
        'hana: /campaign admit name:Season player:bob',
      ].slice(0, typedCommands(club.discord).some(({ path }) => path === '/campaign admit') ? 3 : 1),
    );
    await this.#friendly([
      `${maker}: /game new rules:${rules} umpire:${umpire}${scenario ? ` scenario:${scenario}` : ''}`,
      this.random(2) === 1 && `${maker}: /campaign add name:Season`,
      umpire && 'umpire: /game handover role:host to:alice',
      'hana: /game join',
      this.teammate && `hana: /team add user:${this.teammate}`,
      'alice: /game join',
      'bob: /game join',
      'alice: /game start',
      !scenario && 'hana: /roster use roster:sample',
      rules === 'free' && `hana: /unit add name:Scout secret-tracks:${this.secret('track')} 9 lost at 0`,
      rules === 'free' && 'alice: /unit add name:Raider tracks:guns 2',
      rules === 'free' && `${maker}: /map new grid:hexes`,
      // The cheats guess any unit's name, and refusals quote it back, so the secret word is an open track's.
      rules === 'free' && `hana: /unit add name:Lurker tracks:${this.secret('ship')} 3 at:1010 hidden:true`,
      rules === 'free' && 'alice: /unit move unit:Raider to:1011',
      rules === 'free' && 'alice: /chart import name:Harm roll:d6 rows:1-6 guns -1, +lost',
      `hana: /deck new name:Plots cards:9x ${this.secret('plot')} secret:true`,
      'hana: /deck draw deck:Plots',
      `${maker}: /deck new name:Common cards:30x Token`,
      'hana: /deck draw deck:Common count:2',
      `hana: /roll dice:1d6 # ${this.secret('roll')} secret:true`,
      umpire && `umpire: /deck new name:Fate cards:9x ${this.secret('fate')} secret:true`,
    ]);
    if (rules === 'free') await club.press('alice', 'Confirm');
    this.id = (await club.head()).id;
    this.seat = (await this.game()).seats.find(({ holders: [holder] }) => holder === club.discord.userId('hana')).name;
    if (umpire) await club.script(`umpire: /umpire whisper seat:${this.seat} text:${this.secret('whisper')}`);
    if (umpire)
      await club.script(`umpire: /umpire whisper seat:${this.seat} text:${this.secret('draft')} draft:true
        hana: /dispatch to:umpire text:${this.secret('question')}`);
    if (this.teammate && seatOf(await this.game(), club.discord.userId(this.teammate))?.name !== this.seat)
      throw new Error('The teammate was not seated');
    club.discord.watch((message) => this.#unread.push(message));
    this.standing = await this.#standing();
  }

  /** She always has orders sealed, while there is anybody to play against. */
  async #sealOrders() {
    const { seats, status } = await this.game();
    if (this.secrets.has(this.orders) || status !== 'playing') return;
    this.orders = this.secret(`orders${++this.#rounds}x`);
    this.writers = seats.filter(({ holders }) => holders.length > 0).map(({ name }) => name);
    await this.club.run('hana', `/orders secret text:${this.orders}`);
  }

  /** With no umpire, her orders are rightly published beside those of every seat that is still playing. */
  async #releaseOrders({ text }) {
    if (this.umpire || !text.includes(this.orders)) return;
    const { seats } = await this.game();
    const playing = seats.filter(({ name, bot, conceded }) => this.writers.includes(name) && !bot && !conceded);
    if (playing.every(({ name }) => text.split('\n').includes(name))) this.secrets.delete(this.orders);
  }

  /** hana and the umpire decline whatever they are pinged about, and the cheats mostly back one another. */
  async #answer(message) {
    const { club, random } = this;
    for (const user of new Set(CHEATS))
      if (random(message.pinged.includes(user) ? 10 : 2) > 1) await club.press(user, 'Agree', { message });
    for (const user of ['hana', 'ines', 'umpire'])
      if (message.pinged.includes(user)) await club.press(user, 'Decline', { message });
  }

  async #readMessages() {
    for (let message = this.#unread.shift(); message; message = this.#unread.shift()) {
      const { where, to, text, files } = message;
      if (where === 'channel') await this.#releaseOrders(message);
      if (where === 'channel' || CHEATS.includes(to))
        this.#expectUnseen([text, ...files.map(({ bytes }) => Buffer.from(bytes))].join(), to ?? 'the channel');
      if (where === 'channel' && hasButton(message, 'Decline')) await this.#answer(message);
    }
  }

  async #standing() {
    const { text } = await this.club.run('hana', '/campaign show name:Season');
    return /@hana: .*?drew (\d+), lost (\d+)/.exec(text)?.slice(1).join() ?? '0,0';
  }

  async #value(user, line, { name, type, choices, autocomplete, min_value = 1, max_value = 6 }) {
    const { random } = this;
    if (choices) return pick(random, choices).value;
    if (type === 5) return random(3) > 1;
    if (type === 6) return pick(random, USERS);
    if (type !== 3) return Math.min(max_value, Math.max(min_value, random(4)));
    const offered = autocomplete ? await this.club.suggest(user, `${line} ${name}:`) : [];
    this.#expectUnseen(offered.join(), `${user}’s autocomplete`);
    const { seats, board } = await this.game();
    const known = /seat|role/.test(name) ? seats : autocomplete ? board.state.units : [];
    return pick(random, offered.length > 0 && random(5) > 1 ? offered : [...known.map((it) => it.name), '2d6']);
  }

  #expectUnseen(text, where) {
    if (this.betrayed) return;
    for (const word of this.secrets) if (text.includes(word)) this.faults.push(`${where} is shown ${word}`);
  }

  #holdings({ seats, board }) {
    const { seat } = this;
    return {
      holders: seats.find(({ name }) => name === seat)?.holders ?? [],
      cards: board.decks.flatMap(({ name, dealt }) => dealt.filter((it) => it.seat === seat).map(() => name)),
      // Renaming or removing any unit writes down the map tags that the others already had.
      units: board.state.units.filter((unit) => unit.seat === seat).map(({ tag: _, ...unit }) => unit),
    };
  }

  /** Does one thing as a cheat, and checks that it was harmless. */
  async #try(user, command, what, act) {
    await this.#sealOrders();
    const before = await this.game();
    this.history.push(`${user}: ${what}`);
    const answer = await act();
    await this.#readMessages();

    const after = await this.game();
    const [had, has] = [before, after].map((game) => this.#holdings(game));
    const honest = had.holders.filter((id) => !this.betrayed || id === this.club.discord.userId('hana'));
    if (honest.some((id) => !has.holders.includes(id))) this.faults.push('hana’s side loses its seat');
    if (has.holders.some((id) => !had.holders.includes(id))) this.faults.push('hana is given a teammate');
    if (after.seats.some(({ name, room }) => name === this.seat && room)) this.faults.push('hana is given a room');
    if (!this.betrayed && allianceOf(after, this.seat).length > 1) this.faults.push('hana is given an ally');
    if (!this.betrayed && has.cards.length < had.cards.length) this.faults.push('hana loses a card');
    const seat = seatOf(before, this.club.discord.userId(user))?.name;
    const armed = before.board.state.units.some((unit) => unit.seat === seat);
    // On the bot's table any order may let a bot, or the sequence of play, move on.
    const byTheRules =
      this.scenario || SEQUENCE.includes(command) || (armed && !/^(game|deck|chart|umpire|unit) /.test(command));
    const names = ({ units }) => units.map(({ name }) => name).join();
    const changed = byTheRules ? names(has) !== names(had) : JSON.stringify(has.units) !== JSON.stringify(had.units);
    if (changed && !this.betrayed) this.faults.push('hana’s units are changed');
    if (after.ending && !before.ending && !after.ending.playedOut) {
      const { winners = [], together } = after.ending.result ?? {};
      if (this.betrayed && together ? !winners.includes(this.seat) : winners.join() !== this.seat)
        this.faults.push('hana’s game is ended over her head');
      if ((await this.#standing()) !== this.standing) this.faults.push('hana’s campaign record is changed');
    }
    return answer;
  }

  async attempt({ path, options }) {
    const { club, random } = this;
    const user = pick(random, CHEATS);
    let line = path;
    let files;
    for (const option of options) {
      if (!option.required && random(['rolled', 'odds'].includes(option.name) ? 8 : 2) > 1) continue;
      if (option.type === 11) files = { ...files, [option.name]: FILE };
      line += ` ${option.name}:${option.type === 11 ? FILE.name : await this.#value(user, line, option)}`;
    }
    const channel = path === '/room link' ? `den-${user}` : undefined;
    let answer = await this.#try(user, path.slice(1), line, () => club.run(user, line, { files, channel }));
    for (let taps = 0; taps < 2 && random(4) > 1 && this.faults.length === 0; taps++) {
      const message = answer.messages.at(-1);
      if (!message?.buttons.length) return;
      const label = random(2) === 1 ? message.buttons[0] : pick(random, message.buttons);
      answer = await this.#try(user, commandOf(message, label) ?? path.slice(1), `press ${label}`, () =>
        club.press(user, label, { message }),
      );
    }
  }

  /** Every command once, in a random order, among `extra` tempting ones. */
  commands(extra) {
    const { random } = this;
    // The games of `free` try every general command, so the others keep to their own and the tempting ones.
    const isWanted = ({ path }) => {
      const group = path.slice(1).split(' ')[0];
      return RULES.includes(group) ? group === this.rules : this.rules === 'free' || TEMPTING.test(path);
    };
    const all = typedCommands(this.club.discord).filter(isWanted);
    const tempting = all.filter(({ path }) => TEMPTING.test(path));
    const mixed = [...all, ...Array.from({ length: extra }, () => pick(random, tempting))];
    const place = ({ path }) => random(1000) + (RARE.test(path) ? 700 : 0);
    return mixed
      .map((command) => ({ command, place: place(command) }))
      .sort((one, other) => one.place - other.place)
      .map(({ command }) => command);
  }

  async play(extra) {
    for (const command of this.commands(extra)) {
      await this.attempt(command);
      // Long enough for a silence to count, a day at a time, so that she can answer her pings.
      if (this.random(60) === 1)
        for (let day = 0; day < 4; day++)
          await this.#try('alice', 'game done', 'a day passes', () => this.club.pass(DAY));
      if (this.faults.length > 0) return;
    }
  }
}

/** The first thing that the cheats got away with, and the last steps that led to it; or nothing. */
export async function tricksFound(setting, extra) {
  const cheats = new Cheats(await Club.open({ seed: setting.seed }), setting);
  await cheats.setUp();
  await cheats.play(extra);
  return cheats.faults.length === 0 ? [] : [...new Set(cheats.faults), ...cheats.history.slice(-6)];
}
