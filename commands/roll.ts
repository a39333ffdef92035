import type { Random } from '../src/dice/dice.ts';
import { TooMuchWork } from '../src/dice/notation/distribution.ts';
import { oddsOfAll } from '../src/dice/notation/odds.ts';
import { type Request, requestOf, rollsOf } from '../src/dice/notation/request.ts';
import { rollAll } from '../src/dice/notation/roll.ts';
import { command, inServer, openly, privately, runningGame } from '../src/discord/command.ts';
import { flag, required, text } from '../src/engine/contract/inputs.ts';
import { rollInGame, rollsCount } from '../src/engine/orders/free-rolls.ts';
import { needsUnit } from '../src/engine/orders/track-rolls.ts';
import { attempt } from '../src/formats/upload.ts';
import type { Reply } from '../src/games/calls.ts';
import type { Report } from '../src/report/report.ts';
import { offThread } from '../src/threads/pools.ts';
import { filledIn, rollingUnit } from './library/rolls.ts';

const dice = required(text('Such as 2d6+1, 10d6 4+ or scatter', { most: 1000 }));

const oddsAtLength = offThread<typeof oddsOfAll>('files', 'src/dice/notation/odds', 'oddsOfAll');

async function showOdds(request: Request): Promise<Reply> {
  const rolls = rollsOf(request);
  const brief = attempt(() => oddsOfAll(rolls, true), TooMuchWork);
  const report = brief instanceof TooMuchWork ? await oddsAtLength(rolls) : brief;
  const input = { dice: request.dice, secret: request.secret || undefined };
  return privately({ ...report, choices: [{ label: 'Roll it', command: 'roll', input }] });
}

export const roll = command({
  path: 'roll',
  description: 'Roll dice',
  inputs: { dice, secret: flag('Only you, and the umpire, see the roll'), unit: rollingUnit },
  discreet: ({ dice, secret, unit }) =>
    secret === true || unit !== undefined || needsUnit(String(dice)) || requestOf(String(dice)).secret,
  async run(input, call) {
    const typed = requestOf(input.dice, { secret: input.secret });
    const filled = await filledIn(typed.dice, input.unit, call);
    const request = requestOf(filled.dice, { ...typed, secret: typed.secret || filled.secret });
    if (request.odds) return showOdds(request);
    const { secret } = request;
    const rolls = rollsOf(request);
    const thrown = (random: Random): Report => {
      const report = rollAll(rolls, random);
      return filled.name ? { ...report, headline: `${filled.name}: ${report.headline}` } : report;
    };
    const open = await runningGame(call);
    if (open && rollsCount(open.game, call.user))
      return call.games.change(inServer(call), (session) => rollInGame(session, secret, thrown));
    return (secret ? privately : openly)(thrown(call.games.ports.random));
  },
});

export const odds = command({
  path: 'odds',
  description: 'The exact odds of a roll, with a chart',
  heavy: true,
  inputs: { dice, unit: rollingUnit },
  async run({ dice, unit }, call) {
    const filled = await filledIn(dice, unit, call);
    return showOdds(requestOf(filled.dice, { odds: true, secret: filled.secret }));
  },
});
