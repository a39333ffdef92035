import type { Choice, Report, Section } from '../report/report.ts';
import { code } from '../report/text.ts';
import { speaksFor } from './facts.ts';
import { type Loaded, type UserId, viewerOf } from './game.ts';
import type { RuleSet } from './rule-set.ts';
import { gameTitle, lobbyReport } from './status.ts';

const line = (command: string, what: string): string => `${code(`/${command}`)} ${what}`;

function withoutGame(ruleSets: readonly RuleSet[]): Report {
  return {
    headline: 'Tallyho umpires wargames by chat',
    sections: [
      {
        title: 'Roll now, with no set-up',
        lines: [
          line('roll dice:10d6 4+', 'counts hits, and /odds gives the chances'),
          line('tgw drop weapon:bomb speed:18', 'is one of five rule sets’ rules; add odds:true to any of them'),
        ],
      },
      {
        title: ruleSets.length > 0 ? 'Or start a game here' : 'Games are played in a server that has added Tallyho',
        lines: [
          line('game new rules:', 'keeps the units, cards and turns while you move your own models'),
          line('game new rules: scenario:', 'is played on the bot’s map, against friends or bots'),
        ],
      },
    ],
    choices: ruleSets.map(({ name, title }) => ({
      label: title,
      menu: 'Start a game of…',
      command: 'game browse',
      input: { rules: name },
    })),
  };
}

function commandsHere({ rules, scenario }: Loaded, umpire: boolean): Section[] {
  const usable = [...rules.commands].filter(([, action]) => {
    if (action.hidden || action.only === (scenario ? 'own' : 'map')) return false;
    return !scenario || action.only === 'map' || action.kind === 'query';
  });
  const general = [
    ...(scenario
      ? [line('game turn', 'shows your choices'), line('game map', 'draws the map')]
      : [line('game done', 'ends your turn')]),
    line('game status', 'shows every seat and unit'),
    line('game undo', 'takes back a mistake'),
    line('hand', 'shows your secrets'),
    ...(scenario
      ? []
      : [line('deck new', 'makes a deck to deal from'), line('roll', 'rolls any dice, numbered in the log')]),
    ...(umpire ? [line('umpire set', 'corrects any value')] : []),
  ];
  return [
    { title: rules.title, lines: usable.map(([path, { description }]) => line(path, description)) },
    { title: 'In any game', lines: general },
  ].filter(({ lines }) => lines.length > 0);
}

/** `/help`: what this user can do here and now. */
export function guidance(loaded: Loaded | undefined, user: UserId, ruleSets: readonly RuleSet[]): Report {
  if (!loaded) return withoutGame(ruleSets);
  const { game } = loaded;
  const viewer = viewerOf(game, user);
  const [seat] = viewer.seats;
  const mine = game.waiting.find((prompt) => speaksFor(viewer, prompt.seat));
  const [theirs] = game.waiting;
  const who = viewer.umpire
    ? 'You are the umpire.'
    : seat
      ? `You play ${seat}.`
      : 'You have no seat: take one with /game join.';
  const now = {
    setup: loaded.scenario
      ? 'Fill the seats with players or bots, then press Start.'
      : 'Add your units, then press Start or just begin.',
    paused: 'The game is paused: /game resume carries on.',
    ended: 'The game has ended.',
    playing: theirs
      ? `The game waits for ${(mine ?? theirs).seat} to ${(mine ?? theirs).question}.`
      : `It is turn ${game.board.turn}.`,
  }[game.status];
  const yourMove: Choice[] = mine ? [{ label: 'Your move', style: 'primary', command: 'game turn', input: {} }] : [];
  return {
    headline: gameTitle(loaded),
    reasons: [`${who} ${now}`],
    sections: commandsHere(loaded, viewer.umpire),
    choices: [
      ...yourMove,
      ...(game.status === 'setup' || !(seat || viewer.umpire) ? (lobbyReport(loaded).choices ?? []) : []),
      {
        label: 'The rules',
        command: 'help',
        input: { topic: loaded.rules.actions.length > 0 ? loaded.rules.name : 'playing' },
      },
    ],
  };
}
