import {
  activeSeat,
  correctionsFor,
  does,
  findBy,
  findUnit,
  flag,
  integer,
  ONLOOKER,
  oneOf,
  poseCorrections,
  refuse,
  text,
} from '../../toolkit.ts';
import { setArmyLosses } from '../actions/bolt-ons.ts';
import { ARM, BRIGADE, DISRUPTION, FIGURES, LOSSES, QUALITY, SIZE } from '../actions/inputs.ts';
import type { AwiKit, AwiPlay } from '../kit.ts';
import { open } from '../map/layout.ts';
import { type Allowance, type Command, FRESH_TURN, type Leader, sideTurn, type Troops } from '../state.ts';
import { settle } from './deeds.ts';
import { destroy, inPlay, leaderOf, livingTroops } from './troops.ts';
import { clearTurn, takeFirstGo } from './turns.ts';

const { ofUnit, ofGame } = correctionsFor<AwiKit>();

function amend(unit: Troops, change: Partial<Troops>): void {
  Object.assign(unit, change);
  if (!unit.charged) unit.contact = undefined;
  settle(unit);
}

function allow(unit: Troops, change: Partial<Allowance>): void {
  const allowance = { actions: 0, leader: null, freeShot: false, ...unit.allowance, ...change };
  if (!unit.lost) amend(unit, { activated: true, allowance });
}

function resize(command: Command, size: number, losses: number): void {
  if (losses > size) refuse(`${command.name} cannot have lost ${losses} out of ${size}.`);
  Object.assign(command, { size, losses });
}

function reassign(leader: Leader, typed: string, play: AwiPlay): void {
  const unit = inPlay(findUnit(play.seenBy(ONLOOKER), typed, 'unit'));
  if (unit.seat !== leader.seat || leaderOf(play.state, unit))
    refuse(`Choose one of ${leader.seat}’s units that has no leader.`);
  leader.with = unit.id;
}

function handTurnTo({ state, seats }: AwiPlay, typed: string): void {
  const seat = findBy(seats, typed, 'side', String);
  if (seat === activeSeat(state)) return;
  takeFirstGo(state, seat);
  clearTurn(state, seats);
  for (const unit of livingTroops(state)) amend(unit, {});
  state.agenda = sideTurn(seat);
}

export const corrections = [
  ofGame('side-to-move', text('The side whose turn it is'), handTurnTo),
  ofUnit(['unit'], 'disruption', DISRUPTION, (unit, disruption) => amend(unit, { disruption })),
  ofUnit(['unit'], 'disordered', flag('It is disordered'), (unit, disordered) => amend(unit, { disordered })),
  ofUnit(['unit'], 'destroyed', flag('It is out of the game'), (unit, lost, { state }) =>
    lost ? destroy(state, unit) : amend(unit, { lost }),
  ),
  ofUnit(['unit', 'command'], 'quality', QUALITY, (piece, quality) => Object.assign(piece, { quality })),
  ofUnit(['unit'], 'arm', ARM, (unit, arm) => amend(unit, { arm })),
  ofUnit(['unit'], 'figures', FIGURES, (unit, figures) => amend(unit, { figures })),
  ofUnit(['unit'], 'brigade', BRIGADE, (unit, brigade) => amend(unit, { brigade })),
  ofUnit(['unit', 'command'], 'activated', flag('It has rolled this turn'), (piece, activated) => {
    if (piece.kind === 'unit' && !activated) amend(piece, FRESH_TURN);
    piece.activated = activated;
  }),
  ofUnit(['unit'], 'actions', integer('Its own actions left', 0, 3), (unit, actions) => allow(unit, { actions })),
  ofUnit(['unit'], 'leader-action', oneOf('What its leader may do', ['any', 'recover', 'none']), (unit, may) =>
    allow(unit, { leader: may === 'none' ? null : may }),
  ),
  ofUnit(['unit'], 'free-shot', flag('It has a free shot'), (unit, freeShot) => allow(unit, { freeShot })),
  ofUnit(['unit'], 'enemy-close', flag('An enemy is close, which limits rallying'), (unit, enemyClose) =>
    unit.allowance
      ? allow(unit, { enemyClose })
      : refuse(`That matters only while ${does(unit.name, 'has', 'have')} actions to spend.`),
  ),
  ofUnit(['unit'], 'flank', flag('Its charge strikes a flank'), (unit, flank) => {
    const contact = unit.contact ?? refuse(`${does(unit.name, 'has', 'have')} no melee to come.`);
    amend(unit, { contact: { ...contact, flank } });
  }),
  ofUnit(['unit'], 'rallied', flag('It has rallied this turn'), (unit, rallied) => amend(unit, { rallied })),
  ofUnit(['unit'], 'charging', flag('It has charged this turn'), (unit, charged) => amend(unit, { charged })),
  ofUnit(['unit'], 'retiring', flag('It has to retire'), (unit, retiring) =>
    amend(unit, { retiring, mayHold: undefined }),
  ),
  ofUnit(['unit'], 'volleys', integer('Shots paid for, not rolled', 0, 3), (unit, volleys) => amend(unit, { volleys })),
  ofUnit(['unit'], 'fired-at-charge', flag('It has used its defensive volley'), (unit, firedDefensively) =>
    amend(unit, { firedDefensively }),
  ),
  ofUnit(['leader'], 'used', flag('He has led a unit this turn'), (leader, used) => Object.assign(leader, { used })),
  ofUnit(['leader'], 'with', text('The unit that he is attached to'), reassign),
  ofUnit(['command'], 'size', SIZE, (command, size) => resize(command, size, command.losses)),
  ofUnit(['command'], 'lost', LOSSES, (command, losses) => resize(command, command.size, losses)),
  ofUnit(['command'], 'army-losses', LOSSES, ({ seat }, losses, { state }) => setArmyLosses(state, seat, losses)),
  ...poseCorrections(
    open,
    ['unit'],
    ({ at }) => at,
    (unit, at) => amend(unit, { at, track: [] }),
  ),
];
