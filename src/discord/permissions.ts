import { PermissionFlagsBits as Bits } from 'discord-api-types/v10';

const NEEDED: readonly { name: string; bit: bigint; inThread?: boolean }[] = [
  { name: 'View Channel', bit: Bits.ViewChannel },
  { name: 'Send Messages', bit: Bits.SendMessages, inThread: false },
  { name: 'Send Messages in Threads', bit: Bits.SendMessagesInThreads, inThread: true },
  { name: 'Embed Links', bit: Bits.EmbedLinks },
  { name: 'Attach Files', bit: Bits.AttachFiles },
];

export function lacking(permissions: bigint, inThread: boolean): string[] {
  if (permissions & Bits.Administrator) return [];
  return NEEDED.filter((need) => (need.inThread ?? inThread) === inThread && !(permissions & need.bit)).map(
    ({ name }) => name,
  );
}

export function inviteLink(application: string): string {
  const permissions = NEEDED.reduce((all, { bit }) => all | bit, 0n);
  return `https://discord.com/oauth2/authorize?client_id=${application}&scope=bot+applications.commands&permissions=${permissions}`;
}
