import { randomDice, type ThrownDice } from '../dice/thrown.ts';
import type { Choice, Report } from '../report/report.ts';
import { listed } from '../report/text.ts';
import { type Card, type CardStack, type Deck, drawAndDiscard } from './cards/decks.ts';
import type { OptionValues } from './contract/options.ts';
import type { Scenario } from './contract/scenario.ts';
import type { Kit, Owner, Play, Result, Table } from './contract/table.ts';
import { type Audience, type Fact, type SeatId, seatViewer, type Viewer } from './facts.ts';
import { areEnemies, hasUmpire, playingSeats } from './game.ts';
import { verdict, withAllies } from './lifecycle/results.ts';
import type { Loaded } from './loaded.ts';
import { optionsOf, tableOf } from './loaded.ts';
import type { NumberedDice } from './numbered-dice.ts';
import { policiesOf, setPolicies } from './standing-orders/policies.ts';
import { ordersReport } from './standing-orders/report.ts';
import { UNIT_ID_MARK } from './units.ts';

interface Workbench extends Loaded {
  readonly facts: Fact[];
  readonly involved: Set<string>;
  readonly open: NumberedDice;
  readonly secret: NumberedDice;
  reveal(): void;
}

/** The units in what an action gathered, whole or by id. The units that those refer to in turn are not concerned. */
function unitIdsIn(gathered: unknown): string[] {
  if (typeof gathered === 'string') return gathered.startsWith(UNIT_ID_MARK) ? [gathered] : [];
  if (typeof gathered !== 'object' || gathered === null || 'viewer' in gathered) return [];
  return 'id' in gathered && 'seat' in gathered ? unitIdsIn(gathered.id) : Object.values(gathered).flatMap(unitIdsIn);
}

/** What a rule set sees of a session whose board is a working copy. */
export class WorkingPlay implements Play {
  readonly dice: ThrownDice;
  readonly secretDice: ThrownDice;
  readonly options: OptionValues;
  readonly scenario: Scenario | undefined;
  readonly #bench: Workbench;

  constructor(bench: Workbench) {
    this.#bench = bench;
    this.dice = randomDice(bench.open.random);
    this.secretDice = randomDice(bench.secret.random);
    this.options = optionsOf(bench);
    this.scenario = bench.scenario;
  }

  get state(): Kit['state'] {
    return this.#bench.game.board.state;
  }

  get seats(): SeatId[] {
    return this.#bench.game.seats.map(({ name }) => name);
  }

  get playing(): SeatId[] {
    return playingSeats(this.#bench.game).map(({ name }) => name);
  }

  get bots(): SeatId[] {
    return this.#bench.game.seats.filter(({ bot }) => bot).map(({ name }) => name);
  }

  get hasUmpire(): boolean {
    return hasUmpire(this.#bench.game);
  }

  areEnemies(one: SeatId, other: SeatId): boolean {
    return areEnemies(this.#bench.game, one, other);
  }

  get turn(): number {
    return this.#bench.game.board.turn;
  }

  tell(audience: Audience, report: Report, as?: 'routine' | 'unannounced'): void {
    if (audience === 'everyone' && report.dice === undefined) {
      report.dice = this.dice.takeLine();
      // No resolver has set apart what these dice did, so a short telling must keep all the reasons.
      if (report.dice && as !== 'routine') report.effects ??= report.reasons;
    }
    this.#bench.facts.push(as ? { audience, report, [as]: true } : { audience, report });
  }

  #deck(role: string): Deck {
    const deck = this.#bench.game.board.decks.find((candidate) => candidate.role === role);
    if (!deck) throw new Error(`The game has no ${role} deck`);
    return deck;
  }

  drawCard(role: string): Card | null {
    return drawAndDiscard(this.#deck(role), this.#bench.secret.random);
  }

  cardsOf(role: string): readonly CardStack[] {
    return this.#deck(role).cards;
  }

  reveal(): void {
    this.#bench.reveal();
  }

  seenBy(viewer: Viewer): Table {
    return tableOf(this.#bench, viewer);
  }

  standing(owner: Owner): object {
    return policiesOf(this.#bench.game.standing, owner);
  }

  setStanding(owner: Owner, changes: object): void {
    setPolicies(this.#bench.game, owner, changes);
  }

  showStanding(seat: SeatId, offers: readonly Choice[] = []): void {
    const report = ordersReport(this.#bench, seatViewer(seat));
    this.tell([seat], { ...report, choices: [...offers, ...(report.choices ?? [])] }, 'routine');
  }

  involve(gathered: unknown): void {
    if (this.#bench.game.queued.length > 0) for (const id of unitIdsIn(gathered)) this.#bench.involved.add(id);
  }

  newUnitId(): string {
    return `${UNIT_ID_MARK}${++this.#bench.game.serial.units}`;
  }

  nextTurn(): void {
    this.#bench.game.board.turn++;
  }

  finish(result: Result): void {
    const { game } = this.#bench;
    const gaveUp = (seat: SeatId): boolean => game.seats.some(({ name, conceded }) => conceded && name === seat);
    const contending = result.scores.filter(({ seat }) => !gaveUp(seat));
    const best = Math.max(...contending.map(({ points }) => points));
    let winners = result.winners.filter((seat) => !gaveUp(seat));
    if (winners.length === 0) winners = contending.filter(({ points }) => points === best).map(({ seat }) => seat);
    if (result.winners.some(gaveUp))
      this.tell('everyone', { headline: `A seat that conceded cannot win, so the game goes to ${listed(winners)}` });
    const shared = { ...result, ...withAllies(game, winners) };
    if (shared.together || shared.winners.length > winners.length)
      this.tell('everyone', { headline: `With allies counted, ${verdict(shared)}`, tone: 'good' });
    game.status = 'ended';
    game.ending = { playedOut: true, unstarted: false, result: shared, opened: false };
  }
}
