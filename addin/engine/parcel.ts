// Cuts a large value into pieces for posting, since copying a whole sheet at once would freeze the pane.

/** About this many cells or list items go in one message. */
const ITEMS_PER_PIECE = 20_000;
/** Copying an object costs about as much as copying this many cells. */
const OBJECT_WEIGHT = 25;
/** Lists longer than this hold rows, cells or rules, and not further long lists. */
const SHORT_LIST = 256;

/** More items for the list at a path. */
export interface Piece {
  path: (string | number)[];
  items: unknown[];
}

/** The value with its long lists emptied. Their items are added to `pieces`. */
export function cut<T>(value: T, pieces: Piece[], path: Piece["path"] = []): T {
  if (typeof value !== "object" || value === null) return value;
  if (!Array.isArray(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [key, cut(part, pieces, [...path, key])]),
    ) as T;
  }
  const [first] = value as unknown[];
  if (value.length <= SHORT_LIST && !Array.isArray(first)) {
    return value.map((item, index) => cut(item, pieces, [...path, index])) as T;
  }
  const weight = Array.isArray(first) ? first.length + 1 : typeof first === "object" ? OBJECT_WEIGHT : 1;
  const step = Math.ceil(ITEMS_PER_PIECE / weight);
  if (value.length <= step / 10) return value;
  for (let start = 0; start < value.length; start += step)
    pieces.push({ path, items: value.slice(start, start + step) });
  return [] as T;
}

export function mend(value: unknown, { path, items }: Piece): void {
  const list = path.reduce((node, key) => (node as Record<string | number, unknown>)[key], value) as unknown[];
  list.push(...items);
}
