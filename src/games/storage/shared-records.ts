import type { RecordKind, Store } from '../../store/store.ts';
import { Queues } from './queues.ts';

/** Records that several games or commands change, each with its own queue. */
export class SharedRecords<Value> {
  readonly #store: Store;
  readonly #kind: RecordKind<Value>;
  readonly #initial: Value;
  readonly #queues = new Queues();

  constructor(store: Store, kind: RecordKind<Value>, initial: Value) {
    this.#store = store;
    this.#kind = kind;
    this.#initial = initial;
  }

  async read(id: string): Promise<Value> {
    return (await this.#store.read(this.#kind, id)) ?? this.#initial;
  }

  remove(id: string): Promise<void> {
    return this.#queues.run(id, () => this.#store.remove(this.#kind, id));
  }

  /** `change` returns a new value, or the old one to write nothing. */
  update(id: string, change: (old: Value) => Value): Promise<Value> {
    return this.#queues.run(id, async () => {
      const old = await this.read(id);
      const value = change(old);
      if (value !== old) await this.#store.write(this.#kind.entry(id, value));
      return value;
    });
  }
}
