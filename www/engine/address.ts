/** The address bar. A link opens when it is first arrived at; Back, Forward and a reload return to the scene as it was left. */

import { addressOptions, options, tryStorage } from "../state";
import { findLatest, findSaved, isAutosavePaused, noteOpened, save, workOnScreen } from "./autosave";
import { lab, report } from "./lab";
import { openLink, openSaved } from "./open";
import { loadRest } from "./rest";
import { randomName, type Work } from "./shelf";

/** The options that are read once, at the start. */
const PAGE_OPTIONS = ["embed", "lock", "panels", "settings", "lang", "theme"];
/** The name of the entry of the browser's history that this tab last showed. Each entry's work is under a longer key. */
const TAB_ENTRY = "smolab.entry";

/** Whether the address ends partway through the options that come before a link's scene. */
function isCutShort(): boolean {
  const [given, last = ""] = [addressOptions(), location.hash.slice(1).split("&").at(-1)];
  if (location.hash.length < 2 || given.has("lesson")) return false;
  const isUnfinished = [...PAGE_OPTIONS, "scene"].some((name) => `${name}=`.startsWith(last));
  return isUnfinished || (given.has("lock") && !given.has("embed"));
}

function openAddress(): void {
  const link = addressOptions().get("scene");
  if (link !== null) openLink(link);
  else if (isCutShort()) report({ code: "damaged_link" });
}

const pageOptions = (): string => PAGE_OPTIONS.map((name) => addressOptions().get(name)).join();
const optionsAtStart = pageOptions();

let entry: string | undefined;

function leaveEntry(): void {
  save();
  const work = workOnScreen();
  if (entry && work) tryStorage(() => sessionStorage.setItem(`${TAB_ENTRY}.${entry}`, JSON.stringify(work)));
}

async function enterEntry(): Promise<void> {
  const known: string | undefined = history.state?.entry;
  const name = known ?? randomName();
  entry = name;
  tryStorage(() => {
    if (!known) history.replaceState({ ...history.state, entry }, "");
    if (!options.embed) sessionStorage.setItem(TAB_ENTRY, name);
  });
  const left: Work | null = tryStorage(() => JSON.parse(sessionStorage.getItem(`${TAB_ENTRY}.${name}`) ?? "null"));
  if (!left) return openAddress();
  // Between two addresses without a scene, as those of a lesson, the work on screen just goes on.
  if (isAutosavePaused() || left.line === workOnScreen()?.line) return;
  const saved = await findLatest(left).catch(() => undefined);
  if (entry !== name) return;
  if (saved) openSaved(saved);
  else openAddress();
}

export async function openAtStart(): Promise<void> {
  const saved = await findSaved();
  // Only the opening example is sure to need nothing rare.
  if (saved || location.hash || location.search) await loadRest();
  const isRestored = saved !== undefined && openSaved(saved);
  if (!isRestored) noteOpened();
  lab.forgetUndo();
  // Back or Forward was pressed while the page was loading.
  if (pageOptions() !== optionsAtStart) return location.reload();
  addEventListener("pagehide", leaveEntry);
  addEventListener("popstate", () => {
    leaveEntry();
    if (pageOptions() === optionsAtStart) void enterEntry();
    else location.reload();
  });

  entry = history.state?.entry;
  if (!isRestored || entry !== tryStorage(() => sessionStorage.getItem(TAB_ENTRY))) await enterEntry();
  if (!isRestored || options.locked) lab.forgetUndo();
}
