/** The context that attaches a file to a command's `file:`. */
export const attached = (name, content, more = {}) => ({
  files: { file: { name, bytes: Buffer.from(content) }, ...more },
});

export const fileIn = ({ messages }, extension) =>
  messages.flatMap(({ files }) => files).find(({ name }) => name.endsWith(extension));

/** Brings something in and confirms it. */
export async function bring(club, user, line, context = {}) {
  await club.script(`${user}: ${line}`, context);
  return club.script(`${user}: press Confirm`, { channel: context.channel, guild: context.guild });
}
