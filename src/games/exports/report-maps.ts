import { seatViewer, type Viewer } from '../../engine/facts.ts';
import type { Board } from '../../engine/game.ts';
import { hasOwnMap } from '../../engine/loaded.ts';
import { mapOf } from '../../engine/views/status.ts';
import type { Chapter } from '../../formats/exports/battle-report.ts';
import { drawScene } from '../../pictures/draw.ts';
import type { Scene } from '../../report/scene.ts';
import type { Store } from '../../store/store.ts';
import type { OpenGame } from '../storage/records.ts';
import { readTurn } from '../storage/stored-games.ts';

/** The turns that have maps, on the bot's table and on the players' own map. A longer game has them evenly spaced. */
const [MOST_TURNS, MOST_OWN_TURNS] = [12, 30];
const MOST_MAP_BYTES = 4_000_000;
const SMALL_WIDTH = 520;

/** Draws a battle report's maps, until there is no room for more. */
export class ReportMaps {
  readonly #store: Store;
  readonly #open: OpenGame;
  readonly #viewer: Viewer;
  #bytes = 0;

  constructor(store: Store, open: OpenGame, viewer: Viewer) {
    this.#store = store;
    this.#open = open;
    this.#viewer = viewer;
  }

  /** One who may know all is shown the truth beside what each side believed. Each is made once the last is drawn. */
  *#scenes(board: Board): Generator<{ caption?: string; scene?: Scene }> {
    const then = { ...this.#open, game: { ...this.#open.game, board } };
    const { units } = board.state;
    const fogged = this.#viewer.umpire && hasOwnMap(then) && units.some(({ hidden }) => hidden);
    yield { caption: fogged ? 'As it truly was' : undefined, scene: mapOf(then, this.#viewer) };
    for (const { name } of fogged ? then.game.seats : []) {
      const scene = units.some(({ seat }) => seat === name) ? mapOf(then, seatViewer(name)) : undefined;
      yield { caption: `As ${name} believed it`, scene: scene && { ...scene, width: SMALL_WIDTH } };
    }
  }

  async of(board: Board | undefined): Promise<Chapter['maps']> {
    const maps: Chapter['maps'] = [];
    for (const { caption, scene } of board && this.#bytes < MOST_MAP_BYTES ? this.#scenes(board) : []) {
      if (!scene) continue;
      const { bytes } = await drawScene(scene, this.#open.images);
      this.#bytes += bytes.length;
      maps.push({ caption, alt: scene.alt, bytes });
    }
    return maps;
  }

  /** The bot's table as the turn began. The players' own map is shown as it ended, with that turn's moves. */
  async ofTurn(turn: number): Promise<Chapter['maps']> {
    const { head, game, scenario } = this.#open;
    if (turn % Math.ceil(game.board.turn / (scenario ? MOST_TURNS : MOST_OWN_TURNS)) !== 0) return [];
    if (scenario) return this.of(await readTurn(this.#store, head, turn));
    if (!hasOwnMap(this.#open) || turn >= game.board.turn) return [];
    const board = await readTurn(this.#store, head, turn + 1);
    return this.of(board && { ...board, turn });
  }
}
