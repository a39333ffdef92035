import { activeSeat, actor, findUnit, held, needed, plural, refuse, refuseUnused, unitById } from '../../toolkit.ts';
import { inCover, whyNoShot } from '../map/layout.ts';
import { refuseUnready } from '../records/squads.ts';
import { hitsOf, needs, type Volley } from '../resolvers/volley.ts';
import { isVeteran } from '../state.ts';
import { resolver } from './inputs.ts';

const explain = (volley: Volley): string[] => [`${plural(volley.men, 'die', 'dice')}, hitting on ${needs(volley)}+`];

export const fire = resolver('fire', {
  description: 'Fire a volley',
  quick: ({ men, veteran = false, cover = false }): Volley => ({ men: needed(men, 'men', 'squad'), veteran, cover }),
  due: (input, table) => activeSeat(table.view) === actor(table, input.squad, 'squad', 'squad').seat,
  gather(input, table) {
    refuseUnused(input, ['men', 'veteran'], 'the game knows that of a named squad');
    const squad = actor(table, input.squad, 'squad', 'squad');
    const target = findUnit(table, needed(input.target, 'target'), 'squad');
    refuseUnready(squad, table);
    const why = whyNoShot(table, squad, target);
    if (why) refuse(why);
    const cover = table.scenario ? held(target, 'cover', inCover(table, target), input.cover) : (input.cover ?? false);
    return { men: squad.men, veteran: isVeteran(squad), cover, squad, target };
  },
  resolve: hitsOf,
  explain,
  label: (hits) => plural(hits, 'hit'),
  report: (hits, volley) => ({ headline: plural(hits, 'hit'), reasons: explain(volley) }),
  apply(hits, named, { state }) {
    const [squad, target] = [unitById(state, named.squad.id), unitById(state, named.target.id)];
    const killed = Math.min(hits, target.men);
    target.men -= killed;
    squad.kills += killed;
    squad.acted = true;
    return { reasons: [`${squad.name} fires at ${target.name}, which has ${plural(target.men, 'man', 'men')} left`] };
  },
});
