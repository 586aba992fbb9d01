/** Setting ν. With classes that is a search for C, which on a large scene is left to a worker. */

import { effect } from "@preact/signals";
import { notice } from "../state";
import { t } from "../text";
import { edit } from "./editing";
import { Job, reportFailure } from "./jobs";
import { lab, runId, snapshot } from "./lab";

/** Up to this many points the search's ten or so solves fit in a few frames. */
const AT_ONCE = 500;

let cancelSearch = (): void => {};

export function setNu(nu: number, gesture?: number): boolean {
  cancelSearch();
  const { task, points, run } = snapshot.peek();
  if (task.type !== "classify" || points <= AT_ONCE) return edit({ type: "set_nu", nu }, gesture);

  const job = new Job();
  const message = { text: () => t("searchingC"), action: { label: () => t("cancel"), run: () => cancelSearch() } };
  // The answer would be for a scene that is gone.
  const stopWatching = effect(() => {
    if (runId.value !== run) cancelSearch();
  });
  cancelSearch = () => {
    stopWatching();
    job.end();
    if (notice.peek() === message) notice.value = undefined;
  };
  notice.value = message;
  job.run("cForNu", [lab.job(), nu]).then(
    (c) => {
      cancelSearch();
      edit({ type: "set_c", c });
    },
    (error: unknown) => {
      cancelSearch();
      reportFailure(error, () => setNu(nu));
    },
  );
  return true;
}
