import { agreeing, does, listed, optionName, refuse, unitById } from '../../toolkit.ts';
import { blocked, breakContact, endRetirement, giveWay, offTable } from '../map/retiring.ts';
import { settle } from '../records/deeds.ts';
import { disrupt, ownTroops } from '../records/troops.ts';
import { move } from './inputs.ts';

const DISORDER_MEANS = 'Until it reforms, it can only shoot';

export const giveDisruption = move('disrupt', {
  description: 'Give a unit disruption points or disorder',
  only: 'own',
  setUp: true,
  gather({ unit, disorder = false, points = disorder ? 0 : 1 }, table) {
    if (points === 0 && !disorder)
      refuse(`That changes nothing. Give ${optionName('points')} or ${optionName('disorder')}.`);
    return { id: ownTroops(table, unit).id, points, disorder };
  },
  apply({ id, points, disorder }, play) {
    const unit = unitById(play.state, id, 'unit');
    const harms = [
      ...(points > 0 ? [`${agreeing(unit.name, 'takes')} ${points} DP`] : []),
      ...(disorder ? [`${agreeing(unit.name, 'is', 'are')} disordered`] : []),
    ];
    const reasons = [disrupt(unit, points), ...(disorder ? [DISORDER_MEANS] : [])];
    unit.disordered ||= disorder;
    settle(unit);
    play.tell('everyone', { headline: `${unit.name} ${listed(harms)}`, reasons, tone: 'bad' });
  },
});

export const retired = move('retired', {
  description: 'Say what a retiring unit ran into',
  only: 'own',
  gather({ unit: typed, outcome, through }, table) {
    const unit = ownTroops(table, typed);
    if (!unit.retiring) refuse(`${does(unit.name, 'has', 'have')} no retirement to settle.`);
    if (outcome === 'no-enemy-close' && !unit.mayHold) refuse(`${does(unit.name, 'has', 'have')} to retire.`);
    if ((outcome === 'through-friends') !== (through !== undefined))
      refuse('outcome:through-friends and through: go together. Give both or neither.');
    const friends = through === undefined ? undefined : ownTroops(table, through);
    if (friends && (friends === unit || friends.seat !== unit.seat))
      refuse(`through: must name another of ${unit.seat}’s units. An enemy in the way blocks the retirement.`);
    return { id: unit.id, outcome, friendsId: friends?.id };
  },
  apply({ id, outcome, friendsId }, play) {
    const unit = unitById(play.state, id, 'unit');
    if (outcome === 'no-enemy-close') {
      if (unit.allowance) unit.allowance.enemyClose = false;
      play.tell('everyone', { headline: `${does(unit.name, 'stands')} fast, with no enemy close` });
      return endRetirement(unit);
    }
    giveWay(unit);
    if (friendsId) {
      const friends = unitById(play.state, friendsId, 'unit');
      friends.disordered = true;
      settle(friends);
      const headline = `${does(friends.name, 'is', 'are')} disordered as ${does(unit.name, 'retires')} through it`;
      return play.tell('everyone', { headline, reasons: [DISORDER_MEANS], tone: 'bad' });
    }
    if (outcome === 'fell-back') play.tell('everyone', { headline: `${does(unit.name, 'falls')} back one move` });
    else play.tell('everyone', outcome === 'off-table' ? offTable(play, unit) : blocked(play, unit));
    if (outcome !== 'blocked') breakContact(play, unit);
    endRetirement(unit);
  },
});
