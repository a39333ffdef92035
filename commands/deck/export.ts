import { type Call, command, runningGame } from '../../src/discord/command.ts';
import type { Deck } from '../../src/engine/cards/decks.ts';
import { hears, type Viewer } from '../../src/engine/facts.ts';
import { viewerOf } from '../../src/engine/game.ts';
import { refuse } from '../../src/report/refusal.ts';
import { exported, inLibrary, type Source, shippedDecks, suggesting } from '../library/sources.ts';
import { deck } from './fields.ts';

export const deckInGame = ({ name, cards, keepers }: Deck, viewer: Viewer): Source<'deck'> => ({
  name,
  secret: keepers !== undefined,
  content: () =>
    hears(viewer, keepers ?? 'everyone') ? { kind: 'deck', cards } : refuse(`What ${name} holds is secret.`),
});

async function sources(call: Call): Promise<Source<'deck'>[]> {
  const game = (await runningGame(call))?.game;
  const inGame = game?.board.decks.map((each) => deckInGame(each, viewerOf(game, call.user))) ?? [];
  return [...inGame, ...(await inLibrary(call, 'deck')), ...shippedDecks()];
}

export const exportDeck = command({
  path: 'deck export',
  description: 'Download a deck as CSV: the game’s, the library’s or ours',
  heavy: true,
  inputs: { deck },
  suggest: { deck: suggesting(sources) },
  run: async (input, call) => exported(await sources(call), input.deck, 'deck'),
});
