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
