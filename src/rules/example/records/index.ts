import { correctionsFor, integer, plural, type Records, type VeteranRules } from '../../toolkit.ts';
import type { ExampleKit } from '../kit.ts';
import { FULL_STRENGTH, isVeteran, type Squad } from '../state.ts';
import { addSquad } from './squads.ts';

const career = (squad: Squad): string => `${plural(squad.kills, 'kill')}${isVeteran(squad) ? ', veteran' : ''}`;

/** A squad that survives a game is brought back to strength, and keeps its kills. */
const veterans: VeteranRules<ExampleKit, { kills: number }> = {
  serviceOf: (squad) => ({ summary: career(squad), lost: squad.men === 0, record: { kills: squad.kills } }),
  fits: () => true,
  add: (_record, identity, play) => addSquad(play, identity),
  apply({ kills }, squad) {
    squad.kills = kills;
    return career(squad);
  },
};

export const records: Records<ExampleKit> = {
  describe: (squad) => `${plural(squad.men, 'man', 'men')}, ${career(squad)}`,
  corrections: [
    correctionsFor<ExampleKit>().ofUnit(['squad'], 'men', integer('Men left', 0, FULL_STRENGTH), (squad, men) => {
      squad.men = men;
    }),
  ],
  veterans,
};
