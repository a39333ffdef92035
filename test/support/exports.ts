import { Checksum } from '../../src/formats/exports/game-file.ts';
import { readExport } from '../../src/formats/exports/reading.ts';
import { verify } from '../../src/games/exports/verifying.ts';

/** The two files that `/game export` gives a user. */
export async function exported(club, user, context) {
  const answer = await club.run(user, '/game export', context);
  const [html, json] = answer.messages.flatMap(({ files }) => files).map(({ bytes }) => bytes.toString());
  return { html, json: JSON.parse(json) };
}

/** The open key's hash and the seal, as anybody could copy them from the channel. */
export function postedHashes(club, channel) {
  const text = club.discord
    .channelMessages(channel)
    .map((message) => message.text)
    .join('\n');
  return [/open ([0-9a-f]{32})/.exec(text)[1], /seal ([0-9a-f]{32})/.exec(text)[1]];
}

/** Audits an export's files as `tallyho verify` does. */
export async function audit(files, hashes = []) {
  const file = await readExport(files.map(({ name, bytes }) => ({ name, read: () => bytes })));
  return (await verify(file, hashes)).join('\n');
}

/** An edited export, with the checksum that anybody can work out for it. */
export function forged({ checksum: _, pictures, log, ...heading }) {
  const sum = new Checksum();
  for (const piece of [heading, ...pictures, ...log]) sum.add(piece);
  const json = { ...heading, pictures, log, checksum: sum.finish() };
  return { name: 'game.json', bytes: Buffer.from(JSON.stringify(json)) };
}
