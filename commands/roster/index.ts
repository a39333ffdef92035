import { type Call, type CommandGroup, command, gameCommand, runningGame } from '../../src/discord/command.ts';
import { oneOf, required, seatName, text } from '../../src/engine/contract/inputs.ts';
import { viewerOf } from '../../src/engine/game.ts';
import { tableOf } from '../../src/engine/loaded.ts';
import { findNamed } from '../../src/engine/names.ts';
import { refuse } from '../../src/report/refusal.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { addToGame, bringIn, NAMING, SHEET_FILE } from '../library/importing.ts';
import { exported, filesReply, inLibrary, type Source, shippedRosters, suggesting } from '../library/sources.ts';

const seat = seatName('Whose units they are; yours by default');

const sources = async (call: Call): Promise<Source<'roster'>[]> => [
  ...(await inLibrary(call, 'roster')),
  ...shippedRosters(),
];

async function forThisGame(call: Call): Promise<Source<'roster'>[]> {
  const open = await runningGame(call);
  return (await sources(call)).filter(({ rules }) => rules === open?.rules.name);
}

const importRoster = command({
  path: 'roster import',
  description: 'Bring your own units and profiles, from a spreadsheet or a list',
  heavy: true,
  inputs: {
    ...SHEET_FILE,
    ...NAMING,
    rules: oneOf(
      'The rule set; this game’s by default',
      ruleSets.filter(({ records }) => records.roster).map(({ name }) => name),
    ),
    seat,
    units: text('In place of a file: 3x Camel, bombs: 2; troops: Rifles', { most: 6000 }),
  },
  discreet: true,
  neededInForm: ['name', 'units'],
  async run(input, call) {
    const here = (await runningGame(call))?.rules;
    const rules = input.rules ?? (here?.records.roster ? here.name : undefined);
    return bringIn(call, 'roster', { ...input, rules, typed: { option: 'units', text: input.units } });
  },
});

const use = gameCommand({
  path: 'roster use',
  description: 'Add a roster’s units to this game',
  heavy: true,
  inputs: { roster: required(text('Which roster')), seat },
  suggest: { roster: suggesting(forThisGame) },
  async change(input, session, _context, call) {
    const { name } = session.rules;
    const fitting = (await sources(call)).filter(({ rules }) => rules === name);
    const source = findNamed(fitting, input.roster, `${name} roster`);
    await addToGame(session, source, await source.content(), input.seat);
  },
});

const exportRoster = command({
  path: 'roster export',
  description: 'Download a roster as CSV: the game’s, the library’s or a sample',
  heavy: true,
  inputs: { roster: text('Which roster; this game’s units by default') },
  suggest: { roster: suggesting(sources) },
  async run(input, call) {
    if (input.roster !== undefined) return exported(await sources(call), input.roster, 'roster');
    const open = await runningGame(call);
    const table = open && tableOf(open, viewerOf(open.game, call.user));
    const byId = new Map(open?.game.board.state.units.map((unit) => [unit.id, unit.details]));
    const details = new Map(table?.view.units.map(({ id, name }) => [name, byId.get(id)]));
    const seen = (table && open?.rules.records.roster?.rows(table)) ?? [];
    const rows = seen.map((row) => ({
      ...row,
      details: row.input.seat ? details.get(String(row.input.name)) : undefined,
    }));
    if (open && rows.length > 0)
      return filesReply(`${open.rules.name} roster`, { kind: 'roster', rules: open.rules.name, rows });
    return refuse(
      'There are no units here to download. Name a roster, or start from a sample.',
      shippedRosters().map(({ name }) => ({ label: name, command: 'roster export', input: { roster: name } })),
    );
  },
});

export const rosterGroup: CommandGroup = {
  name: 'roster',
  description: 'Whole forces, and your own aircraft, weapon and unit profiles',
  commands: [importRoster, use, exportRoster],
};
