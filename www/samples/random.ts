// Seeded chance, so that the samples are the same on every visit.

export function seeded(seed: number) {
  const next = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const between = (least: number, most: number) => least + Math.floor(next() * (most - least + 1));
  return { between, pick: <T>(choices: readonly T[]) => choices[between(0, choices.length - 1)] as T };
}
