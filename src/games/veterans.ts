import type { Veteran } from '../engine/rule-set.ts';
import type { Session } from '../engine/session.ts';
import type { Campaigns } from './campaigns.ts';
import type { OpenGame } from './records.ts';

/** The veterans from earlier games whose fate the campaign would no longer hear of, since it knows them by name. */
export async function veteransDropped(campaigns: Campaigns, before: OpenGame, { game }: Session): Promise<Veteran[]> {
  const { survivors } = before.rules;
  if (!game.campaign || game.status === 'setup' || !survivors) return [];
  const isAmong = (veterans: readonly Veteran[], { seat, name }: Veteran): boolean =>
    veterans.some((other) => other.seat === seat && other.name === name);
  const [enlisted, kept] = [await campaigns.enlisted(before), survivors(game.board.state)];
  return survivors(before.game.board.state).filter((one) => isAmong(enlisted, one) && !isAmong(kept, one));
}
