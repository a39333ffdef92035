import { command, privately, runningGame } from '../src/discord/command.ts';
import { guidance } from '../src/engine/guidance.ts';
import { text } from '../src/engine/inputs.ts';
import { findTopic, manualTopics, topicReport } from '../src/formats/manual.ts';
import { noticeIn } from '../src/games/notices.ts';
import { ruleSets } from './rule-sets.ts';

export const help = command({
  path: 'help',
  description: 'What to do next here, or any rule',
  inputs: { topic: text('A rule set, a rule or a feature') },
  suggest: { topic: () => manualTopics().map(({ name, label }) => ({ name: label, value: name })) },
  async run({ topic }, call) {
    if (topic !== undefined) return privately(topicReport(findTopic(topic)));
    const open = await runningGame(call);
    const report = guidance(open, call.user, call.guild === undefined ? [] : ruleSets);
    const pages = manualTopics().filter(({ name, page }) => name === page);
    const topics = pages.map(({ name, label }) => ({
      label,
      menu: 'Read about…',
      command: 'help',
      input: { topic: name },
    }));
    report.choices = [...(report.choices ?? []), ...topics];
    return open ? { caller: noticeIn(open, [report]) } : privately(report);
  },
});
