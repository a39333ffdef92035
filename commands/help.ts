import { command, privately } from '../src/discord/command.ts';
import { flag, hidden, text } from '../src/engine/contract/inputs.ts';
import { commandList, guidance, welcome } from '../src/engine/views/guidance.ts';
import { findTopic, manualTopics, topicReport } from '../src/formats/manual.ts';
import { noticeIn } from '../src/games/delivery/notices.ts';
import { ruleSets } from '../src/rules/index.ts';

const IF_EMPTY = 'Nothing below? Turn on embeds and link previews in Discord’s Settings, under Chat.';

export const help = command({
  path: 'help',
  description: 'What to do next here, or any rule',
  inputs: { topic: text('A rule set, a rule or a feature'), commands: hidden(flag('List the commands for this game')) },
  suggest: { topic: () => manualTopics().map(({ name, label }) => ({ name: label, value: name })) },
  async run({ topic, commands }, call) {
    if (topic !== undefined) return privately(topicReport(findTopic(topic)));
    const inServer = call.guild !== undefined;
    const latest = inServer ? await call.games.latest(call.channel) : undefined;
    const open = latest?.game.status === 'ended' ? undefined : latest;
    if (open && commands) return { caller: noticeIn(open, [commandList(open)]) };
    const pages = manualTopics().filter(({ name, page }) => name === page);
    const names = pages.map(({ name }) => name);
    const report = open ? guidance(open, call.user, names) : welcome(ruleSets, inServer, latest);
    const topics = pages.map(({ name, label }) => ({
      label,
      menu: 'Read about…',
      command: 'help',
      input: { topic: name },
    }));
    report.choices = [...(report.choices ?? []), ...topics];
    return { caller: { ...(open ? noticeIn(open, [report]) : { reports: [report] }), line: IF_EMPTY } };
  },
});
