import { viewCommand } from '../src/discord/command.ts';
import { handReports } from '../src/engine/cards/deck-reports.ts';
import { hidden, integer } from '../src/engine/contract/inputs.ts';
import { ordersInHand } from '../src/engine/standing-orders/report.ts';
import { toldReports } from '../src/games/storage/log.ts';

export const hand = viewCommand({
  path: 'hand',
  description: 'See your cards and all else that is secret to your seat',
  inputs: { page: hidden(integer('Of what you have been told', 1, 10_000)) },
  audience: 'caller',
  async show({ page = 1 }, open, viewer, { games }) {
    const told = await toldReports(games.ports.store, open, viewer, page);
    const reports = [...(page === 1 ? [...handReports(open, viewer), ...ordersInHand(open, viewer)] : []), ...told];
    return reports.length > 0 ? reports : [{ headline: 'You hold no cards and no secrets', tone: 'secret' }];
  },
});
