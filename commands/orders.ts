import { type CommandGroup, gameCommand, viewCommand } from '../src/discord/command.ts';
import { hidden, oneOf, required, seatName, text, unitName } from '../src/engine/contract/inputs.ts';
import { LONGEST_ORDERS } from '../src/engine/secrets/desk.ts';
import { callForOrders, revealOrders, writeOrders } from '../src/engine/secrets/secret-orders.ts';
import { clearOrders, decisionKinds, queueOrder, setStandingOrder } from '../src/engine/standing-orders/giving.ts';
import { ordersReport } from '../src/engine/standing-orders/report.ts';

const seat = seatName('For an umpire: whose');

const standing = gameCommand({
  path: 'orders standing',
  description: 'Have a kind of decision made for you',
  inputs: {
    decision: required(text('Which kind, or any')),
    answer: required(oneOf('Play the default, let a bot decide, or ask me again', ['default', 'bot', 'ask'])),
    unit: unitName('Only for this unit', 'mine'),
    seat,
  },
  suggest: { decision: ({ open }) => (open ? decisionKinds(open) : []) },
  discreet: true,
  change: (input, session) => setStandingOrder(session, input),
});

const queue = gameCommand({
  path: 'orders queue',
  description: 'Give a move in advance',
  inputs: {
    move: required(text('As you would type it: tgw fly aircraft:Camel to:Farm', { most: 500 })),
    wake: oneOf('Cancel it and ask me: if my units are involved (default), on any move, or never', [
      'involved',
      'any-move',
      'never',
    ]),
    seat,
  },
  discreet: true,
  change: (input, session) => queueOrder(session, input.move, input.wake ?? 'involved', input.seat),
});

const show = viewCommand({
  path: 'orders show',
  description: 'Your standing orders and queued moves',
  inputs: {},
  audience: 'caller',
  show: (_input, open, viewer) => [ordersReport(open, viewer)],
});

const clear = gameCommand({
  path: 'orders clear',
  description: 'Cancel your standing orders and queued moves',
  inputs: { seat, only: hidden(text('The one to end', { most: 2000 })) },
  change: (input, session) => clearOrders(session, input.seat, input.only),
});

const secret = gameCommand({
  path: 'orders secret',
  description: 'Write orders that stay sealed until all are in',
  inputs: { text: required(text('Your orders', { most: LONGEST_ORDERS })), seat },
  discreet: true,
  change: (input, session) => writeOrders(session, input.text, input.seat),
});

const call = gameCommand({
  path: 'orders call',
  description: 'Ask every player for secret orders',
  inputs: { to: oneOf('Who reads them; the umpire if there is one, or else everyone', ['everyone', 'umpire']) },
  change: ({ to }, session) => callForOrders(session, to),
});

const reveal = gameCommand({
  path: 'orders reveal',
  description: 'Open the secret orders without waiting for the rest; their writers are asked',
  inputs: {},
  change: (_input, session) => revealOrders(session),
});

export const ordersGroup: CommandGroup = {
  name: 'orders',
  description: 'Standing orders, queued moves and secret orders',
  commands: [standing, queue, show, clear, secret, call, reveal],
};
