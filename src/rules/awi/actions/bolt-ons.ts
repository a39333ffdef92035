import type { Fields, Resolver } from '../../toolkit.ts';
import {
  actor,
  checkedName,
  does,
  held,
  needed,
  newUnits,
  optionName,
  ownUnit,
  perform,
  plural,
  refuse,
  sameName,
  slash,
  unitById,
  unitsOfKind,
} from '../../toolkit.ts';
import type { AwiKit, AwiPlay, AwiTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { isGoOf } from '../records/pending.ts';
import { requireTurn } from '../records/troops.ts';
import { takeFirstGo } from '../records/turns.ts';
import { boltOnPool, qualityOfCv, type Strength, SYSTEMS, type System } from '../resolvers/bolt-ons.ts';
import { type Pool, type PoolRoll, rollPool } from '../resolvers/pool.ts';
import type { Command, State } from '../state.ts';
import { joining } from './adding.ts';
import { move, resolver, WORDS } from './inputs.ts';
import { describePool, describeVerdict, verdictLabel } from './pool-words.ts';

const remaining = ({ size, losses }: Command): number => size - losses;

const armyLossesOf = ({ armyLosses }: State, seat: string): number =>
  Object.entries(armyLosses).find(([army]) => army === seat)?.[1] ?? 0;

export function setArmyLosses(state: State, seat: string, losses: number): void {
  state.armyLosses = { ...state.armyLosses, [seat]: losses };
}

export function describeCommand(command: Command, state: State): string {
  const { system, quality, size, seat, activated } = command;
  const { whole, part } = WORDS[system];
  const army = system === 'dba' ? ` · army has lost ${armyLossesOf(state, seat)}` : '';
  const strength = `${remaining(command)} of ${plural(size, part)}`;
  return `quality ${quality} ${system.toUpperCase()} ${whole} · ${strength}${army}${activated ? ' · has acted' : ''}`;
}

function readQuality(system: System, { cv, quality }: { cv?: number; quality?: number }, options: Options): number {
  if (cv !== undefined && system !== 'bkc')
    refuse(`Only Blitzkrieg Commander has command values. Give ${optionName('quality')}.`);
  const read =
    cv === undefined
      ? needed(quality, system === 'bkc' ? `${optionName('cv')} or quality` : 'quality')
      : qualityOfCv(cv);
  if ((quality ?? read) !== read) refuse(`CV ${cv} is quality ${read}, not ${quality}. Give only one of them.`);
  const [least, most] = [options['dba-least-quality'], options['dba-most-quality']];
  if (system === 'dba' && (read < least || read > most))
    refuse(
      `By our house rule a DBA group’s quality is from ${least} to ${most}. ${slash('/game options')} can widen that.`,
    );
  return read;
}

function checkedLosses(size: number, losses: number): number {
  return losses < size ? losses : refuse(`With ${losses} lost out of ${size}, there is nothing left to command.`);
}

interface Given {
  name: string;
  pool: Pool;
  lostFor: string;
  brief?: boolean;
}
type Gathered = Given & { id: string };

const rolling = (system: System, name: string, strength: Strength, options: Options): Given => ({
  name,
  pool: boltOnPool(system, strength, options),
  lostFor: `${plural(strength.losses, WORDS[system].part)} lost ${system === 'dba' ? 'by the army' : `out of ${strength.size}`}`,
});

const lossesFelt = (state: State, { system, seat, losses }: Command): number =>
  system === 'dba' ? armyLossesOf(state, seat) : losses;

const commanding = (state: State, command: Command, options: Options): Gathered => ({
  id: command.id,
  ...rolling(command.system, command.name, { ...command, losses: lossesFelt(state, command) }, options),
});

function boltOn(system: System): Resolver<AwiKit, Fields, Given, Gathered, PoolRoll> {
  const { whole, part, game } = WORDS[system];
  const headline = ({ verdict, actions }: PoolRoll, name: string): string => {
    if (verdict === 'acts') return `${does(name, 'gets')} ${plural(actions, 'action')}`;
    return {
      'more-sixes': does(name, 'withdraws'),
      tie: `${does(name, 'is', 'are')} frozen`,
      'free-shot': `${does(name, 'gets')} only a free shot`,
    }[verdict];
  };
  const meaning = ({ verdict }: PoolRoll): string[] => {
    if (verdict === 'more-sixes') return [`The whole ${whole} goes back one move. Nothing is destroyed`];
    if (verdict !== 'acts') return [];
    return [system === 'dba' ? 'Each action is one move' : `Every ${part} of the ${whole} gets that many`];
  };
  const explain = ({ pool, lostFor }: Given): string[] => [describePool(pool, lostFor)];

  return resolver(system, {
    description: `Roll for a ${whole} in ${game}`,
    only: 'own',
    quick({ lost = 0, ...input }, options): Given {
      const quality = readQuality(system, input, options);
      const size =
        system === 'dba' || lost === 0
          ? Infinity
          : (input.size ??
            refuse(
              `With ${optionName('lost')}, give ${optionName('size')} too: the ${part}s that the ${whole} started with.`,
            ));
      return rolling(system, `The ${whole}`, { quality, size, losses: checkedLosses(size, lost) }, options);
    },
    namesUnit: ({ unit, cv, quality }, { view }) =>
      unit !== undefined || ((cv ?? quality) === undefined && unitsOfKind(view, 'command').length > 0),
    due: ({ unit }, table) => isGoOf(table, unit, 'command'),
    gather(input, table): Gathered {
      const command = actor(table, input.unit, 'unit', 'command');
      const { name, quality, size } = command;
      requireTurn(table, command.seat);
      if (command.system !== system) refuse(`${does(name, 'rolls')} with ${slash(`/awi ${command.system}`)}.`);
      if (command.activated)
        refuse(`${does(name, 'has', 'have')} already rolled this turn. ${slash('/game done')} ends the turn.`);
      checkedLosses(size, command.losses);
      held(
        command,
        'quality',
        quality,
        input.cv === undefined ? input.quality : readQuality(system, input, table.options),
      );
      held(command, 'size', size, input.size);
      held(command, 'losses', lossesFelt(table.view, command), input.lost);
      return commanding(table.view, command, table.options);
    },
    resolve: ({ pool }: Given, dice) => rollPool(pool, dice),
    apply(_roll, { id }, { state }) {
      const command = unitById(state, id, 'command');
      command.activated = true;
      takeFirstGo(state, command.seat);
      return undefined;
    },
    report: (roll, rolled) => ({
      headline: headline(roll, rolled.name),
      reasons: rolled.brief ? [] : [...explain(rolled), describeVerdict(roll), ...meaning(roll)],
      tone: roll.verdict === 'acts' ? 'good' : 'bad',
    }),
    label: (roll) => (roll.verdict === 'more-sixes' ? 'Withdraws' : verdictLabel(roll)),
    explain,
  });
}

export const diceOfCommand = (state: State, command: Command, options: Options): number =>
  commanding(state, command, options).pool.dice;

export function rollForCommand(play: AwiPlay, command: Command, rolled?: string): void {
  perform(play, boltOn(command.system), { ...commanding(play.state, command, play.options), brief: true }, { rolled });
}

function requireUnfixed({ view }: AwiTable, seat: string): void {
  if (unitsOfKind(view, 'command').some((each) => each.seat === seat && each.system === 'dba' && each.activated))
    refuse('Groups are fixed before the first of them rolls. Change them next turn.');
}

export const addCommands = move('add-command', {
  description: 'Add BKC commands, PBI platoons or DBA groups',
  only: 'own',
  setUp: true,
  gather(input, table) {
    const { system, size, lost = 0 } = input;
    const { seat, names } = newUnits(table, input);
    if (system === 'dba') requireUnfixed(table, seat);
    const quality = readQuality(system, input, table.options);
    return { names, profile: { seat, system, size, quality, losses: checkedLosses(size, lost) } };
  },
  apply({ names, profile }, play) {
    const { state } = play;
    const { seat, system, quality, size, losses } = profile;
    for (const name of names)
      state.units.push({ kind: 'command', id: play.newUnitId(), name, activated: false, ...profile });
    countArmyLosses(state, profile, losses * names.length);
    play.tell('everyone', {
      headline: joining(seat, names, WORDS[system].whole),
      reasons: [`Quality ${quality}, ${plural(size, WORDS[system].part)}`],
    });
  },
});

function countArmyLosses(state: State, { seat, system }: Pick<Command, 'seat' | 'system'>, lost: number): void {
  if (system === 'dba') setArmyLosses(state, seat, armyLossesOf(state, seat) + lost);
}

function requireStrength(command: Command, wanted: number): void {
  if (wanted > remaining(command))
    refuse(`${does(command.name, 'has', 'have')} only ${plural(remaining(command), WORDS[command.system].part)} left.`);
}

const recordLosses = move('losses', {
  description: 'Record the losses of a command, platoon or group',
  only: 'own',
  gather({ unit, lost = 1 }, table) {
    const command = ownUnit(table, unit, 'command');
    requireStrength(command, lost);
    return { id: command.id, lost };
  },
  apply({ id, lost }, play) {
    const { state, options } = play;
    const command = unitById(state, id, 'command');
    const { name, system, seat } = command;
    command.losses += lost;
    countArmyLosses(state, command, lost);
    const losses = lossesFelt(state, command);
    const pool = plural(boltOnPool(system, { ...command, losses }, options).dice, 'die', 'dice');
    const own = remaining(command) > 0 ? `It now rolls ${pool}` : 'It is wiped out';
    play.tell('everyone', {
      headline: `${does(name, 'loses')} ${plural(lost, WORDS[system].part)}`,
      reasons: [describeCommand(command, state), system === 'dba' ? `Each of ${seat}’s groups now rolls ${pool}` : own],
      tone: 'bad',
    });
  },
});

const regroup = move('regroup', {
  description: 'Move DBA elements to another group, or a new one',
  only: 'own',
  setUp: true,
  suggest: { to: (table) => (table ? unitsOfKind(table.view, 'command').map(({ name }) => name) : []) },
  gather({ unit, to, elements = 1 }, table) {
    const from = ownUnit(table, unit, 'command');
    if (from.system !== 'dba') refuse(`Only DBA groups change. ${does(from.name, 'is', 'are')} fixed for the game.`);
    requireUnfixed(table, from.seat);
    requireStrength(from, elements);
    const name = checkedName(to, 'group');
    const joined = unitsOfKind(table.view, 'command').find((each) => sameName(each.name, name));
    if (!joined) newUnits(table, { name, seat: from.seat });
    else if (joined === from || joined.seat !== from.seat || joined.system !== 'dba')
      refuse(`to: must be another of ${from.seat}’s DBA groups, or a new name.`);
    return { fromId: from.id, toId: joined?.id, name, elements };
  },
  apply({ fromId, toId, name, elements }, play) {
    const { state } = play;
    const from = unitById(state, fromId, 'command');
    const to = toId ? unitById(state, toId, 'command') : { ...from, id: play.newUnitId(), name, size: 0, losses: 0 };
    if (!toId) state.units.push(to);
    from.size -= elements;
    to.size += elements;
    if (remaining(from) === 0) state.units = state.units.filter((each) => each !== from);
    play.tell('everyone', { headline: `${does(from.name, 'gives')} ${plural(elements, 'element')} to ${to.name}` });
  },
});

export const boltOnActions = [...SYSTEMS.map(boltOn), addCommands, recordLosses, regroup];
