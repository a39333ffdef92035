import { gameCommand } from '../../src/discord/command.ts';
import { flag, required, text } from '../../src/engine/contract/inputs.ts';
import { vote as castVote } from '../../src/engine/people/consent.ts';

export const vote = gameCommand({
  path: 'game vote',
  description: 'Agree to a request, or decline it',
  hidden: true,
  even: 'ended',
  inputs: { request: required(text('Which request')), agree: required(flag('Whether you agree')) },
  async change({ request, agree }, session, context, call) {
    const order = castVote(session, request, agree);
    if (!order) return;
    const change = call.commands.get(order.command)?.change;
    if (!change) throw new Error(`/${order.command} cannot be given again`);
    await change(order.input, session, context, call);
  },
});
