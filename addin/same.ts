/** Whether two pieces of plain data are equal. Null and absent are alike, and the order of keys does not count. */
export function same(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (typeof left !== "object" || typeof right !== "object" || !left || !right) return left == null && right == null;
  const [a, b] = [left, right] as [Record<string, unknown>, Record<string, unknown>];
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}
