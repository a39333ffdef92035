// Plays a scenario to its end by taps alone, and counts what that does to the channel.

const PLAYERS = ['alice', 'bob', 'carol', 'dave'];
const MOST_TAPS = 5;

export const hasGameButtons = ({ buttons }) => buttons.some((label) => label !== 'Details');

/** `table` has `discord`, `run` and `press`, which return once the bot is idle, and `head`, the stored game. */
export async function playThrough(table, { rules, scenario, players, option, channel = 'table' }) {
  const { discord } = table;
  const shown = () => discord.channelMessages(channel);
  const game = async () => (await table.head(channel)).game;
  const offers = (label) => discord.canPress('alice', label, { message: shown().findLast(hasGameButtons) });
  const tap = (user, label, message = shown().findLast(hasGameButtons)) =>
    table.press(user, label, { channel, message });

  await table.run('alice', `/game new rules:${rules} scenario:${scenario}`, { channel });
  if (option) await table.run('alice', `/game options option:${option} value:true`, { channel });
  for (const user of PLAYERS.slice(0, players)) if (offers('Join as')) await tap(user, 'Join as');
  while (!offers('Start')) await tap('alice', 'Add a bot');
  const lobby = shown().length;
  const humans = (await game()).seats.filter(({ holders }) => holders.length > 0).length;
  await tap('alice', 'Start');

  const counts = { humans, lobby, live: 0, taps: [] };
  for (let now = await game(); !now.ending; now = await game()) {
    const [prompt] = now.waiting;
    const [holder] = now.seats.find(({ name }) => name === prompt.seat).holders;
    const user = discord.names.users.find(({ id }) => id === holder).name;
    let taps = 0;
    let message;
    do {
      if (++taps > MOST_TAPS) throw new Error(`${user} could not ${prompt.question}: ${message.text}`);
      message = (await tap(user, 0, message)).messages.at(-1);
    } while ((await game()).waiting.some(({ id }) => id === prompt.id));
    counts.taps.push(taps);
    counts.live = Math.max(counts.live, shown().filter(hasGameButtons).length);
  }
  const played = shown().slice(lobby);
  const pings = played.filter(({ pinged }) => pinged.length > 0).length;
  return { ...counts, turns: (await game()).board.turn, messages: played.length, pings };
}
