import { playerSeats, type Seat } from '../../engine/game.ts';
import { enlist } from '../../engine/lifecycle/veterans.ts';
import * as powers from '../../engine/people/powers.ts';
import type { Session } from '../../engine/session.ts';
import type { Choice } from '../../report/report.ts';
import { listed, slash } from '../../report/text.ts';
import type { OpenGame } from '../storage/records.ts';
import { hasBotOpponent, memberAt, resultFor } from './battles.ts';
import { type Campaigns, campaignTag } from './campaigns.ts';
import type { Campaign } from './history.ts';

const OPPONENT = 'A result needs an opponent: another admitted player, or bots in a game that is played out.';

export const admitButton = (campaign: Campaign, player: string, label: string): Choice => ({
  label,
  style: 'primary',
  command: 'campaign admit',
  input: { name: campaignTag(campaign), player },
});

const playersOf = (seats: readonly Seat[]): string =>
  `${listed(seats.map(({ name }) => `${name}’s`))} ${seats.length > 1 ? 'players are' : 'player is'}`;

function tellOutsiders(session: Session, campaign: Campaign, outsiders: readonly Seat[]): void {
  session.tell('everyone', {
    headline: `${playersOf(outsiders)} not in ${campaign.name} yet`,
    reasons: ['This game counts only for players who are admitted before it ends.', OPPONENT],
    next: `The campaign’s founder or a server manager admits them. ${slash('/campaign join')} asks the founder.`,
    choices: outsiders.map(({ name, holder }) => admitButton(campaign, holder ?? '', `Admit ${name}`)),
  });
}

/**
 * What a campaign has to say to any command in one of its games: whom the game counts for, and which veterans come with
 * a new player. It looks only at what changed, so it holds however a seat was gained.
 */
export async function followCampaign(campaigns: Campaigns, before: OpenGame, session: Session): Promise<void> {
  const { game } = session;
  const { guild, id } = before.head;
  if (!game.campaign || (game.ending && before.game.ending)) return;
  const campaign = await campaigns.open(guild, session);
  if (!campaign) {
    session.tell('everyone', { headline: `${game.campaign.name} is over, so this game now counts in no campaign` });
    Object.assign(game, { campaign: null, veterans: [] });
    return;
  }
  for (const seat of before.game.seats) {
    const member = memberAt(before.game, seat, campaign);
    if (member !== null && before.game.begun && !game.players.includes(member))
      game.campaign.forgotten = [...(game.campaign.forgotten ?? []), seat.name];
  }
  const recordsNothing = (reason: string): void =>
    session.tell('everyone', {
      headline: `As it stands, this game does not count in ${campaign.name}`,
      reasons: [reason],
    });
  if (before.game.ending && (await campaigns.history(campaign)).some((battle) => battle.game === id && battle.struck))
    recordsNothing('Its result has been struck out.');
  if (game.ending) {
    if (game.ending.result && !resultFor(session, campaign)) recordsNothing(OPPONENT);
    return;
  }

  const starts = before.game.status === 'setup' && game.status !== 'setup';
  const entered = before.game.campaign?.id !== campaign.id;
  const isNew = ({ name, holder }: Seat): boolean =>
    !before.game.seats.some((seat) => seat.name === name && seat.holder === holder);
  const seated = playerSeats(game).filter((seat) => starts || entered || isNew(seat));
  const outsiders = seated.filter(({ holder }) => !campaign.members.includes(holder ?? ''));
  if (outsiders.length > 0 && starts && powers.admitsByStarting(session, campaign)) {
    await campaigns.admit(
      guild,
      campaign,
      outsiders.flatMap(({ holder }) => holder ?? []),
    );
    session.tell('everyone', { headline: `${playersOf(outsiders)} admitted to ${campaign.name} by its founder` });
  } else if (outsiders.length > 0) tellOutsiders(session, campaign, outsiders);
  else if (starts && !hasBotOpponent(game) && game.seats.filter((seat) => memberAt(game, seat, campaign)).length < 2)
    recordsNothing(OPPONENT);

  if (starts || game.status === 'setup' || seated.length === 0) return;
  const theirs = (await campaigns.veterans(guild, session)).filter(({ owner }) =>
    seated.some(({ holder }) => holder === owner),
  );
  enlist(session, theirs, 'late');
}
