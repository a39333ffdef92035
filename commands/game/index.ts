import type { CommandGroup } from '../../src/discord/command.ts';
import { againstBot } from './against-bot.ts';
import { deleteCommand } from './delete.ts';
import { audit, exportGame, importFile, openAll } from './exports.ts';
import { browse, create } from './new.ts';
import { options } from './options.ts';
import { concede, done, end, pause, resume, start, wave } from './progress.ts';
import { reopen } from './reopen.ts';
import { bot, handoverCommand, join, leave } from './seats.ts';
import { undoCommand } from './undo.ts';
import { details, list, log, map, measure, recap, status, turn } from './views.ts';
import { vote } from './vote.ts';

const undo = undoCommand('game undo', 'Take back a mistake; past a die or a reveal it needs consent');

export const gameGroup: CommandGroup = {
  name: 'game',
  description: 'The game in this channel',
  commands: [
    ...[create, browse, againstBot, join, leave, bot, handoverCommand('game handover'), start],
    ...[status, turn, map, measure, log, details, recap, list],
    ...[done, wave, undo, options, vote, pause, resume, concede, end, reopen, deleteCommand],
    ...[exportGame, importFile, audit, openAll],
  ],
};
