import { capitalised, held, optionName, refuse, slash, strong } from '../../toolkit.ts';
import { describeProfile } from '../records/describe.ts';
import { findProfile, profilesIn } from '../records/profiles.ts';
import { standInPlay } from '../records/stands.ts';
import { ROLE_NAMES, ROLES } from '../resolvers/aircraft.ts';
import { GROUND_NAMES, whyGrounded, whyIneligible } from '../resolvers/eligibility.ts';
import { barredBy } from '../resolvers/fighters.ts';
import { query } from './inputs.ts';
import { patrolsTyped } from './redirect.ts';

export const eligibleAction = query('eligible', {
  description: 'May aircraft attack it?',
  only: 'own',
  answer(input, table) {
    if (input.stand !== undefined && !table)
      refuse(`There is no game here to hold that stand. Describe it with ${optionName('ground')}.`);
    const stand = table && input.stand !== undefined ? standInPlay(table, input.stand) : undefined;
    const ground = stand ? held(stand, 'ground', stand.ground, input.ground) : (input.ground ?? 'open');
    const visibility = table?.view.visibility ?? input.visibility ?? Infinity;
    if (input.visibility !== undefined && input.visibility !== visibility) {
      refuse(
        `Visibility in this game is ${visibility}″. Leave it out, or change it with ${slash('/cdtob conditions')}.`,
      );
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

export const typesAction = query('types', {
  description: 'Aircraft types and the penetration table',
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
      next: `Add your own to a game with ${slash('/cdtob profile aircraft')}`,
    };
  },
});
