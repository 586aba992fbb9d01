/** Copies an answer's long arrays out of the module. */

import type { Courier } from "./smolab.js";

export const courier: Courier = {
  arrays(answer, alpha, margins) {
    answer.alpha = alpha.slice();
    answer.margins = margins.slice();
  },

  pair(answer, negative, positive, given, own) {
    // `Array.from` on a typed array is much slower than this loop.
    const rows = new Array<number>(given.length);
    for (let k = 0; k < rows.length; k++) rows[k] = given[k] ?? 0;
    answer.pairs ??= [];
    answer.pairs.push({ classes: [negative, positive], rows, answer: own });
  },
};
