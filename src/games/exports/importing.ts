import { z } from 'zod';
import { MOST_DECKS } from '../../engine/cards/dealing.ts';
import { checkCards } from '../../engine/cards/decks.ts';
import { keptChartsSchema } from '../../engine/charts/charts.ts';
import { readValue } from '../../engine/contract/inputs.ts';
import { nameSchema, seatSchema } from '../../engine/contract/scenario.ts';
import { seatViewer, UMPIRE } from '../../engine/facts.ts';
import type { Game } from '../../engine/game.ts';
import { findOption } from '../../engine/lifecycle/option-changes.ts';
import { newGame, SEAT_NAMES } from '../../engine/lifecycle/starting.ts';
import type { Loaded } from '../../engine/loaded.ts';
import { findNamed } from '../../engine/names.ts';
import { questionsIn } from '../../engine/orders/prompts.ts';
import { deskSchema } from '../../engine/secrets/desk.ts';
import { MOST_UNITS } from '../../engine/units.ts';
import { gameTitle, mapOf, statusReport } from '../../engine/views/status.ts';
import { readGameFile } from '../../formats/exports/game-file.ts';
import { isImage } from '../../formats/scenarios/map-image.ts';
import type { NamedFile } from '../../formats/upload.ts';
import { refuse } from '../../report/refusal.ts';
import { slash } from '../../report/text.ts';
import type { Caller, Reply } from '../calls.ts';
import { boardFromFormat1, gameFromFormat1 } from '../format-1/index.ts';
import { entriesFromFormat1 } from '../format-1/log.ts';
import type { Games } from '../games.ts';
import { appendToLog } from '../storage/log.ts';
import { keepMapPicture, keepReportPicture, MOST_MAP_PICTURES } from '../storage/pictures.ts';
import type { PortableGame } from './exporting.ts';

const imageSchema = z.base64().refine((text) => isImage(Buffer.from(text, 'base64')));

/** The parts that the engine relies on. The rest is the rule set's own, and the file's checksum vouches for it. */
const outline = z.object({
  desk: deskSchema.optional(),
  reportPictures: z.array(imageSchema).optional(),
  status: z.enum(['setup', 'playing', 'paused', 'ended']),
  seats: z.array(z.object({ name: seatSchema, bot: z.boolean() })).max(SEAT_NAMES.length),
  alliances: z.array(z.array(seatSchema).max(SEAT_NAMES.length)).max(SEAT_NAMES.length).optional(),
  board: z.object({
    state: z.object({
      // The limit counts only the units that a seat knows of.
      units: z
        .array(z.object({ id: z.string(), name: nameSchema, seat: seatSchema }))
        .max(MOST_UNITS * SEAT_NAMES.length),
    }),
    decks: z.array(z.object({ name: nameSchema })).max(MOST_DECKS),
    charts: keptChartsSchema.optional(),
    turn: z.int().min(1),
  }),
  scenario: z
    .object({
      images: z.array(z.object({ base64: imageSchema })),
    })
    .nullable(),
  pictures: z.array(imageSchema).max(MOST_MAP_PICTURES).optional(),
});

function refuseUnplayable(loaded: Loaded): void {
  const { game } = loaded;
  for (const deck of game.board.decks) checkCards(deck.cards);
  for (const [name, value] of Object.entries(game.options)) readValue(name, findOption(loaded, name)[1].field, value);
  try {
    statusReport(loaded);
    questionsIn(loaded);
    mapOf(loaded, seatViewer(UMPIRE));
  } catch {
    refuse('The game in that export cannot be played by these rules, so the file must be damaged.');
  }
}

/** Makes a new game from a complete export: with fresh keys and empty seats, and outside any campaign. */
export function importGame(games: Games, caller: Caller, named: NamedFile, umpire: boolean): Promise<Reply> {
  const file = readGameFile(named);
  if (file.game === undefined)
    refuse(
      `That export holds only one player’s view. Ask for a complete one with ${slash('/game export complete:true')}.`,
    );
  if (!file.intact || !outline.safeParse(file.game).success)
    refuse('That export has been changed or damaged since it was made. Export the game again.');
  const {
    scenario: record,
    seats,
    status,
    ending,
    options,
    board,
    serial,
    standing,
    queued,
    secretOrders,
    desk,
    reportPictures = [],
    rewound,
    alliances,
    pictures = [],
  } = file.game as PortableGame;
  const rules = findNamed(games.ports.ruleSets, file.rules, 'rule set');
  const exported: Game = {
    ...newGame({
      rules,
      scenario: undefined,
      decks: [],
      host: caller.user,
      umpire,
      newKey: () => games.ports.entropy(16),
    }),
    ...{ options, board, serial, standing, queued, secretOrders, ending, rewound, alliances },
    scenario: record?.scenario.title ?? null,
    status: status === 'playing' ? 'paused' : status,
    seats: seats.map(({ name, bot, conceded }) => ({ name, bot, conceded, holders: [] })),
    desk: desk && { ...desk, pictures: [] },
    imported: true,
  };
  const game =
    file.tallyho === 1 ? { ...gameFromFormat1(exported), board: boardFromFormat1(exported, board) } : exported;
  refuseUnplayable({ game, rules, scenario: record?.scenario });

  return games.create(caller, game, record ?? undefined, (session, context) => {
    // The old rolls were made with other keys, so their record stays with the old export.
    const { log, sealed } = appendToLog(
      context.open.head,
      (file.tallyho === 1 ? entriesFromFormat1(file.log) : file.log).map(({ rolls: _rolls, ...entry }) => entry),
    );
    for (const picture of reportPictures) keepReportPicture(context, session.game, Buffer.from(picture, 'base64'));
    context.head.log = log;
    context.named.push(...sealed);
    for (const picture of pictures) keepMapPicture(context, Buffer.from(picture, 'base64'));
    session.tell('everyone', {
      headline: gameTitle(session),
      reasons: [
        'Whoever imported it gives out its seats. Its dice have fresh keys, and it counts in no campaign. Whoever had the file could read its secrets.',
      ],
    });
  });
}
