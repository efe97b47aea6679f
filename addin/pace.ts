// Long loops in slices, so that the page can draw and take clicks meanwhile.

const SLICE_MS = 10;

/** One deadline for all loops, or several short ones in a row would add up to a long task. */
let sliceEnds = 0;

/** Like `map`, but it pauses after each slice of time, and leaves out results that are undefined. */
export async function paced<Item, Result>(
  items: Iterable<Item>,
  each: (item: Item, index: number) => Result | undefined | void,
): Promise<Result[]> {
  const results: Result[] = [];
  let index = 0;
  for (const item of items) {
    if (performance.now() > sliceEnds) {
      await nextTask();
      sliceEnds = performance.now() + SLICE_MS;
    }
    const result = each(item, index++);
    if (result !== undefined) results.push(result);
  }
  return results;
}

/** Unlike a timer, a message is not slowed down while the pane is hidden. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}
