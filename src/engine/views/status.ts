import { type Choice, givingUpLast, type Report, type Section } from '../../report/report.ts';
import { capitalised, listed, plural, slash, strong, userMention } from '../../report/text.ts';
import { deckSummary } from '../cards/deck-reports.ts';
import { detailsText } from '../contract/details.ts';
import { shownValue } from '../contract/inputs.ts';
import { TABLE_OPTIONS } from '../contract/options.ts';
import { ONLOOKER, roleName, seatViewer, speaksFor, UMPIRE, type Viewer } from '../facts.ts';
import {
  type Game,
  hasUmpire,
  isEmpty,
  isTypist,
  isUmpire,
  type Prompt,
  playerSeats,
  type Seat,
  seatOf,
} from '../game.ts';
import { isDraw } from '../lifecycle/results.ts';
import type { Loaded } from '../loaded.ts';
import { hasOwnMap, plotsOf, tableOf } from '../loaded.ts';
import { asksForPlots, choicesFor, INBOX } from '../orders/prompts.ts';
import { isAlone, isNeutral } from '../people/powers/index.ts';
import { awaited, peopleIn, voteButtons } from '../people/requests.ts';
import { dated } from '../secrets/clock.ts';
import { tagsOf, withTag } from '../tags.ts';
import { isDeployed, mapWithChoices } from './suggestions.ts';

const MOST_OPEN_PROMPTS = 2;

export function gameTitle({ game, rules }: Loaded): string {
  return `${game.scenario ? `${game.scenario} · ` : ''}${rules.title}${game.imported ? ' (imported)' : ''}`;
}

const playerOf = ({ holders, bot }: Seat): string => listed(holders.map(userMention)) || (bot ? 'a bot' : 'empty');

export const YOUR_MOVE: Choice = { label: 'Your move', style: 'primary', command: 'game turn', input: {} };
export const AGAINST_BOT: Choice = {
  label: 'Play against a bot…',
  style: 'primary',
  command: 'game against-bot',
  input: { side: 'first' },
  form: ['scenario', 'side'],
};
export const RESUME: Choice = { label: 'Resume', style: 'primary', command: 'game resume', input: {} };

/** The empty seats: those that a scenario cannot start without, and those that it can. */
export function emptySeats({ game, rules, scenario }: Loaded): { needed: Seat[]; spare: Seat[] } {
  const empty = game.seats.filter(isEmpty);
  const optional =
    (scenario && game.status === 'setup' && rules.map?.seats(scenario).filter((seat) => seat.optional)) || [];
  const required = empty.filter((seat) => !optional.some(({ name }) => name === seat.name));
  // Even where every seat is optional, somebody has to play.
  const needed = required.length === 0 && empty.length === game.seats.length ? empty.slice(0, 1) : required;
  return { needed, spare: empty.filter((seat) => !needed.includes(seat)) };
}

/** A player should know, before they sit down, who has powers over them. */
function hostLines(game: Game): string[] {
  return [...new Set([game.host ?? [], game.maker ?? []].flat())].flatMap((user) => {
    const neutral = isNeutral({ game, user, manager: false });
    const can = [
      ...(isTypist(game, user) ? ['types for every seat and sees its secrets'] : []),
      ...(neutral
        ? ['is neutral unless they take a seat, and so can replace a player, end the game and declare its winner']
        : []),
    ];
    if (isUmpire(game, user) || (can.length === 0 && (user !== game.host || seatOf(game, user)))) return [];
    return [
      `${user === game.host ? 'Host' : 'Made by'}: ${userMention(user)}${can.map((power) => `, who ${power}`).join('')}`,
    ];
  });
}

function tableOptionLines({ options }: Game): string[] {
  const changed = Object.entries(TABLE_OPTIONS).flatMap(([name, { default: initial }]) => {
    const value = options[name] ?? initial;
    return value === initial ? [] : `${name} ${shownValue(value)}${name === 'deadline' ? ' h' : ''}`;
  });
  return changed.length > 0 ? [`Table options: ${changed.join(', ')}`] : [];
}

function seatLines(loaded: Loaded): string[] {
  const { seats, umpires } = loaded.game;
  const [umpire, ...assistants] = umpires.map(userMention);
  const { spare } = emptySeats(loaded);
  return [
    ...seats.filter((seat) => !spare.includes(seat)).map((seat) => `${strong(seat.name)}: ${playerOf(seat)}`),
    ...(spare.length > 0 ? [`Room for ${plural(spare.length, 'more player')}`] : []),
    ...(loaded.game.alliances ?? []).map((allies) => `Allies: ${listed(allies)}`),
    ...(umpire ? [`Umpire: ${umpire}${assistants.length > 0 ? `, assisted by ${listed(assistants)}` : ''}`] : []),
    ...hostLines(loaded.game),
    ...tableOptionLines(loaded.game),
  ];
}

/** The buttons to join and start. The first is the usual next step, and Start appears only once it would work. */
export function lobbyChoices(loaded: Loaded): Choice[] {
  const { game, rules, scenario } = loaded;
  const { needed, spare } = emptySeats(loaded);
  const joins = [...needed, ...spare.slice(0, 1)].map(
    ({ name }): Choice => ({ label: `Join as ${name}`, command: 'game join', input: { seat: name } }),
  );
  if (game.status !== 'setup') return joins;
  if (joins.length === 0 && !scenario && !rules.sides)
    joins.push({ label: 'Join in a new seat', command: 'game join', input: {} });
  const start: Choice = { label: 'Start', command: 'game start', input: {} };
  const leavesAPlayer = playerSeats(game).length > 0 || needed.length + spare.length > 1;
  const bot: Choice[] =
    scenario && joins.length > 0 && leavesAPlayer ? [{ label: 'Add a bot', command: 'game bot', input: {} }] : [];
  const choices = needed.length === 0 ? [start, ...joins, ...bot] : [...joins, ...(scenario ? bot : [start])];
  return choices.map((choice, index) => (index === 0 ? { ...choice, style: 'primary' } : choice));
}

/** Who sits where, with the buttons to join and start. */
export function lobbyReport(loaded: Loaded): Report {
  return { headline: 'Seats', reasons: seatLines(loaded), choices: lobbyChoices(loaded) };
}

export function mapOf(loaded: Loaded, viewer: Viewer, whole = false): Report['scene'] {
  if (hasOwnMap(loaded)) return loaded.rules.ownMap?.scene(tableOf(loaded, viewer), { whole });
  return isDeployed(loaded) ? loaded.rules.map?.scene(tableOf(loaded, viewer), whole) : undefined;
}

function waitingHeadline(prompts: readonly Prompt[]): Pick<Report, 'headline' | 'reasons'> {
  const who = listed([...new Set(prompts.map(({ seat }) => roleName(seat)))]);
  const [question, ...others] = new Set(prompts.map((prompt) => prompt.question));
  if (others.length === 0) return { headline: `Next: ${who} to ${question}` };
  return {
    headline: `Next: ${who}`,
    reasons: prompts.map(({ seat, question }) => `${capitalised(roleName(seat))} to ${question}`),
  };
}

/** How a game ended, such as `Red won · Points: Red 13, Blue 9`. */
export function outcome({ ending, rewound }: Game): string {
  if (!ending?.result) return 'It ended without a result';
  const { winners, scores } = ending.result;
  const points = scores.map(({ seat, points }) => `${seat} ${points}`).join(', ');
  return [
    `${listed(winners) || 'Nobody'} ${isDraw(ending.result) ? 'drew' : 'won'}`,
    ...(points ? [`Points: ${points}`] : []),
    ...(rewound > 0 ? [`${plural(rewound, 'step')} taken back`] : []),
  ].join(' · ');
}

/** Somebody who has played against bots most likely wants to again. */
function another({ game, rules }: Loaded): Choice {
  const label = 'Another game';
  const [player] = game.seats.flatMap(({ holders }) => holders);
  return player && isAlone(game, player) && game.seats.some(({ bot }) => bot)
    ? { ...AGAINST_BOT, label, style: undefined }
    : { label, command: 'game browse', input: { rules: rules.name } };
}

/** For a player who is alone against bots. Its prompt makes it stale once the game has moved on. */
function soloUndo({ game, scenario }: Loaded): Choice[] {
  const player = game.undo.at(-1)?.by;
  if (!scenario || !player || !seatOf(game, player) || !isAlone(game, player)) return [];
  if (!game.ending) return [{ label: 'Undo', command: 'game undo', input: {}, prompt: game.waiting[0]?.id }];
  return game.ending.playedOut ? [{ label: 'Undo', command: 'game reopen', input: {} }] : [];
}

/** What to do about an empty seat that is waited on, where nobody else can act for it. */
function vacancy({ game, scenario }: Loaded): string | undefined {
  if (hasUmpire(game)) return undefined;
  if (game.waiting.some(({ kind }) => kind === INBOX))
    return `The game has no umpire. Appoint one with ${slash('/game handover')}, or end the turn and go on without.`;
  if (game.host !== null && isTypist(game, game.host)) return undefined;
  const empty = game.seats.find((each) => isEmpty(each) && game.waiting.some(({ seat }) => seat === each.name));
  const bot = scenario ? `, or give it to a bot with ${slash('/game bot')}` : '';
  return empty && `${empty.name} has no player. Somebody can take it with ${slash('/game join')}${bot}.`;
}

/** For the channel: whom the game waits on, the buttons to act, and the map. */
export function waitingReport(loaded: Loaded): Report | undefined {
  const { waiting, status } = loaded.game;
  const scene = status === 'playing' && waiting.length > 0 ? undefined : mapOf(loaded, ONLOOKER);
  if (status === 'paused') return { headline: 'The game is paused', scene, choices: [RESUME] };
  if (status === 'ended')
    return (
      scene && {
        headline: 'The final position',
        reasons: [outcome(loaded.game)],
        scene,
        choices: [another(loaded), ...soloUndo(loaded)],
      }
    );
  // On the players' own map, it is the moves that bring a picture.
  if (waiting.length === 0 && !loaded.scenario) return undefined;
  if (waiting.length === 0) return scene && { headline: 'The map', scene };
  const open = waiting.filter((prompt) => prompt.open).slice(0, MOST_OPEN_PROMPTS);
  const choices = (open.length < waiting.length ? [YOUR_MOVE] : []).concat(
    ...open.map((prompt) => givingUpLast(choicesFor(loaded, prompt))),
    soloUndo(loaded),
  );
  return { ...waitingHeadline(waiting), next: vacancy(loaded), ...mapWithChoices(loaded, ONLOOKER, choices) };
}

/** The same for `/game status`. Only the live message has the moves, since nothing would take a copy's away. */
export function waitingSummary(loaded: Loaded): Report | undefined {
  const { waiting, status } = loaded.game;
  if (status !== 'playing' || waiting.length === 0) return waitingReport(loaded);
  return { ...waitingHeadline(waiting), next: vacancy(loaded), scene: mapOf(loaded, ONLOOKER), choices: [YOUR_MOVE] };
}

/** For one viewer: the decision that is theirs, with its suggestions. `wanted` picks among several. */
export function turnReport(loaded: Loaded, viewer: Viewer, wanted?: string): Report {
  const { waiting, status } = loaded.game;
  if (status === 'setup') return { ...lobbyReport(loaded), headline: 'The game has not started' };
  if (status !== 'playing') return { headline: status === 'ended' ? 'The game has ended' : 'The game is paused' };
  const mine = waiting.filter(({ seat }) => speaksFor(viewer, seat));
  const prompt = mine.find(({ id }) => id === wanted) ?? mine.find(({ seat }) => seat === UMPIRE) ?? mine[0];
  if (!prompt) {
    const reasons = waiting.map(({ seat, question }) => `It waits for ${roleName(seat)} to ${question}.`);
    return { headline: 'The game is not waiting on you', reasons };
  }
  const others = mine
    .filter((other) => other !== prompt)
    .map(({ id, seat, question }): Choice => {
      const label = `${capitalised(roleName(seat))}: ${question}`;
      return { label, menu: 'Another decision…', command: 'game turn', input: { prompt: id } };
    });
  return {
    headline: `${capitalised(roleName(prompt.seat))} to ${prompt.question}`,
    ...mapWithChoices(loaded, viewer, [...givingUpLast(choicesFor(loaded, prompt)), ...others]),
    ...(asksForPlots(loaded, prompt) && {
      reasons: plotsOf(loaded, prompt.seat),
      scene: mapOf(loaded, seatViewer(prompt.seat)),
    }),
  };
}

function progressText({ game, rules }: Loaded): string {
  const { status, board, ending } = game;
  if (status === 'setup') return 'Setting up';
  if (status !== 'ended') return `${capitalised(rules.turnName)} ${board.turn}${status === 'paused' ? ', paused' : ''}`;
  return ending?.result ? `Ended: ${outcome(game)}` : 'Ended';
}

/** `/game status`, which is public. */
export function statusReport(loaded: Loaded): Report {
  const { game, rules } = loaded;
  const table = tableOf(loaded, ONLOOKER);
  const details = new Map(game.board.state.units.map((unit) => [unit.id, unit.details]));
  const tags = loaded.scenario || hasOwnMap(loaded) ? tagsOf(table.view.units) : undefined;
  const rosters = game.seats.map(({ name }): Section => {
    const units = table.view.units.filter(({ seat }) => seat === name);
    return {
      title: `${name}: ${plural(units.length, 'unit')}`,
      lines: units.map(
        (unit) =>
          `${strong(withTag(unit.name, tags?.get(unit.id)))}: ${rules.records.describe(unit, table)}${detailsText(details.get(unit.id))}`,
      ),
    };
  });
  const deployed = !loaded.scenario || game.board.state.units.length > 0;
  const sections: Section[] = [
    { title: 'Seats', lines: seatLines(loaded) },
    ...((deployed && rules.records.status?.(table)) || []),
    ...rosters,
    { title: 'Decks', lines: game.board.decks.map((deck) => `${strong(deck.name)}: ${deckSummary(deck)}`) },
    {
      title: 'Options changed',
      lines: Object.entries(game.options)
        .filter(([name, value]) => !(name in TABLE_OPTIONS) && value !== loaded.scenario?.options?.[name])
        .map(([name, value]) => `${name}: ${shownValue(value)}`),
    },
    {
      title: 'Waiting for consent',
      lines: game.requests.map((request) => `${request.summary}. ${peopleIn(request)}; it needs ${awaited(request)}`),
    },
  ];
  return {
    headline: gameTitle(loaded),
    reasons: [dated(game, progressText(loaded)), ...(game.campaign ? [`Campaign: ${game.campaign.name}`] : [])],
    sections: sections.filter(({ lines }) => lines.length > 0),
    choices: game.status === 'ended' ? [] : [...lobbyChoices(loaded), ...game.requests.slice(-1).flatMap(voteButtons)],
  };
}
