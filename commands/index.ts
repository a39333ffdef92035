import { alone, type CommandGroup } from '../src/discord/command.ts';
import { ruleSets } from '../src/rules/index.ts';
import { campaignGroup } from './campaign.ts';
import { chartGroup } from './chart/index.ts';
import { deckGroup } from './deck/index.ts';
import { dispatch } from './dispatch.ts';
import { gameGroup } from './game/index.ts';
import { hand } from './hand.ts';
import { help } from './help.ts';
import { libraryGroup } from './library/index.ts';
import { mapGroup } from './map.ts';
import { meGroup } from './me.ts';
import { ordersGroup } from './orders.ts';
import { odds, roll } from './roll.ts';
import { roomGroup } from './room.ts';
import { rosterGroup } from './roster/index.ts';
import { rulesGroups } from './rules.ts';
import { scenarioGroup } from './scenario/index.ts';
import { teamGroup } from './team.ts';
import { umpireGroup } from './umpire/index.ts';
import { unitGroup } from './unit.ts';

const groups: readonly CommandGroup[] = [
  alone(roll, 'anywhere'),
  alone(odds, 'anywhere'),
  alone(help, 'anywhere'),
  gameGroup,
  teamGroup,
  ...ruleSets.flatMap(rulesGroups),
  unitGroup,
  mapGroup,
  deckGroup,
  chartGroup,
  rosterGroup,
  scenarioGroup,
  libraryGroup,
  alone(hand),
  umpireGroup,
  ordersGroup,
  alone(dispatch),
  roomGroup,
  campaignGroup,
  meGroup,
];

/** Groups of one name are one slash command. */
export const commandGroups: readonly CommandGroup[] = groups
  .filter((group) => groups.find(({ name }) => name === group.name) === group)
  .map((group) => ({
    ...group,
    commands: groups.flatMap(({ name, commands }) => (name === group.name ? commands : [])),
  }));
