import type { Choice, Report, Section } from '../report/report.ts';
import { capitalised, listed, plural, strong, userMention } from '../report/text.ts';
import { awaited, voteButtons } from './consent.ts';
import { deckSummary } from './deck-reports.ts';
import { ONLOOKER, type SeatId, speaksFor, UMPIRE, type Viewer } from './facts.ts';
import { type Game, type Loaded, type Seat, tableOf } from './game.ts';
import { shownValue } from './inputs.ts';
import { choicesFor } from './prompts.ts';
import type { Prompt } from './rule-set.ts';

const MOST_OPEN_PROMPTS = 2;

export function gameTitle({ game, rules }: Loaded): string {
  return `${rules.title}${game.scenario ? `: ${game.scenario}` : ''}${game.imported ? ' (imported)' : ''}`;
}

const roleName = (seat: SeatId): string => (seat === UMPIRE ? 'the umpire' : seat);
const playerOf = ({ holder, bot }: Seat): string => (holder ? userMention(holder) : bot ? 'a bot' : 'empty');

function seatLines({ seats, umpire }: Game): string[] {
  const lines = seats.map((seat) => `${strong(seat.name)}: ${playerOf(seat)}`);
  return umpire ? [...lines, `Umpire: ${userMention(umpire)}`] : lines;
}

function lobbyChoices({ game, rules, scenario }: Loaded): Choice[] {
  const empty = game.seats.filter(({ holder, bot }) => holder === null && !bot);
  const joins: Choice[] = empty.map(({ name }) => ({
    label: `Join as ${name}`,
    command: 'game join',
    input: { seat: name },
  }));
  if (empty.length === 0 && !scenario && !rules.sides)
    joins.push({ label: 'Join in a new seat', command: 'game join', input: {} });
  if (game.status !== 'setup') return empty.length > 0 ? joins : [];
  const start: Choice = { label: 'Start', style: 'primary', command: 'game start', input: {} };
  const bot: Choice[] = scenario && empty.length > 0 ? [{ label: 'Add a bot', command: 'game bot', input: {} }] : [];
  return empty.length === 0 ? [start, ...joins] : [...joins, ...bot, start];
}

/** Who sits where, with the buttons to join and start. */
export function lobbyReport(loaded: Loaded): Report {
  return { headline: 'Seats', reasons: seatLines(loaded.game), choices: lobbyChoices(loaded) };
}

export function mapOf(loaded: Loaded, viewer: Viewer, whole = false): Report['scene'] {
  const { game, rules, scenario } = loaded;
  // A game that ended before it started was never deployed.
  const deployed = scenario && game.status !== 'setup' && game.board.state.units.length > 0;
  return deployed ? rules.map?.scene(tableOf(loaded, viewer), whole) : undefined;
}

function waitingHeadline(prompts: readonly Prompt[]): Pick<Report, 'headline' | 'reasons'> {
  const [only, ...more] = prompts;
  if (only && more.length === 0) return { headline: `Next: ${roleName(only.seat)} to ${only.question}` };
  return {
    headline: `Next: ${listed([...new Set(prompts.map(({ seat }) => roleName(seat)))])}`,
    reasons: prompts.map(({ seat, question }) => `${capitalised(roleName(seat))} to ${question}`),
  };
}

/** For the channel: whom the game waits on, the buttons to act, and the map. */
export function waitingReport(loaded: Loaded): Report | undefined {
  const { waiting, status } = loaded.game;
  const scene = mapOf(loaded, ONLOOKER);
  if (status === 'paused')
    return { headline: 'The game is paused', scene, choices: [{ label: 'Resume', command: 'game resume', input: {} }] };
  if (waiting.length === 0) return scene && { headline: status === 'ended' ? 'The final position' : 'The map', scene };
  const open = waiting.filter((prompt) => prompt.open).slice(0, MOST_OPEN_PROMPTS);
  const yourMove: Choice = { label: 'Your move', style: 'primary', command: 'game turn', input: {} };
  const choices = [
    ...(open.length < waiting.length ? [yourMove] : []),
    ...open.flatMap((prompt) => choicesFor(loaded, prompt)),
  ];
  return { ...waitingHeadline(waiting), scene, choices };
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
    scene: mapOf(loaded, viewer),
    choices: [...choicesFor(loaded, prompt), ...others],
  };
}

function standing({ status, board, ending }: Game): string {
  const result = ending?.result;
  if (status === 'setup') return 'Setting up';
  if (status !== 'ended') return `Turn ${board.turn}${status === 'paused' ? ', paused' : ''}`;
  return result ? `Ended: ${listed(result.winners)} ${result.winners.length > 1 ? 'drew' : 'won'}` : 'Ended';
}

/** `/game status`, which is public. */
export function statusReport(loaded: Loaded): Report {
  const { game, rules } = loaded;
  const table = tableOf(loaded, ONLOOKER);
  const rosters = game.seats.map(({ name }): Section => {
    const units = table.view.units.filter(({ seat }) => seat === name);
    return {
      title: `${name}: ${plural(units.length, 'unit')}`,
      lines: units.map((unit) => `${strong(unit.name)}: ${rules.describe(unit, table)}`),
    };
  });
  const deployed = !loaded.scenario || game.board.state.units.length > 0;
  const sections: Section[] = [
    { title: 'Seats', lines: seatLines(game) },
    ...((deployed && rules.status?.(table)) || []),
    ...rosters,
    { title: 'Decks', lines: game.board.decks.map((deck) => `${strong(deck.name)}: ${deckSummary(deck)}`) },
    {
      title: 'Options changed',
      lines: Object.entries(game.options).map(([name, value]) => `${name}: ${shownValue(value)}`),
    },
    {
      title: 'Waiting for consent',
      lines: game.requests.map((request) => `${request.summary} (${awaited(game, request)})`),
    },
  ];
  return {
    headline: gameTitle(loaded),
    reasons: [standing(game), ...(game.campaign ? [`Campaign: ${game.campaign.name}`] : [])],
    sections: sections.filter(({ lines }) => lines.length > 0),
    choices: game.status === 'ended' ? [] : [...lobbyChoices(loaded), ...game.requests.slice(-1).flatMap(voteButtons)],
  };
}
