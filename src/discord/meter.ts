const OUTCOMES = ['answered', 'refused', 'failed', 'undelivered'] as const;
/** In seconds. An answer is deferred at 1.5, and Discord gives up at 3. */
const BUCKETS = [0.05, 0.25, 1.5, 3, Infinity];

export type Outcome = (typeof OUTCOMES)[number];

/** Counts interactions, by how they ended and how long they took. */
export class Meter {
  readonly #outcomes: Record<Outcome, number> = { answered: 0, refused: 0, failed: 0, undelivered: 0 };
  readonly #buckets = BUCKETS.map((upTo) => ({ upTo, count: 0 }));
  #seconds = 0;

  record(outcome: Outcome, milliseconds: number): void {
    const seconds = milliseconds / 1000;
    this.#outcomes[outcome]++;
    this.#seconds += seconds;
    for (const bucket of this.#buckets) if (seconds <= bucket.upTo) bucket.count++;
  }

  /** In Prometheus's text format. */
  lines(): string[] {
    return [
      '# TYPE tallyho_interactions_total counter',
      ...OUTCOMES.map((outcome) => `tallyho_interactions_total{outcome="${outcome}"} ${this.#outcomes[outcome]}`),
      '# TYPE tallyho_answer_seconds histogram',
      ...this.#buckets.map(
        ({ upTo, count }) => `tallyho_answer_seconds_bucket{le="${upTo === Infinity ? '+Inf' : upTo}"} ${count}`,
      ),
      `tallyho_answer_seconds_sum ${this.#seconds}`,
      `tallyho_answer_seconds_count ${this.#buckets.at(-1)?.count}`,
    ];
  }
}
