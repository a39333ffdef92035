// Who may run a campaign.
import { refuse } from '../../../report/refusal.ts';
import { slash } from '../../../report/text.ts';
import type { Game, UserId } from '../../game.ts';
import type { Asker } from './asker.ts';

type Member = Pick<Asker, 'user' | 'manager'>;
type Founded = { founder: UserId | null };

/** Admitting a player, or striking out a result. */
export function runCampaign({ user, manager }: Member, { founder }: Founded, doing: string): void {
  if (user !== founder && !manager) refuse(`Only the campaign’s founder or a server manager can ${doing}.`);
}

/** A founder who starts a game has seen who is at the table. */
export const admitsByStarting = ({ user }: Member, { founder }: Founded): boolean => user === founder;

/** Whether a game can count that this user umpires, or whose result they declare. */
export const officiates = ({ user, manager }: Member, { members }: { members: readonly UserId[] }): boolean =>
  manager || members.includes(user);

/** Finishing or deleting it. Its `running` games then count for nothing, which would spare their players a loss. */
export function closeCampaign(member: Member, campaign: Founded, running: readonly Game[], doing: string): void {
  runCampaign(member, campaign, doing);
  if (running.some(({ status, players }) => status !== 'setup' && players.includes(member.user)))
    refuse(
      `You are playing in one of this campaign’s games. End that first, or ask a server manager who is not playing to ${doing}.`,
    );
  if (member.manager && running.some(({ status, players }) => status !== 'setup' && players.includes(null)))
    refuse(
      `A server manager who played in one of this campaign’s games has used ${slash('/me forget')}, so no manager can ${doing} until that game ends.`,
    );
}

/** `players` are those with a result in it. */
export function deleteCampaign(
  member: Member,
  campaign: Founded,
  running: readonly Game[],
  players: readonly UserId[],
): void {
  closeCampaign(member, campaign, running, 'delete it');
  if (!member.manager && players.some((player) => player !== member.user))
    refuse('Other players have results in this campaign, so only a server manager can delete it. You can finish it.');
}
