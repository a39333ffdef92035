import { findUnit, optionName, plural, refuse, refuseUnused } from '../../toolkit.ts';
import { requireOnTable } from '../records/detachments.ts';
import { maySpot, segmentOf } from '../resolvers/targeting.ts';
import { cm, isFlyer } from '../resolvers/terms.ts';
import { weaponNames } from './adding.ts';
import { gatherVolley, volleyLines } from './aiming.ts';
import { bodyName, bodyNamed } from './fields.ts';
import { button, query } from './inputs.ts';
import { reachesOf } from './volleys.ts';

const WHEN = {
  flight: 'It fires once, at any point in its move.',
  'first-fire':
    'It fires in the First Fire segment; on First Fire orders it may wait for Advance Fire to shoot at a flyer.',
  advance: 'It fires in the Advance Fire segment.',
};

export const aimAt = query('aim', {
  description: 'May this shoot that, and at what number?',
  suggest: { weapon: weaponNames },
  answer(input, table, options) {
    const { volley, barred } = gatherVolley('aim', input, table, options);
    if (barred) return { headline: 'No', reasons: [barred], tone: 'bad' };
    const aims = volley.sightings.flatMap(({ verdict }) => (verdict.allowed ? [verdict] : []));
    if (aims.length === 0) return { headline: 'No', reasons: volleyLines(volley), tone: 'bad' };
    const reach = Math.max(...reachesOf(volley));
    const within = Number.isFinite(reach) ? `, out to ${cm(reach)}` : '';
    return {
      headline: `Yes: ${plural(aims.length, 'weapon')}, at best on ${Math.min(...aims.map(({ needs }) => needs))}+${within}`,
      reasons: [
        ...volleyLines(volley),
        volley.situation.snap ? 'It fires during the target’s move.' : WHEN[segmentOf(volley.gunner)],
      ],
      tone: 'good',
      choices: [button('Fire', 'fire', input, { style: 'primary' }), button('Odds', 'fire', { ...input, odds: true })],
    };
  },
});

export const spot = query('spot', {
  description: 'May this flyer spot for other units?',
  answer(input, table) {
    const named =
      input.unit === undefined
        ? undefined
        : findUnit(table ?? refuse(`There is no game of these rules here. Use ${optionName('type')}.`), input.unit);
    if (named) refuseUnused(input, ['type'], 'describes a unit that is not in the game');
    const body = named ? requireOnTable(named) : bodyNamed(input.type, 'type', 'unit');
    if (!isFlyer(body)) refuse('These rules cover spotting by flyers only. Choose a Thruster or a Floater.');
    return {
      headline: `${maySpot(body) ? 'Yes' : 'No'}: a ${bodyName(body)} ${maySpot(body) ? 'may' : 'may not'} spot`,
      reasons: ['Floaters spot from any elevation, and Thrusters only when high.'],
    };
  },
});
