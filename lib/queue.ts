/** Carries items from code that is called back to code that iterates, and holds the sender up when it is full. */
export class Queue<Item> implements AsyncIterable<Item> {
  readonly #items: { item: Item; size: number }[] = [];
  #room: number;
  #ending: { error: unknown } | "done" | undefined;
  #changed = () => {};
  #change = this.#nextChange();

  constructor(capacity: number) {
    this.#room = capacity;
  }

  /** Resolves when there is room for more, or the queue has ended. */
  async push(item: Item, size = 1): Promise<void> {
    if (this.#ending) return;
    this.#items.push({ item, size });
    this.#room -= size;
    this.#changed();
    while (this.#room <= 0 && !this.#ending) await this.#change;
  }

  /** What was pushed before is still given out. */
  end(ending: { error: unknown } | "done"): void {
    this.#ending ??= ending;
    this.#changed();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Item> {
    for (;;) {
      const next = this.#items.shift();
      if (next) {
        this.#room += next.size;
        this.#changed();
        yield next.item;
      } else if (this.#ending === "done") return;
      else if (this.#ending) throw this.#ending.error;
      else await this.#change;
    }
  }

  #nextChange(): Promise<void> {
    return new Promise((resolve) => {
      this.#changed = () => {
        this.#change = this.#nextChange();
        resolve();
      };
    });
  }
}
