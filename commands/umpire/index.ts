import type { CommandGroup } from '../../src/discord/command.ts';
import { handoverCommand } from '../game/seats.ts';
import { undoCommand } from '../game/undo.ts';
import { deskCommands } from './desk.ts';
import { deal } from './secrets.ts';
import { set } from './set.ts';

const rewind = undoCommand('umpire rewind', 'Take back steps, past dice and reveals too');

export const umpireGroup: CommandGroup = {
  name: 'umpire',
  description: 'The umpire’s powers',
  commands: [...deskCommands, set, deal, rewind, handoverCommand('umpire seat')],
};
