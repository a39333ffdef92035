import { parseRolls } from '../../src/dice/notation/parse.ts';
import { recentRolls } from '../../src/dice/notation/recent.ts';
import { type Call, command, inServer, privately, runningGame } from '../../src/discord/command.ts';
import { required, text, unitName } from '../../src/engine/contract/inputs.ts';
import { viewerOf } from '../../src/engine/game.ts';
import { tableOf } from '../../src/engine/loaded.ts';
import { checkedName, LONGEST_NAME, sameName } from '../../src/engine/names.ts';
import { type FilledRoll, needsUnit, withAnyTracks, withTracksOf } from '../../src/engine/orders/track-rolls.ts';
import { findUnit } from '../../src/engine/units.ts';
import type { Item } from '../../src/games/library/catalogue.ts';
import { refuse, unlessRefused } from '../../src/report/refusal.ts';
import type { Choice } from '../../src/report/report.ts';
import { code, optionName, quoted, slash, strong } from '../../src/report/text.ts';
import { inLibrary, libraryOf } from './sources.ts';

export const rollingUnit = unitName('The unit whose tracks fill the braces, as in {guns}d6', 'mine');

const SAVE: Choice = { label: 'Save a roll…', command: 'library roll', input: {}, form: ['name', 'dice'] };

/** What `/roll` is to throw: a saved roll in place of its name, and a unit's tracks in place of theirs. */
export async function filledIn(typed: string, unit: string | undefined, call: Call): Promise<FilledRoll> {
  const mayBeName =
    call.guild !== undefined && typed.length <= LONGEST_NAME && !unlessRefused(() => recentRolls(typed));
  const saved = mayBeName ? (await inLibrary(call, 'roll')).find(({ name }) => sameName(name, typed)) : undefined;
  const roll = { dice: saved ? (await saved.content()).dice : typed, name: saved?.name, secret: false };
  if (unit === undefined && !needsUnit(roll.dice)) return roll;
  const open = await runningGame(call);
  if (!open) refuse(`A roll for a unit needs a game in this channel. Leave out ${optionName('unit')} and any braces.`);
  const table = tableOf(open, viewerOf(open.game, call.user));
  return withTracksOf(open.rules, table, roll, { command: call.order.command, input: { ...call.order.input, unit } });
}

export const saveRoll = command({
  path: 'library roll',
  description: 'Save a usual roll by name',
  inputs: {
    name: required(text('What to call it, such as Broadside', { most: LONGEST_NAME })),
    dice: required(text('Such as 2d6+1, or with a unit’s track: {guns}d6 4+', { most: 200 })),
  },
  async run({ name: typed, dice }, call) {
    const name = checkedName(typed, 'roll');
    if (needsUnit(name) || unlessRefused(() => parseRolls(name)))
      refuse(`${quoted(name)} reads as dice. Give the roll a name that does not, such as Broadside.`);
    parseRolls(withAnyTracks(dice));
    const [library, member] = [libraryOf(call), inServer(call)];
    const item: Item = { id: call.id, kind: 'roll', name, author: call.user, secret: false };
    const old = await library.hold(member, item, { kind: 'roll', dice });
    await library.confirm(member, item.id, old?.id);
    return privately({
      headline: `${quoted(name)} is ${old ? 'replaced' : 'saved'}: ${dice}`,
      next: `Roll it with ${slash(`/roll dice:${name}`)}, or from a unit’s card.`,
      tone: 'good',
      choices: [{ label: 'The saved rolls', command: 'library rolls', input: {} }],
    });
  },
});

export const savedRolls = command({
  path: 'library rolls',
  description: 'This server’s saved rolls, as buttons',
  inputs: { unit: rollingUnit },
  async run(input, call) {
    const open = input.unit === undefined ? undefined : await runningGame(call);
    const unit = open && findUnit(tableOf(open, viewerOf(open.game, call.user)), input.unit ?? '');
    const sources = await inLibrary(call, 'roll');
    const rolls = await Promise.all(sources.map(async ({ name, content }) => ({ name, ...(await content()) })));
    return privately({
      headline: rolls.length > 0 ? `Saved rolls${unit ? `, for ${unit.name}` : ''}` : 'No rolls have been saved yet',
      reasons: rolls.map(({ name, dice }) => `${strong(name)} ${code(dice)}`),
      choices: [
        ...rolls.map(({ name }): Choice => ({ label: name, command: 'roll', input: { dice: name, unit: unit?.id } })),
        SAVE,
      ],
    });
  },
});
