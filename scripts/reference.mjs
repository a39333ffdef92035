// Writes docs/commands.md from the definitions that are registered with Discord.
import { writeFileSync } from 'node:fs';
import { commandGroups } from '../dist/commands/index.js';
import { commandReference } from '../dist/src/discord/reference.js';

writeFileSync('docs/commands.md', commandReference(commandGroups));
