import type { CommandGroup } from '../../src/discord/command.ts';
import { done, end, start } from './course.ts';
import { browse, create } from './new.ts';
import { options } from './options.ts';
import { bot, join, leave } from './seats.ts';
import { undoCommand } from './undo.ts';
import { log, map, measure, status, turn } from './views.ts';
import { vote } from './vote.ts';

const undo = undoCommand('game undo', 'Take back a mistake; past a die or a reveal it needs consent');

export const gameGroup: CommandGroup = {
  name: 'game',
  description: 'The game in this channel',
  commands: [create, browse, join, leave, bot, start, status, turn, map, measure, done, log, undo, options, vote, end],
};
