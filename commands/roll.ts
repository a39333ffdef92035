import { oddsOfAll } from '../src/dice/notation/odds.ts';
import { type Request, requestOf, rollsOf } from '../src/dice/notation/request.ts';
import { rollAll } from '../src/dice/notation/roll.ts';
import { command, inServer, openly, privately, runningGame } from '../src/discord/command.ts';
import { flag, required, text } from '../src/engine/contract/inputs.ts';
import { rollInGame, rollsCount } from '../src/engine/orders/free-rolls.ts';
import type { Reply } from '../src/games/calls.ts';

const dice = required(text('Such as 2d6+1, 10d6 4+ or scatter', { most: 1000 }));

function showOdds(request: Request): Reply {
  const input = { dice: request.dice, secret: request.secret || undefined };
  return privately({ ...oddsOfAll(rollsOf(request)), choices: [{ label: 'Roll it', command: 'roll', input }] });
}

export const roll = command({
  path: 'roll',
  description: 'Roll dice',
  inputs: { dice, secret: flag('Only you, and the umpire, see the roll') },
  discreet: ({ dice, secret }) => secret === true || requestOf(String(dice)).secret,
  async run(input, call) {
    const request = requestOf(input.dice, { secret: input.secret });
    if (request.odds) return showOdds(request);
    const { secret } = request;
    const rolls = rollsOf(request);
    const open = await runningGame(call);
    if (open && rollsCount(open.game, call.user))
      return call.games.change(inServer(call), (session) =>
        rollInGame(session, secret, (random) => rollAll(rolls, random)),
      );
    return (secret ? privately : openly)(rollAll(rolls, call.games.ports.random));
  },
});

export const odds = command({
  path: 'odds',
  description: 'The exact odds of a roll, with a chart',
  heavy: true,
  inputs: { dice },
  run: ({ dice }) => showOdds(requestOf(dice, { odds: true })),
});
