import { integer, option } from '../toolkit.ts';

export const OPTIONS = {
  'rifle-range': option('house', 12, integer('How far a squad can fire on the bot’s table', 1, 100)),
};
