import { viewCommand } from '../src/discord/command.ts';
import { handReports } from '../src/engine/deck-reports.ts';

export const hand = viewCommand({
  path: 'hand',
  description: 'See your cards and all else that is secret to your seat',
  inputs: {},
  audience: 'caller',
  show: (_input, open, viewer) => handReports(open, viewer),
});
