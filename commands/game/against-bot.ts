import { type Call, command, inServer } from '../../src/discord/command.ts';
import { oneOf, required, text } from '../../src/engine/contract/inputs.ts';
import type { RuleSet } from '../../src/engine/contract/rule-set.ts';
import { findBy } from '../../src/engine/names.ts';
import { join, seatBot } from '../../src/engine/people/seating.ts';
import type { Session } from '../../src/engine/session.ts';
import { emptySeats } from '../../src/engine/views/status.ts';
import { readShipped } from '../../src/formats/shipped.ts';
import { MOST_IN_MENU } from '../../src/report/report.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { usableBy } from '../library/sources.ts';
import { findScenario, makeGame, ownScenarios } from './new.ts';

const SIDES = ['first', 'second'] as const;

interface Playable {
  rules: RuleSet;
  name: string;
  label: string;
}

async function shipped(rules: RuleSet): Promise<Playable[]> {
  return (await readShipped([rules])).map(({ name, scenario }) => {
    const sides = (rules.map?.seats(scenario) ?? []).filter(({ bot }) => !bot).slice(0, SIDES.length);
    const versus = sides.length > 1 ? ` (${sides.map((side) => side.name).join(' v ')})` : '';
    return { rules, name, label: `${scenario.title}${versus} · ${rules.title}` };
  });
}

/** Ours, and then the server's own. */
async function playable(call: Call): Promise<Playable[]> {
  const own = usableBy(call, await ownScenarios(call, ruleSets));
  const theirs = ruleSets.flatMap((rules) =>
    own
      .filter((each) => each.rules === rules.name)
      .map(({ name }) => ({ rules, name, label: `${name} · ${rules.title}` })),
  );
  const ours: Playable[] = [];
  for (const rules of ruleSets) ours.push(...(await shipped(rules)));
  return [...ours, ...theirs];
}

const keyOf = ({ rules, name }: Playable): string => `${rules.name} ${name}`;

/** Bots take every other seat that must be filled, and at least one. */
function takeSeats(session: Session, side: number): void {
  const open = session.game.seats.filter(({ bot }) => !bot);
  join(session, (open[side] ?? open[0])?.name);
  const { needed, spare } = emptySeats(session);
  const opposed = needed.length > 0 || session.game.seats.some(({ bot }) => bot);
  for (const { name } of opposed ? needed : spare.slice(0, 1)) seatBot(session, name);
}

export const againstBot = command({
  path: 'game against-bot',
  description: 'Play against a bot',
  hidden: true,
  heavy: true,
  inputs: {
    scenario: required({ ...text('The bot keeps the map, and plays the other side'), onlySuggested: true }),
    side: oneOf('Which of the scenario’s two sides you play', SIDES),
  },
  beforeForm: (call) => call.games.requireFree(inServer(call).channel),
  suggest: {
    scenario: async ({ call }) =>
      (await playable(call)).slice(0, MOST_IN_MENU).map((each) => ({ name: each.label, value: keyOf(each) })),
  },
  async run({ scenario, side = 'first' }, call) {
    const { rules, name } = findBy(await playable(call), scenario, 'scenario', keyOf);
    const record = await findScenario(call, rules, name);
    return makeGame(call, rules, record, {}, (session) => takeSeats(session, SIDES.indexOf(side)));
  },
});
