import { type Call, gameCommand, runningGame } from '../../src/discord/command.ts';
import { newDeck, removeDeck } from '../../src/engine/cards/dealing.ts';
import { type CardStack, countCards } from '../../src/engine/cards/decks.ts';
import { flag, hidden, oneOf, text } from '../../src/engine/contract/inputs.ts';
import { type Game, hasUmpire, viewerOf } from '../../src/engine/game.ts';
import { findNamed, sameName } from '../../src/engine/names.ts';
import { hasConsent } from '../../src/engine/people/consent.ts';
import * as powers from '../../src/engine/people/powers/index.ts';
import type { Session } from '../../src/engine/session.ts';
import { at } from '../../src/formats/upload.ts';
import { refuse } from '../../src/report/refusal.ts';
import { optionName, plural, quoted, slash } from '../../src/report/text.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { inLibrary, type Source, shippedDecks, suggesting } from '../library/sources.ts';
import { deckInGame } from './export.ts';
import { deck } from './fields.ts';

const ROLES = [...new Set(ruleSets.flatMap(({ decks }) => decks?.roles ?? []))];

/** The caller's own latest version comes before the game's copy of it. */
async function sources(call: Call, game: Game | undefined): Promise<Source<'deck'>[]> {
  const library = await inLibrary(call, 'deck');
  const spare = game?.board.decks
    .filter(({ role }) => !role)
    .map((each) => deckInGame(each, viewerOf(game, call.user)));
  return [...library.filter(({ item }) => item?.author === call.user), ...(spare ?? []), ...library, ...shippedDecks()];
}

function checkEffects({ rules }: Session, role: string, cards: readonly CardStack[]): void {
  const { decks } = rules;
  if (!decks?.roles.includes(role))
    refuse(`${rules.title} has no ${role} deck. Leave out ${optionName('as')} to add an ordinary deck.`);
  for (const { name, effect } of cards)
    if (effect) at(`The card ${quoted(name)}`, () => decks.checkEffect(role, effect));
}

/** The deck that it displaces leaves the game, unless somebody holds a card from it. */
function install(session: Session, { name, secret }: Source<'deck'>, cards: CardStack[], role: string): void {
  const board = session.edit();
  const namesake = board.decks.find((each) => sameName(each.name, name));
  const displaced = board.decks.filter((each) => each.role === role || (each === namesake && !each.role));
  for (const old of displaced) old.role = undefined;
  board.decks = board.decks.filter((each) => !displaced.includes(each) || each.dealt.some(({ seat }) => seat !== null));
  if (namesake && board.decks.includes(namesake) && !namesake.role)
    refuse(
      `Players hold cards from ${namesake.name}. Take them back first, with ${slash('/deck shuffle hands:true')}.`,
    );
  newDeck(session, name, cards, secret);
  Object.assign(board.decks.at(-1) ?? {}, { role });
  const held = countCards(cards.filter(({ effect }) => !effect));
  const umpire = hasUmpire(session.game);
  session.tell('everyone', {
    headline: `${name} is now the ${role} deck`,
    reasons:
      secret || held === 0
        ? ['Cards with an effect apply themselves.']
        : [
            `${plural(held, 'card')} with text alone will be left to ${umpire ? 'the umpire' : 'the players'}; the rest apply themselves.`,
          ],
  });
}

function addDeck(session: Session, { name, secret }: Source<'deck'>, cards: CardStack[], replace = false): void {
  const there = session.game.board.decks.some((each) => sameName(each.name, name));
  if (there && !replace)
    refuse(`There is already a deck called ${quoted(name)}. Replacing it takes back every card that has been dealt.`, [
      { label: 'Replace it', style: 'danger', command: 'deck use', input: { deck: name, replace: true } },
    ]);
  if (!there || removeDeck(session, name, 'replace')) newDeck(session, name, cards, secret);
}

export const use = gameCommand({
  path: 'deck use',
  description: 'Add a deck from the library to this game, or put one in place of ours',
  inputs: {
    deck,
    as: oneOf('The deck of ours that it stands in for', ROLES),
    replace: flag('Put it in place of the game’s deck of that name'),
    version: hidden(text('The library item that the players were asked about')),
  },
  suggest: { deck: suggesting(async (call) => sources(call, (await runningGame(call))?.game)) },
  async change({ deck: typed, as: role, replace, version }, session, _context, call) {
    const { game, user } = session;
    powers.takePart(session, 'add a deck');
    if (role && hasUmpire(game)) powers.umpire(session, `change the ${role} deck`);
    const source = findNamed(await sources({ ...call, user }, role ? game : undefined), typed, 'deck');
    // Before the cards are looked at, since a refusal now goes to whoever voted last.
    if (session.granted && version !== source.item?.id)
      refuse(`${source.name} has changed since the players were asked.`);
    const { cards } = await source.content();
    session.order = { command: 'deck use', input: { deck: source.name, as: role, replace, version: source.item?.id } };
    if (!role) return addDeck(session, source, cards, replace);
    checkEffects(session, role, cards);
    if (hasConsent(session, powers.changeRules(session), `use ${source.name} as the ${role} deck`))
      install(session, source, cards, role);
  },
});
