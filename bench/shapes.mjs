// Requests of awkward shapes. Each is made at a size, and can tell a right answer.

/** @typedef {import("../pkg/smart_format.js").Value} Value */
/** @typedef {{ call: "learnRules" | "findConstraints" | "complete" | "simplifyRules", request: object, isRight: (answer: any) => boolean }} Job */

let state = 1;
/** @param {number} size */
const below = (size) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * size);
/** @param {string[]} words */
const pick = (words) => words[below(words.length)] ?? "";
/** @type {<T>(count: number, make: (index: number) => T) => T[]} */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const STATES = ["New", "Open", "Held", "Late", "Paid", "Sent", "Lost", "Void"];
const WORDS = "the pump valve was leaking again near old boiler room and tenant asked for a visit next week".split(" ");

/**
 * Orders whose fifth column is the product of the two before it, with any further columns.
 * @type {(rows: number, extra?: number, cell?: (column: number) => Value) => Value[][]}
 */
function orders(rows, extra = 0, cell = () => null) {
  const header = ["Order", "State", "Qty", "Price", "Total", ...times(extra, (column) => `Field ${column}`)];
  const order = (/** @type {number} */ row) => {
    const [quantity, cents] = [1 + below(40), 100 + below(9900)];
    return [`SO-${10000 + row}`, pick(STATES), quantity, cents / 100, (quantity * cents) / 100, ...times(extra, cell)];
  };
  return [header, ...times(rows, order)];
}

/**
 * Learns from the first rows of each look, or from all of them.
 * @type {(values: Value[][], column: number, look: (row: Value[]) => number, shown: number) => Job}
 */
function learning(values, column, look, shown) {
  const looks = values.map((row, index) => (index ? look(row) : -1));
  const wanted = times(STATES.length, (format) => looks.flatMap((found, row) => (found === format ? [row] : [])));
  const examples = wanted.flatMap((rows, format) =>
    rows.slice(0, shown).map((row) => ({ row, format: { fill: `#0000F${format}` } })),
  );
  const isRight = (/** @type {import("../pkg/smart_format.js").LearnAnswer} */ { suggestions }) =>
    suggestions[0]?.rules.every((rule) => String(rule.rows) === String(wanted[Number(rule.format.fill?.at(-1))])) ??
    false;
  return { call: "learnRules", request: { grid: { values }, column, examples, painted: shown === Infinity }, isRight };
}

/** @type {(values: Value[][], count?: number) => Job} */
function finding(values, count = 1) {
  const isRight = (/** @type {import("../pkg/smart_format.js").ConstraintsAnswer} */ { constraints }) =>
    constraints.filter(({ range, formula }) => range.startsWith("E") && formula?.includes("*")).length === count;
  return { call: "findConstraints", request: { grid: { values } }, isRight };
}

/**
 * Empties the Total, and perhaps more, in some rows.
 * @type {(values: Value[][], rows: number[], columns?: number[]) => Job}
 */
function completing(values, rows, columns = [4]) {
  const targets = rows.flatMap((row) => columns.map((column) => ({ row, column })));
  const emptied = new Set(rows);
  const gaps = values.map((cells, row) =>
    cells.map((cell, column) => (emptied.has(row) && columns.includes(column) ? null : cell)),
  );
  const isRight = (/** @type {import("../pkg/smart_format.js").CompleteAnswer} */ { cells }) =>
    cells.every(
      ({ row, column, candidates }) =>
        column !== 4 || Math.abs(Number(candidates[0]?.value) - Number(values[row]?.[4])) < 0.005,
    );
  return { call: "complete", request: { grid: { values: gaps }, targets }, isRight };
}

/** @type {(values: Value[][]) => Job[]} */
const everyCall = (values) => [
  learning(values, 1, (row) => (row[1] === "Late" ? 0 : -1), 3),
  finding(values),
  completing(values, [values.length - 1], [1, 4]),
];

/** Each shape with the size that it is known by. @type {Record<string, [number, (size: number) => Job[]]>} */
export const SHAPES = {
  columns: [
    200,
    (size) => everyCall(orders(1000, size - 5, (column) => (column % 3 ? below(5000) / 10 : pick(WORDS)))),
  ],
  "words a cell of free text": [
    300,
    (size) => everyCall(orders(2000, 2, () => times(size, () => pick(WORDS)).join(" "))),
  ],
  "small tables": [
    50,
    (size) => {
      const values = times(size, () => [...orders(12), []]).flat();
      const last = values.length - 2;
      const first = learning(values.slice(0, 13), 2, (row) => (Number(row[2]) > 20 ? 0 : -1), 9);
      return [
        { ...first, request: { ...first.request, grid: { values } } },
        finding(values, size),
        completing(values, [last]),
      ];
    },
  ],
  targets: [
    5000,
    (size) => [
      completing(
        orders(size * 2),
        times(size / 2, (row) => 4 * row + 3),
        [1, 4],
      ),
    ],
  ],
  "rows with eight formats": [10000, (size) => [learning(orders(size), 1, (row) => STATES.indexOf(String(row[1])), 2)]],
  "rows painted throughout": [
    100000,
    (size) => [learning(orders(size), 3, (row) => (Number(row[3]) > 50 ? 0 : -1), Infinity)],
  ],
  "rows of a narrow table": [1000000, (size) => everyCall(orders(size))],
  "pasted fragments": [
    2000,
    (size) => {
      const rules = times(size, (row) => ({
        range: `C${row + 2}`,
        formula: `=$C${row + 2}>20`,
        format: { fill: "#FF0000" },
      }));
      const isRight = (/** @type {import("../pkg/smart_format.js").SimplifyAnswer} */ answer) =>
        answer.rules.length === 1;
      return [{ call: "simplifyRules", request: { grid: { values: orders(size) }, rules }, isRight }];
    },
  ],
};
