// Who may change the rules or the record.
import { refuse } from '../../../report/refusal.ts';
import { slash } from '../../../report/text.ts';
import type { Unit } from '../../contract/table.ts';
import { type SeatId, speaksFor, UMPIRE, type Viewer } from '../../facts.ts';
import { type Game, hasUmpire, isUmpire, type Need, viewerOf } from '../../game.ts';
import { holdsSecrets } from '../insiders.ts';
import { anyOf, eachOf, oneByOne, partyOf, seated, stakeIn } from '../parties.ts';
import { actsFor, allSeatsAgree, tableAgrees, trusted, unlessNeutral, YES } from './agreement.ts';
import { type Asker, isAlone, isNeutral, run, takePart, umpire } from './asker.ts';

/** With these a host could roll, read or time out for another player. */
const OPTIONS_OF_TRUST = ['real-dice', 'one-typist', 'deadline', 'pace'];

/** `option` is left out for a deck or chart that is put in place of another. */
export function changeRules(asker: Asker, option?: string): Need[] {
  const { game, user } = asker;
  takePart(asker, 'change how the game is played');
  if (option === 'one-typist' && (holdsSecrets(game) || !isUmpire(game, user)))
    return [...tableAgrees(asker), ...trusted(asker, game.host ?? user)];
  if (game.status !== 'setup' || user !== game.host || isUmpire(game, user)) return tableAgrees(asker);
  return game.campaign || OPTIONS_OF_TRUST.includes(option ?? '') ? unlessNeutral(asker, eachOf(seated(game))) : YES;
}

export function enterCampaign(asker: Asker): Need[] {
  const { game, user } = asker;
  if (user !== game.host && !isNeutral(asker)) refuse('Only the host or the umpire can put a game in a campaign.');
  return unlessNeutral(asker, eachOf(oneByOne(seated(game))));
}

/** `role` is the asker's. Pausing again and again would stall the game for ever. */
export function pause(asker: Asker, role: SeatId): Need[] {
  run(asker, 'pause the game');
  return asker.game.overruled?.includes(role) ? unlessNeutral(asker, tableAgrees(asker)) : YES;
}

export function undo(asker: Asker, ownAndUnseen: boolean): Need[] {
  const { umpire, seats } = viewerOf(asker.game, asker.user);
  if (!umpire && seats.length === 0) refuse('Only a player or the umpire can undo.');
  return ownAndUnseen ? YES : tableAgrees(asker);
}

/** With no umpire, players on their own table put their own records right, as they would on paper. */
export function correct(asker: Asker, unit: Unit | undefined, secret = false): Need[] {
  const { game, user } = asker;
  if (isUmpire(game, user)) return YES;
  if (hasUmpire(game)) refuse('Only the umpire corrects the record in this game.');
  if (game.scenario !== null)
    refuse(`On the bot’s table only an umpire corrects the record. Use ${slash('/game undo')} to take back a mistake.`);
  if (unit && !actsFor(asker, unit.seat)) refuse(`${unit.name} belongs to ${unit.seat}, who can correct it.`);
  if (viewerOf(game, user).seats.length === 0) refuse('Only a player can correct this game.');
  return unit && !secret && !game.campaign ? YES : allSeatsAgree(asker);
}

/** A new grid or sighting range could show a player what is hidden from them. */
export function changeMap(asker: Asker): Need[] {
  if (!hasUmpire(asker.game)) return allSeatsAgree(asker);
  umpire(asker, 'change the map');
  return YES;
}

/** Going on without a step of the sequence of play. `losers` are the seats that would lose by it. */
export function waveThrough(asker: Asker, losers: readonly SeatId[]): Need[] {
  const { game, user } = asker;
  takePart(asker, 'wave a step through');
  if (isUmpire(game, user) || isAlone(game, user)) return YES;
  const present = [...new Set(losers)].filter((seat) => !actsFor(asker, seat)).flatMap((seat) => partyOf(game, seat));
  return present.length > 0 ? [anyOf(present, partyOf(game, UMPIRE))] : YES;
}

/** A result that is typed in against another seat's unit, with no die to back it. */
export function enterResult(game: Game, viewer: Viewer, seat: SeatId): Need[] {
  if (speaksFor(viewer, seat) || game.seats.some(({ name, bot }) => bot && name === seat)) return YES;
  const need = anyOf(stakeIn(game, seat), partyOf(game, UMPIRE));
  return need.groups.length > 0 ? [need] : YES;
}
