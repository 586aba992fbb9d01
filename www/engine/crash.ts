/** After a panic the module cannot be used again, so the page reloads onto its autosave and says why. */

import { tryStorage } from "../state";
import { t } from "../text";
import { abandonUnsaved, findSaved, forgetTab } from "./autosave";
import { download } from "./download";

const CRASHED_AT = "smolab.crashed";
/** A second panic this soon would only come again. */
const LOOP_MS = 10_000;

/** Offers a way out when the saved scene is itself what panics. */
async function offerWayOut(root: HTMLElement): Promise<void> {
  const saved = await findSaved();
  const button = (textContent: string, onclick: () => void): HTMLElement =>
    Object.assign(document.createElement("button"), { textContent, onclick, className: "framed" });
  const box = Object.assign(document.createElement("div"), { className: "crash", role: "alert" });
  box.append(Object.assign(document.createElement("p"), { textContent: t("crashedAgain") }));
  if (saved) box.append(button(t("saveScene"), () => download("scene.json", saved.text, "application/json")));
  box.append(
    button(t("startAfresh"), () => {
      forgetTab();
      location.replace(location.pathname);
    }),
  );
  root.replaceWith(box);
}

/** Says whether this load follows a panic. */
export function watchForCrashes(root: HTMLElement): boolean {
  const crashedAt = Number(tryStorage(() => sessionStorage.getItem(CRASHED_AT)));
  tryStorage(() => sessionStorage.removeItem(CRASHED_AT));

  let hasCrashed = false;
  const onError = (error: unknown): void => {
    if (!(error instanceof WebAssembly.RuntimeError) || hasCrashed) return;
    hasCrashed = true;
    abandonUnsaved();
    const mayReload =
      Date.now() - crashedAt > LOOP_MS &&
      tryStorage(() => {
        sessionStorage.setItem(CRASHED_AT, String(Date.now()));
        return true;
      });
    if (mayReload) location.reload();
    else void offerWayOut(root);
  };
  addEventListener("error", (event) => onError(event.error));
  addEventListener("unhandledrejection", (event) => onError(event.reason));
  return crashedAt > 0;
}
