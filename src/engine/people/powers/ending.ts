// Who may end a game, reopen it or open its secrets.
import { UMPIRE } from '../../facts.ts';
import { hasUmpire, isUmpire, type Need, seatOf } from '../../game.ts';
import { eachOf, oneByOne, partyOf, seated, stakeholders, teammates, usersOf, without } from '../parties.ts';
import { everybodyAgrees, onlyTeamKnows, orNeutral, othersAgree, ousted, unlessNeutral, YES } from './agreement.ts';
import { type Asker, isAlone, run, takePart } from './asker.ts';

/** A player who asks to be forgotten gives up their say in the result. */
const isLastLeft = ({ game, user }: Asker): boolean =>
  !hasUmpire(game) &&
  game.seats.every(({ bot }) => !bot) &&
  seatOf(game, user) !== undefined &&
  game.insiders.some((insider) => insider.user === null && insider.role !== UMPIRE);

/** Calling a game off spares somebody a loss, so it is asked about too; but nobody need wait for a vanished player. */
export function end(asker: Asker, withResult: boolean): Need[] {
  const { game, user } = asker;
  run(asker, 'end the game');
  if (game.status === 'setup' && user === game.host) return YES;
  const counts = withResult || (game.campaign !== null && game.status !== 'setup');
  const others = oneByOne(without(counts ? stakeholders(game) : seated(game), user));
  const team = teammates(game, user);
  const opponents = counts && !isLastLeft(asker) ? othersAgree(asker, others, user) : eachOf(others);
  const silence = usersOf([...others, ...team]);
  return [...opponents, ...eachOf(team)].flatMap((need) => orNeutral(asker, withResult ? need : { ...need, silence }));
}

/** A team loses together. */
export const concede = ({ game, user }: Asker): Need[] => ousted(teammates(game, user));

export function reopen(asker: Asker): Need[] {
  const { game, user } = asker;
  run(asker, 'reopen the game');
  if (isUmpire(game, user)) return YES;
  if (isAlone(game, user)) return eachOf(teammates(game, user));
  if (game.ending?.result) return everybodyAgrees(asker);
  return unlessNeutral(asker, eachOf(seated(game)));
}

/** An umpire has secrets too, and may know why the players' should stay so. */
export function exportSecrets(asker: Asker): Need[] {
  const { game, user } = asker;
  takePart(asker, 'take a complete export');
  return isUmpire(game, user) ? YES : [...everybodyAgrees(asker), ...eachOf(partyOf(game, UMPIRE))];
}

export function openSecrets(asker: Asker): Need[] {
  const { game, user } = asker;
  takePart(asker, 'open the game’s secrets');
  if (hasUmpire(game)) return eachOf(partyOf(game, UMPIRE));
  const nothingToProtect = game.ending?.playedOut && onlyTeamKnows(game, user);
  return nothingToProtect ? eachOf(teammates(game, user)) : everybodyAgrees(asker);
}
