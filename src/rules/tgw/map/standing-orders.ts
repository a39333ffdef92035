import { actingSeat, ONLOOKER, type Order, type Question, type StandingRules, slash } from '../../toolkit.ts';
import { move } from '../actions/inputs.ts';
import type { TgwKit, TgwTable } from '../kit.ts';
import type { StandingOrders } from '../state.ts';
import { attackChoices, flightChoices } from './choices.ts';
import { commandsTroops, ordersOf, troopsOf } from './handling.ts';

function answer(table: TgwTable, prompt: Question): Order | undefined {
  const { flying, attacks } = ordersOf(table, prompt.seat);
  if ((prompt.unit ? flying : attacks) === 'ask') return undefined;
  const [order] = (prompt.unit ? flightChoices : attackChoices)(table, prompt);
  const forAircrew = order?.input.aircraft !== undefined;
  return forAircrew || !commandsTroops(table, prompt.seat) ? order : undefined;
}

const HANDLED: Record<keyof StandingOrders, Record<StandingOrders['flying'], string>> = {
  flying: { ask: 'You fly each aircraft', auto: 'The autopilot flies your aircraft' },
  attacks: { ask: 'You choose each attack from the air', auto: 'Aircrew make their best attacks unasked' },
  troops: { ask: 'The game waits for your troops’ orders each turn', auto: 'Troops fire at the best target unasked' },
};

export const standing: StandingRules<TgwKit> = {
  open: true,
  describe: {
    flying: (how) => HANDLED.flying[how],
    attacks: (how) => HANDLED.attacks[how],
    troops: (how) => HANDLED.troops[how],
  },
  unasked: (table, seat) =>
    table.standing(seat).troops || commandsTroops(table, seat) || troopsOf(table, seat).length === 0
      ? []
      : [`Troops fire at the best target. To be asked: ${slash('/tgw standing troops:ask')}`],
  answer,
};

export const standingOrders = move('standing', {
  description: 'Say what the bot may do for you',
  only: 'map',
  gather: ({ seat, ...changes }, table) => ({ seat: actingSeat(table, seat), changes }),
  apply({ seat, changes: { flying, attacks, troops } }, play) {
    // Being asked is the rule for aircraft, and so takes no order.
    if (flying) play.setStanding(seat, { flying: flying === 'auto' ? flying : undefined });
    if (attacks) play.setStanding(seat, { attacks: attacks === 'auto' ? attacks : undefined });
    if (troops) play.setStanding(seat, { troops });
    const standing = ordersOf(play.seenBy(ONLOOKER), seat);
    const reasons = (['flying', 'attacks', 'troops'] as const).map((what) => HANDLED[what][standing[what]]);
    play.tell('everyone', { headline: `${seat}’s standing orders`, reasons });
  },
});
