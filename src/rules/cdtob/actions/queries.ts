import { decimal, flag, oneOf, text, unitName } from '../../../engine/contract/inputs.ts';
import { held } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import { capitalised, strong } from '../../../report/text.ts';
import { describeProfile } from '../describe.ts';
import { ROLE_NAMES, ROLES } from '../resolvers/aircraft.ts';
import { GROUND_NAMES, GROUNDS, whyGrounded, whyIneligible } from '../resolvers/eligibility.ts';
import { barredBy } from '../resolvers/fighters.ts';
import { findProfile, profilesIn } from '../sorties.ts';
import { standInPlay } from '../stands.ts';
import { query } from '../state.ts';
import { PATROL_FIELDS, patrolsTyped } from './redirect.ts';

export const eligibleAction = query({
  name: 'eligible',
  description: 'May aircraft attack it?',
  inputs: {
    stand: unitName('A stand in the game', 'any', 'stand'),
    ground: oneOf('Where it stands', GROUNDS),
    spotted: flag('A FAC or ALO has spotted it'),
    visibility: decimal('In inches', 0, 1000),
    ...PATROL_FIELDS,
  },
  only: 'own',
  answer(input, table) {
    if (input.stand !== undefined && !table)
      refuse('There is no game here to hold that stand. Describe it with ground:.');
    const stand = table && input.stand !== undefined ? standInPlay(table, input.stand) : undefined;
    const ground = stand ? held(stand, 'ground', stand.ground, input.ground) : (input.ground ?? 'open');
    const visibility = table?.view.visibility ?? input.visibility ?? Infinity;
    if (input.visibility !== undefined && input.visibility !== visibility) {
      refuse(`Visibility in this game is ${visibility}″. Leave it out, or change it with /cdtob conditions.`);
    }
    const patrols = patrolsTyped(input);
    const count = `${patrols.enemy} enemy to ${patrols.friendly} friendly`;
    const faults = [
      whyGrounded(visibility),
      whyIneligible(ground, input.spotted ?? false),
      barredBy(patrols) ? `an enemy patrol is unanswered there (${count})` : undefined,
    ].filter((fault) => fault !== undefined);
    const name = stand?.name ?? 'The target';
    if (faults.length > 0)
      return { headline: `${name} cannot be attacked`, reasons: faults.map(capitalised), tone: 'bad' };
    const cover = patrols.enemy > 0 ? [`Every enemy patrol is answered (${count})`] : [];
    return { headline: `${name} can be attacked`, reasons: [`It is ${GROUND_NAMES[ground]}`, ...cover], tone: 'good' };
  },
});

export const typesAction = query({
  name: 'types',
  description: 'Aircraft types and the penetration table',
  inputs: { type: text('One type') },
  suggest: { type: (table) => profilesIn(table?.view).map(({ name }) => name) },
  answer({ type }, table, rules) {
    const profiles = type === undefined ? profilesIn(table?.view) : [findProfile(table?.view, type)];
    const sections = ROLES.map((role) => ({
      title: capitalised(ROLE_NAMES[role]),
      lines: profiles
        .filter((profile) => profile.role === role)
        .map((profile) => `${strong(profile.name)}: ${describeProfile(profile, rules)}`),
    }));
    return {
      headline: 'Aircraft types',
      sections: sections.filter(({ lines }) => lines.length > 0),
      next: 'Add your own to a game with /cdtob profile aircraft',
    };
  },
});
