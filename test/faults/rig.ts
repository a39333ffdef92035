import { expect } from 'vitest';
import { Club } from '../support/club.ts';

export const DEAL = '/deck deal deck:Fate to:alice';
export const CARD = 'Zebra';

/** Stands between the bot and its database. `intercept(kind, perform, key)` decides what becomes of each call. */
export class Meddler {
  intercept;

  wrap = (adapter) => {
    this.adapter = adapter;
    const through = (kind, key, perform) => (this.intercept ? this.intercept(kind, perform, key) : perform());
    return {
      ...adapter,
      get: (key) => through('read', key, () => adapter.get(key)),
      setMany: (rows) => through('write', rows[0].key, () => adapter.setMany(rows)),
    };
  };

  /** Holds up the next write. `reached` resolves when it arrives. */
  holdNextWrite() {
    const held = {};
    held.reached = new Promise((reached) => {
      this.intercept = (kind, perform) => {
        if (kind === 'read') return perform();
        this.intercept = undefined;
        reached();
        return new Promise((release) => Object.assign(held, { release })).then(perform);
      };
    });
    return held;
  }
}

/** A running game for alice and bob, with a deck in which every card is `CARD`. */
export async function dealtTable(options) {
  const meddler = new Meddler();
  const club = await Club.open({ ...options, wrapAdapter: meddler.wrap });
  await club.game('free');
  await club.script(`umpire: /deck new name:Fate cards:200x ${CARD} secret:true`);
  return { club, meddler, discord: club.discord };
}

export const saying = (messages, words) => messages.filter(({ text }) => text.includes(words));
export const dealt = async (club) => (await club.head()).game.board.decks[0].dealt.length;

/** Each of that many deals was made once, shown to the table once and sent to alice once, and bob saw no card. */
export async function expectDeals(club, count) {
  const { discord } = club;
  const times = (messages, words) =>
    messages
      .map(({ text }) => text)
      .join()
      .split(words).length - 1;
  expect({
    made: await dealt(club),
    shown: times(discord.channelMessages(), 'deals 1 card'),
    sent: times(discord.dmsOf('alice'), CARD),
    owed: (await club.head()).outbox.length,
  }).toEqual({ made: count, shown: count, sent: count, owed: 0 });
  expect(discord.everShownTo('bob')).not.toContain(CARD);
}
