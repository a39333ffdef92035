import { holdersOf, isUmpire, type UserId } from '../../engine/game.ts';
import { enlist } from '../../engine/lifecycle/veterans.ts';
import * as powers from '../../engine/people/powers/index.ts';
import type { Session } from '../../engine/session.ts';
import type { Choice } from '../../report/report.ts';
import { capitalised, listed, slash } from '../../report/text.ts';
import type { OpenGame } from '../storage/records.ts';
import { hasBotOpponent, membersAt, resultFor } from './battles.ts';
import { type Campaigns, campaignTag } from './campaigns.ts';
import type { Campaign } from './history.ts';

const OPPONENT = 'A result needs an opponent: another admitted player, or bots in a game that is played out.';

export const admitButton = (campaign: Campaign, player: string, label: string): Choice => ({
  label,
  style: 'primary',
  command: 'campaign admit',
  input: { name: campaignTag(campaign), player },
});

const OFFICIALS = 'Whoever umpires a game, or declares its result, must be admitted too, or be a server manager.';

/** Somebody who has yet to be admitted: a seat's player, or an `official`. */
interface Outsider {
  name: string;
  user: UserId;
  official?: boolean;
}

function whoIs(outsiders: readonly Outsider[]): string {
  const seats = outsiders.filter(({ official }) => !official).map(({ name }) => `${name}’s`);
  const players = seats.length > 0 ? [`${listed([...new Set(seats)])} ${seats.length > 1 ? 'players' : 'player'}`] : [];
  const officials = outsiders.filter(({ official }) => official).map(({ name }) => name);
  return `${capitalised(listed([...players, ...officials]))} ${outsiders.length > 1 ? 'are' : 'is'}`;
}

/** Only a command says whether a user manages the server, so only its caller is known to. */
const officiates = ({ caller }: Session, user: UserId, campaign: Campaign): boolean =>
  powers.officiates({ user, manager: 'user' in caller && caller.user === user && caller.manager === true }, campaign);

/** It was ended by the word, or the deciding vote, of somebody neutral who is outside the campaign. */
function outsiderDeclared(session: Session, campaign: Campaign): boolean {
  const { game, caller } = session;
  if (!('user' in caller) || game.ending?.playedOut || isUmpire(game, caller.user)) return false;
  return powers.isNeutral({ game, user: caller.user, manager: false }) && !officiates(session, caller.user, campaign);
}

function tellOutsiders(session: Session, campaign: Campaign, outsiders: readonly Outsider[]): void {
  session.tell('everyone', {
    headline: `${whoIs(outsiders)} not in ${campaign.name} yet`,
    reasons: [
      'This game counts only for players who are admitted before it ends.',
      outsiders.some(({ official }) => official) ? OFFICIALS : OPPONENT,
    ],
    next: `The campaign’s founder or a server manager admits them. ${slash('/campaign join')} asks the founder.`,
    choices: outsiders.map(({ name, user }) => {
      const team = holdersOf(session.game, name);
      return admitButton(
        campaign,
        user,
        `Admit ${name}${team.length > 1 ? `’s player ${team.indexOf(user) + 1}` : ''}`,
      );
    }),
  });
}

/**
 * What a campaign has to say to any command in one of its games: whom the game counts for, and which veterans come with
 * a new player. It looks only at what changed, so it holds however a seat was gained.
 */
export async function followCampaign(campaigns: Campaigns, before: OpenGame, session: Session): Promise<void> {
  const { game } = session;
  const { guild, id } = before.head;
  if (!game.campaign) return;
  const campaign = await campaigns.open(guild, session);
  // An ended game can reopen, and then needs to know that it had an opponent.
  for (const seat of before.game.begun ? before.game.seats : [])
    if (campaign && membersAt(before.game, seat, campaign).some((member) => !game.players.includes(member)))
      game.campaign.forgotten = [...(game.campaign.forgotten ?? []), seat.name];
  if (game.ending && before.game.ending) return;
  if (!campaign) {
    session.tell('everyone', { headline: `${game.campaign.name} is over, so this game now counts in no campaign` });
    Object.assign(game, { campaign: null, veterans: [] });
    return;
  }
  const entered = before.game.campaign?.id !== campaign.id;
  const appointed = game.umpires.filter((user) => entered || !isUmpire(before.game, user));
  const umpires = [...new Set([...(game.campaign.umpires ?? []), ...appointed])].filter(
    (user) => user === null || !officiates(session, user, campaign),
  );
  game.campaign.umpires = umpires;
  const recordsNothing = (reason: string): void =>
    session.tell('everyone', {
      headline: `As it stands, this game does not count in ${campaign.name}`,
      reasons: [reason],
    });
  if (before.game.ending && (await campaigns.history(campaign)).some((battle) => battle.game === id && battle.struck))
    recordsNothing('Its result has been struck out.');
  if (game.ending) {
    if (umpires.length > 0 || outsiderDeclared(session, campaign)) game.ending.unofficial = true;
    if (game.ending.result && !resultFor(session, campaign))
      recordsNothing(game.ending.unofficial ? OFFICIALS : OPPONENT);
    return;
  }

  const starts = before.game.status === 'setup' && game.status !== 'setup';
  const seated = game.seats
    .flatMap(({ name, holders }) => holders.map((user) => ({ name, user })))
    .filter(({ name, user }) => starts || entered || !holdersOf(before.game, name).includes(user));
  const outsiders: Outsider[] = seated.filter(({ user }) => !campaign.members.includes(user));
  for (const user of umpires)
    if (user !== null && (starts || appointed.includes(user)))
      outsiders.push({ name: isUmpire(game, user) ? 'the umpire' : 'a former umpire', user, official: true });
  const { maker } = game;
  const mayDeclare =
    maker !== null && !isUmpire(game, maker) && powers.isNeutral({ game, user: maker, manager: false });
  if (starts && mayDeclare && !umpires.includes(maker) && !officiates(session, maker, campaign))
    outsiders.push({ name: maker === game.host ? 'the host' : 'the game’s maker', user: maker, official: true });
  if (outsiders.length > 0 && starts && powers.admitsByStarting(session, campaign)) {
    await campaigns.admit(
      guild,
      campaign,
      outsiders.map(({ user }) => user),
    );
    session.tell('everyone', { headline: `${whoIs(outsiders)} admitted to ${campaign.name} by its founder` });
  } else if (outsiders.length > 0) tellOutsiders(session, campaign, outsiders);
  if (
    starts &&
    outsiders.every(({ official }) => official) &&
    !hasBotOpponent(game) &&
    game.seats.filter((seat) => membersAt(game, seat, campaign).length > 0).length < 2
  )
    recordsNothing(OPPONENT);

  if (starts || game.status === 'setup' || seated.length === 0) return;
  const theirs = (await campaigns.veterans(guild, session)).filter(({ owner }) =>
    seated.some(({ user }) => user === owner),
  );
  enlist(session, theirs, 'late');
}
