import rfdc from 'rfdc';
import { refuse } from '../report/refusal.ts';
import type { Order, Report } from '../report/report.ts';
import type { RuleSet } from './contract/rule-set.ts';
import type { Scenario } from './contract/scenario.ts';
import { questionsOf, runAgenda } from './contract/sequence.ts';
import type { Play, Table, Unit } from './contract/table.ts';
import {
  type Audience,
  type Fact,
  hears,
  isAnnouncedSecret,
  ONLOOKER,
  type SeatId,
  seatsTold,
  seatViewer,
  UMPIRE,
  type Viewer,
} from './facts.ts';
import { type Board, type Game, isUmpire, type Request, seatOf, type UserId, viewerOf } from './game.ts';
import type { Loaded } from './loaded.ts';
import { hasOwnMap, tableOf } from './loaded.ts';
import { NumberedDice, type Rolls } from './numbered-dice.ts';
import { hasAutomaticMove } from './orders/automatic.ts';
import { editsBetween, same } from './orders/edits.ts';
import { SECRET_ORDERS, updatePrompts } from './orders/prompts.ts';
import { endDesertedTurn } from './orders/turns.ts';
import { openSteps, withStep } from './orders/undo-steps.ts';
import { lastSeatOf, noteInsiders } from './people/insiders.ts';
import { notePresence } from './people/requests.ts';
import { closeRooms } from './secrets/closing-rooms.ts';
import { followPlots } from './secrets/plots.ts';
import { postAtTurnEnd } from './secrets/post.ts';
import { followRound } from './secrets/secret-orders.ts';
import { keepPoliciesForUndo, policyChange } from './standing-orders/policies.ts';
import { wakeQueues } from './standing-orders/queue-waking.ts';
import { inheritedOrders } from './standing-orders/report.ts';
import { WorkingPlay } from './working-play.ts';

// Several times as fast as structuredClone. Plain JSON inherits nothing, so `proto` only skips a check.
const copy = rfdc({ proto: true });

/** A user, who may manage the server; or a seat moved by a bot, a standing order or a deadline. */
export type Actor = { user: UserId; manager?: boolean } | { seat: SeatId };

function roleOf(game: Game, actor: Actor): SeatId | null {
  if ('seat' in actor) return actor.seat;
  return isUmpire(game, actor.user) ? UMPIRE : (seatOf(game, actor.user)?.name ?? null);
}

/** What one command did. */
export interface Change {
  game: Game;
  /** The seat that gave the command, or `UMPIRE`. After a vote, that is the voter's. Sitting down is no seat's act. */
  by: SeatId | null;
  facts: Fact[];
  /** For the caller alone, and not logged. */
  replies: Report[];
  rolls: { open?: Rolls; secret?: Rolls };
  /** The board changed in no way that the table can see. */
  inSecret: boolean;
  /** What was typed names a hidden unit, so the table must not be shown the command. */
  discreet: boolean;
}

/** One command's work on a copy of a game. Throwing it away changes nothing. */
export class Session implements Loaded {
  readonly game: Game;
  readonly rules: RuleSet;
  readonly scenario: Scenario | undefined;
  readonly facts: Fact[] = [];
  readonly replies: Report[] = [];
  /** The ids of the units that this command's public events concern. */
  readonly involved = new Set<string>();
  readonly open: NumberedDice;
  readonly secret: NumberedDice;
  actor: Actor;
  /** Who gave the command. After a vote that carries, the actor is the asker instead. */
  readonly caller: Actor;
  /** The order being carried out, which a request for consent keeps. */
  order: Order;
  /** The request that this order made earlier, now that all whom it asked have agreed. */
  granted: Request | undefined;
  readonly #before: Game;
  #play: Play | undefined;
  #revealed = false;
  #discreet = false;
  #undoable = true;

  /** `nonce` is recorded with the dice: an interaction's id, or a random one for a timer. */
  constructor({ game, rules, scenario }: Loaded, actor: Actor, order: Order, nonce: string) {
    this.#before = game;
    this.caller = actor;
    this.game = Object.assign(copy({ ...game, board: undefined }), { board: game.board });
    this.rules = rules;
    this.scenario = scenario;
    this.actor = actor;
    this.order = order;
    this.open = new NumberedDice(this.game.dice.open, nonce);
    this.secret = new NumberedDice(this.game.dice.secret, nonce);
  }

  /** The acting user. Bots and deadlines give only orders that need none. */
  get user(): UserId {
    if ('user' in this.actor) return this.actor.user;
    throw new Error(`${this.order.command} needs a user`);
  }

  get manager(): boolean {
    return 'user' in this.actor && this.actor.manager === true;
  }

  get viewer(): Viewer {
    return 'user' in this.actor ? viewerOf(this.game, this.actor.user) : seatViewer(this.actor.seat);
  }

  get table(): Table {
    return tableOf(this, this.viewer);
  }

  /** The actor's seat, `UMPIRE`, or null for anybody else. */
  get role(): SeatId | null {
    return roleOf(this.game, this.actor);
  }

  /** How a fact names the actor, at the start of a sentence. */
  get actorName(): string {
    const { role } = this;
    if (role !== null) return role === UMPIRE ? 'The umpire' : role;
    if (this.user === this.game.host) return 'The host';
    const former = lastSeatOf(this.game, this.user);
    if (former !== undefined) return `${former}’s former player`;
    return this.manager ? 'A server manager' : this.user === this.game.maker ? 'The game’s maker' : 'A newcomer';
  }

  /** The board, copied on first use so that it can be changed. */
  edit(): Board {
    if (this.game.board === this.#before.board) this.game.board = copy(this.game.board);
    return this.game.board;
  }

  play(): Play {
    this.edit();
    this.#play ??= new WorkingPlay(this);
    return this.#play;
  }

  tell(audience: Audience, report: Report, as?: 'routine'): void {
    this.facts.push(as ? { audience, report, routine: true } : { audience, report });
  }

  /** Notes that this order names a unit. If it is a hidden one, the table is not shown what was typed. */
  concerns({ hidden }: Unit): void {
    this.#discreet ||= hidden === true;
  }

  /** The same, giving what to call it when the table is told. */
  openName(unit: Unit): string {
    this.concerns(unit);
    return unit.hidden ? 'a hidden unit' : unit.name;
  }

  /** Something hidden has been shown, which ends free undo. */
  reveal(): void {
    this.#revealed = true;
  }

  /** This change to the board is not a step that undo can take back. */
  skipUndo(): void {
    this.#undoable = false;
  }

  /** Lets the sequence of play run on. */
  advance(): void {
    const { game, rules, scenario } = this;
    if (rules.sequence && (scenario || rules.sequence.opening) && game.status === 'playing')
      runAgenda(rules.sequence, this.play(), () => game.ending !== null);
  }

  /** The table hears nothing of what the umpire deals or rolls for a hidden unit. */
  isUnseenFor(unit: Unit | undefined): boolean {
    return unit?.hidden === true && this.viewer.umpire;
  }

  /** On the players' own table the first roll, card or move starts the game, unless it is an `unseen` one. */
  requirePlaying(unseen = false): void {
    const { game } = this;
    if (game.status === 'paused')
      refuse('The game is paused.', [{ label: 'Resume', command: 'game resume', input: {} }]);
    if (game.status !== 'setup' || unseen) return;
    if (this.scenario || game.campaign)
      refuse('The game has not started yet.', [{ label: 'Start', command: 'game start', input: {} }]);
    game.status = 'playing';
  }

  /** On the players' own table, a seat that leaves or concedes takes its questions with it. */
  #passAbsentSeats(): void {
    const { game, rules, scenario } = this;
    if (scenario || !rules.sequence?.opening || game.board !== this.#before.board) return;
    if (game.status !== 'playing' || !game.board.state.agenda?.length) return;
    if (questionsOf(rules.sequence, tableOf(this, ONLOOKER)).length > 0) return;
    this.skipUndo();
    this.advance();
  }

  /** In a sequence of play an order that tells nobody may still show: as a counter, in who is awaited, or by a bot's move. */
  #showsInSequence(): boolean {
    const { game, rules } = this;
    if (!rules.sequence) return false;
    const seen = ({ board, waiting }: Game): unknown => [
      { ...board, state: rules.view(board.state, ONLOOKER) },
      waiting,
    ];
    return 'seat' in this.actor || !same(seen(this.#before), seen(game)) || hasAutomaticMove(this, () => 1);
  }

  close(): Change {
    this.#passAbsentSeats();
    endDesertedTurn(this);
    const { game, facts, replies, open, secret } = this;
    const edited = game.board !== this.#before.board;
    const unshown = this.#play?.dice.takeLine();
    if (unshown) this.tell('everyone', { headline: 'Dice', dice: unshown }, 'routine');
    const silent = !facts.some(({ audience }) => audience === 'everyone');
    const inSecret = edited && silent;
    // An unseen order leaves no sign at all. One that shows is put into words if it ends another player's free undo.
    const unseen = silent && !(edited && this.#showsInSequence());
    if (unseen) for (const fact of facts) fact.unannounced = true;
    const lastStep = openSteps(game.undo).at(-1);
    if (inSecret && !unseen && 'user' in this.actor && lastStep?.free && lastStep.by !== this.actor.user)
      this.tell('everyone', { headline: `${this.actorName} gives a secret order` }, 'routine');
    postAtTurnEnd(this, this.#before, this.role);
    followRound(this);
    followPlots(this, this.#before);
    closeRooms(this, this.#before);
    if (!unseen) this.#lapseConsent(edited);
    if (!silent && 'user' in this.caller) notePresence(game, this.caller.user);
    wakeQueues(this, edited);
    for (const { seat, report } of inheritedOrders(this, this.#before))
      facts.push({ audience: [seat], report, unannounced: true });
    updatePrompts(this, game.board.turn !== this.#before.board.turn);
    if (edited && !unseen) this.#freeToPause();
    this.#offerSecretOrders();
    noteInsiders(game, facts);
    const rolls = { open: open.used ? open.rolls : undefined, secret: secret.used ? secret.rolls : undefined };
    if (unseen) this.#noteSecretStep(edited);
    else this.#noteUndoStep(edited);
    if (edited && this.#undoable) keepPoliciesForUndo(game, this.#before);
    const role = roleOf(game, this.caller);
    return {
      game,
      by: role === roleOf(this.#before, this.caller) ? role : null,
      facts,
      replies,
      rolls,
      inSecret,
      discreet: this.#discreet,
    };
  }

  /** What was agreed to was the game as it stood. */
  #lapseConsent(edited: boolean): void {
    const { game } = this;
    const changed = edited || this.facts.some(isAnnouncedSecret);
    if (changed) game.requests = game.requests.filter(({ fleeting }) => !fleeting);
    if (changed) game.mayExport = [];
    if ((game.status === 'ended') !== (this.#before.status === 'ended')) game.requests = [];
  }

  /** A seat whose pause was overruled may pause again once it has had its go. */
  #freeToPause(): void {
    const { game, role } = this;
    const sameTurn = game.board.turn === this.#before.board.turn;
    const hasGone = (seat: SeatId): boolean => seat === role && !game.waiting.some((prompt) => prompt.seat === seat);
    game.overruled &&= game.overruled.filter((seat) => sameTurn && !hasGone(seat));
  }

  /** When the last seat awaited goes to a bot, a round for everybody stays open until its writers agree. */
  #offerSecretOrders(): void {
    const awaits = ({ waiting }: Game): boolean => waiting.some(({ kind }) => kind === SECRET_ORDERS);
    if (this.game.ending || !this.game.secretOrders || awaits(this.game) || !awaits(this.#before)) return;
    this.tell('everyone', {
      headline: 'Nobody is left to write secret orders',
      choices: [{ label: 'Reveal the orders', command: 'orders reveal', input: {} }],
    });
  }

  /** It ends the free undo only of those who have learnt something by it. */
  #noteSecretStep(edited: boolean): void {
    const { game, actor, facts } = this;
    if (!this.#undoable) return;
    const free = !this.secret.used && !this.#revealed;
    for (const step of free ? [] : game.undo)
      if (step.by === null || hears(viewerOf(game, step.by), facts.flatMap(seatsTold))) step.free = false;
    if (!edited || 'seat' in actor) return;
    // The first fact is the order's own. Any others may be other seats' sightings.
    const [own] = facts;
    const edits = editsBetween(this.#before.board, game.board);
    const policies = policyChange(this.#before, game);
    const secret = { seats: own ? seatsTold(own) : [], edits, ...(policies && { policies }) };
    game.undo = withStep(game.undo, { by: actor.user, label: own?.report.headline ?? 'A secret order', free, secret });
  }

  #noteUndoStep(edited: boolean): void {
    const { game, actor } = this;
    if (!this.#undoable) return;
    const { seats } = this.viewer;
    const waitedOn = new Set(this.#before.waiting.map(({ seat }) => seat));
    const handedOver = game.waiting.some(({ seat }) => !waitedOn.has(seat) && !seats.includes(seat));
    const toldOthers = this.facts.some(
      ({ audience }) => audience !== 'everyone' && audience.some((seat) => !seats.includes(seat)),
    );
    const turnEnded =
      game.board.turn !== this.#before.board.turn || game.board.done.length !== this.#before.board.done.length;
    // On a game's own map, whether an undo was free would tell of plots, hidden moves and sightings. So none is.
    const barrier =
      hasOwnMap(this) ||
      this.open.used ||
      this.secret.used ||
      this.#revealed ||
      (edited && ('seat' in actor || handedOver || toldOthers || turnEnded));
    // A secret step is not free past an open one anyway, and must not tell what that one hid.
    // A bot's move is no step, but may have acted on it.
    const learnt = edited
      ? 'seat' in actor && this.rules.sequence !== undefined
      : this.open.used || this.secret.used || this.#revealed;
    for (const step of game.undo) if (step.secret ? learnt : barrier) step.free = false;
    if (!edited || 'seat' in actor) return;
    const label = this.facts.find(({ audience }) => audience === 'everyone')?.report.headline;
    game.undo = withStep(game.undo, {
      by: actor.user,
      label: label ?? `${this.actorName} gives a secret order`,
      free: !barrier,
    });
  }
}
