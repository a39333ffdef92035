import type { Choice, Report, Section } from '../../report/report.ts';
import { code, listed, slash } from '../../report/text.ts';
import type { Action } from '../contract/actions.ts';
import type { RuleSet } from '../contract/rule-set.ts';
import { roleName, speaksFor, UMPIRE, type Viewer } from '../facts.ts';
import type { Prompt } from '../game.ts';
import { type UserId, viewerOf } from '../game.ts';
import type { Loaded } from '../loaded.ts';
import { hasOwnMap, isBlind } from '../loaded.ts';
import { choicesFor } from '../orders/prompts.ts';
import { undecided, voteButtons } from '../people/requests.ts';
import { AGAINST_BOT, emptySeats, gameTitle, lobbyChoices, outcome, RESUME, YOUR_MOVE } from './status.ts';

/** Where a user stands: what is going on, and the commands and buttons that fit. */
interface Situation {
  now: string;
  sections?: Section[];
  choices?: Choice[];
}

const line = (command: string, what: string): string => `${slash(`/${command}`)} ${what}`;

/** `/help` in a channel with no game running. */
export function welcome(ruleSets: readonly RuleSet[], inServer: boolean, last: Loaded | undefined): Report {
  const example = ruleSets.find((rules) => rules.example)?.example;
  const sections: Section[] = [
    {
      title: 'Roll now, with no set-up',
      lines: [
        line('roll dice:10d6 4+', 'Count hits'),
        line('odds dice:10d6 4+', 'See the chances'),
        ...(example ? [line(example, `Try a rule, or add ${code('odds:true')} for its chances`)] : []),
      ],
    },
    inServer
      ? {
          title: 'Or start a game here',
          lines: [
            'Play against a bot, or pick a rule set below. Meet friends on the bot’s map, or move your own models while the bot keeps the record.',
          ],
        }
      : { title: 'Games', lines: ['They are played in a server that has added Tallyho.'] },
  ];
  if (last) {
    const lines = [
      gameTitle(last),
      outcome(last.game),
      line('game log', 'Read what happened'),
      line('game export', 'Save a battle report'),
    ];
    sections.unshift({ title: 'The last game here', lines });
  }
  const browsing = ruleSets.map(({ name, title }) => ({
    label: title,
    menu: 'Start a game of…',
    command: 'game browse',
    input: { rules: name },
  }));
  return {
    headline: 'Tallyho umpires wargames by chat',
    sections,
    choices: inServer ? [AGAINST_BOT, ...browsing] : [],
  };
}

/** The rule set's commands that bear on this game, as opposed to the other table's and mere quick rolls. */
function ruleLines({ rules, scenario }: Loaded, wanted: (action: Action, path: string) => boolean): string[] {
  return [...rules.commands]
    .filter(([, action]) => !action.hidden && action.only !== (scenario ? 'own' : 'map'))
    .filter(([path, action]) => (action.kind !== 'resolver' || action.gather) && wanted(action, path))
    .map(([path, { description }]) => line(path, description));
}

const isSetUp = (action: Action): boolean => action.kind === 'move' && action.setUp === true;

function setUpSection(loaded: Loaded): Section {
  const roster = loaded.rules.records.roster ? [line('roster import', 'Add units from a spreadsheet')] : [];
  return { title: 'Add your forces', lines: [...ruleLines(loaded, isSetUp), ...roster] };
}

/** For rules whose cards and charts are the club's own. */
function cardSections({ game, rules }: Loaded): Section[] {
  if (!rules.records.tracks) return [];
  const making = [line('deck new', 'Type a deck'), line('deck import', 'Upload a deck')];
  const using = [
    line('deck draw', 'Take a card'),
    line('deck deal', 'Deal in secret'),
    line('deck reveal', 'Show a card'),
  ];
  return [
    {
      title: 'Dice and cards',
      lines: [
        line('roll', 'Roll any dice, numbered in the log'),
        ...(game.board.decks.length > 0 ? using : []),
        ...making,
        line('chart roll', 'Roll on a chart, and apply the result to a unit'),
        line('orders call', 'Ask everybody for secret orders'),
      ],
    },
  ];
}

function anyTimeSection(loaded: Loaded, { umpire }: Viewer): Section {
  const { scenario } = loaded;
  return {
    title: 'At any time',
    lines: [
      ...(scenario || hasOwnMap(loaded) ? [line('game map', 'See the map')] : []),
      ...(umpire && hasOwnMap(loaded)
        ? [line('umpire inbox', 'See who has plotted what'), line('map go', 'Make the plotted moves')]
        : []),
      ...(scenario
        ? []
        : [line('game done', isBlind(loaded) && !umpire ? 'Say that your plots are ready' : 'End the turn')]),
      line('game status', 'Show every seat and unit'),
      line('game recap', 'Catch up'),
      line('game undo', 'Take back a mistake'),
      line('hand', umpire ? 'See every secret' : 'See your secrets'),
      ...(umpire ? [line('umpire set', 'Correct any value'), line('umpire whisper', 'Tell one seat something')] : []),
    ],
  };
}

function beforeTheStart(loaded: Loaded): Situation {
  const { needed } = emptySeats(loaded);
  const choices = lobbyChoices(loaded);
  const options = { title: 'Before you start', lines: [line('game options', 'See or change the house rules')] };
  if (!loaded.scenario) {
    const now = 'Once everybody has joined, press Start.';
    return {
      now,
      choices,
      sections: [setUpSection(loaded), ...cardSections(loaded), options],
    };
  }
  const now =
    needed.length > 0
      ? `The game needs a player or a bot for ${listed(needed.map(({ name }) => name))}.`
      : 'The game is ready: press Start.';
  return { now, choices, sections: [options] };
}

function waitingFor(prompts: readonly Prompt[]): string {
  return `The game waits for ${listed(prompts.slice(0, 3).map(({ seat, question }) => `${roleName(seat)} to ${question}`))}.`;
}

function onTheBotsTable(loaded: Loaded, mine: Prompt | undefined): Situation {
  if (!mine) {
    const ahead = [
      line('orders queue', 'Give a move in advance'),
      line('orders standing', 'Have a decision made for you'),
    ];
    return { now: 'You will be called when it is your move.', sections: [{ title: 'Meanwhile', lines: ahead }] };
  }
  const offered = new Set(choicesFor(loaded, mine).map(({ command }) => command));
  return {
    now: 'Press Your move for the choices. The first is the bot’s advice.',
    sections: [{ title: 'Or type it', lines: ruleLines(loaded, (_, path) => offered.has(path)) }],
  };
}

function onTheOwnTable(loaded: Loaded): Situation {
  const { game, rules } = loaded;
  const now = `It is ${rules.turnName} ${game.board.turn}.`;
  if (!isBlind(loaded) && game.board.state.units.every(({ hidden }) => hidden))
    return { now, sections: [setUpSection(loaded), ...cardSections(loaded)] };
  return {
    now,
    sections: [
      {
        title: 'Name a unit, and the bot fills in the rest',
        lines: ruleLines(loaded, (action) => !isSetUp(action) || 'unit' in action.inputs),
      },
      ...cardSections(loaded),
    ],
  };
}

function inPlay(loaded: Loaded, viewer: Viewer): Situation {
  const { game, scenario } = loaded;
  const own = game.waiting.filter(({ seat }) => speaksFor(viewer, seat));
  const mine = own.find(({ seat }) => seat === UMPIRE) ?? own[0];
  const waiting = game.waiting.length > 0 ? [waitingFor(mine ? [mine] : game.waiting)] : [];
  if (!viewer.umpire && viewer.seats.length === 0) {
    const choices = lobbyChoices(loaded);
    const lines = [line('game status', 'Show every seat and unit'), line('game log', 'Read what has happened')];
    const canJoin = choices.length > 0 || !(scenario || loaded.rules.sides);
    const seat = canJoin ? `Take one with ${slash('/game join')}.` : 'They are all taken, but you can watch.';
    return { now: [seat, ...waiting].join(' '), sections: [{ title: 'Watch', lines }], choices };
  }
  const { now, sections = [] } = scenario ? onTheBotsTable(loaded, mine) : onTheOwnTable(loaded);
  return {
    now: [...waiting, now].join(' '),
    sections: [...sections, anyTimeSection(loaded, viewer)],
    choices: mine ? [YOUR_MOVE] : [],
  };
}

function situationOf(loaded: Loaded, viewer: Viewer): Situation {
  if (loaded.game.status === 'setup') return beforeTheStart(loaded);
  return loaded.game.status === 'paused' ? { now: 'The game is paused.', choices: [RESUME] } : inPlay(loaded, viewer);
}

/** `/help` in a running game: what this user can do here and now. `pages` are the manual's. */
export function guidance(loaded: Loaded, user: UserId, pages: readonly string[]): Report {
  const { game, rules, scenario } = loaded;
  const viewer = viewerOf(game, user);
  const who = viewer.umpire
    ? 'You are the umpire.'
    : viewer.seats.length > 0
      ? `You play ${listed(viewer.seats)}.`
      : 'You have no seat.';
  const { now, sections = [], choices = [] } = situationOf(loaded, viewer);
  const request = game.requests.findLast((each) => undecided(each).includes(user));
  return {
    headline: gameTitle(loaded),
    reasons: [`${who} ${now}`],
    sections: [
      { title: 'Your consent is wanted', lines: request ? [request.summary] : [] },
      ...sections,
      { title: 'The aim', lines: scenario?.summary ? [scenario.summary] : [] },
    ].filter(({ lines }) => lines.length > 0),
    choices: [
      ...choices,
      ...(request ? voteButtons(request) : []),
      {
        label: `Every ${rules.groups ? rules.title : `/${rules.name}`} command`,
        command: 'help',
        input: { commands: true },
      },
      {
        label: 'The rules',
        command: 'help',
        input: { topic: pages.includes(rules.name) ? rules.name : (rules.manual ?? 'playing') },
      },
    ],
  };
}

/** All of the rule set's commands for this game's table. */
export function commandList(loaded: Loaded): Report {
  return {
    headline: `${loaded.rules.title}: the commands for this game`,
    reasons: ruleLines(loaded, () => true),
    choices: [{ label: 'Back', command: 'help', input: {} }],
  };
}
