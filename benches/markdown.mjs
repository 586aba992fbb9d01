// How benchmarks print their results.

/**
 * Three significant digits, with separators.
 * @param {number} value
 * @returns {string}
 */
export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** @param {string[]} cells */
export function printRow(cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

/**
 * Starts a table whose first column is text and whose others are figures.
 * @param {string} title
 * @param {string[]} columns
 */
export function printHead(title, columns) {
  console.log(`\n### ${title}\n`);
  printRow(columns);
  printRow(columns.map((_, index) => (index ? "--:" : "---")));
}

/**
 * Starts a table, and gives the function that prints its rows.
 * @param {string} title
 * @param {string[]} columns
 * @returns {(...cells: (string | number)[]) => void}
 */
export function table(title, ...columns) {
  printHead(title, columns);
  return (...cells) => printRow(cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)));
}
