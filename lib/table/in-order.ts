/** Runs `work` on up to `limit` items at once, and gives the results in the items' order. `slot` is below `limit`. */
export async function* inOrder<Item, Result>(
  items: Iterable<Item>,
  limit: number,
  work: (item: Item, slot: number) => Promise<Result>,
): AsyncGenerator<Result> {
  const underWay: Promise<Result>[] = [];
  let count = 0;
  try {
    for (const item of items) {
      const result = work(item, count++ % limit);
      // It is awaited in its turn.
      result.catch(() => {});
      if (underWay.push(result) === limit) yield await (underWay.shift() as Promise<Result>);
    }
    while (underWay.length > 0) yield await (underWay.shift() as Promise<Result>);
  } finally {
    // So that the caller can release what they hold.
    await Promise.allSettled(underWay);
  }
}

/** How many requests to one store are under way at once. */
export const CONCURRENT_REQUESTS = 16;
