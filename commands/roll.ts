import { notationOdds } from '../src/dice/notation/odds.ts';
import { rollNotation } from '../src/dice/notation/roll.ts';
import { command, inServer, openly, privately, runningGame } from '../src/discord/command.ts';
import { rollInGame, rollsCount } from '../src/engine/free-rolls.ts';
import { flag, required, text } from '../src/engine/inputs.ts';

const dice = required(text('Such as 2d6+1, 10d6 4+ or scatter', { most: 1000 }));

export const roll = command({
  path: 'roll',
  description: 'Roll dice',
  inputs: { dice, secret: flag('Only you, and the umpire, see the roll') },
  discreet: ({ secret }) => secret === true,
  async run({ dice, secret = false }, call) {
    const open = await runningGame(call);
    if (open && rollsCount(open.game, call.user))
      return call.games.change(inServer(call), (session) =>
        rollInGame(session, secret, (random) => rollNotation(dice, random)),
      );
    return (secret ? privately : openly)(rollNotation(dice, call.games.ports.random));
  },
});

export const odds = command({
  path: 'odds',
  description: 'The exact odds of a roll, with a chart',
  inputs: { dice },
  run: ({ dice }) =>
    privately({ ...notationOdds(dice), choices: [{ label: 'Roll it', command: 'roll', input: { dice } }] }),
});
