/** Putting the user's whole session aside while a lesson shows scenes of its own, which are never autosaved. */

import { batch } from "@preact/signals";
import { Lab, type SavedView } from "../../build/page/smolab";
import { chosenTopics, notice, snap, spray, tool } from "../state";
import { restoreView, savedView } from "../view";
import { pauseAutosave } from "./autosave";
import { forgetPoints } from "./editing";
import { change, lab, swapLab } from "./lab";
import { easing, playing } from "./transport";

let aside: { restore: () => void; onEvicted: () => void } | undefined;

/** Lets go of all that belonged to the scene that was on screen, and shows the next as it was saved. */
export function arriveAt(view: SavedView | undefined): void {
  forgetPoints();
  playing.value = false;
  easing.value = false;
  restoreView(view);
}

/** `onEvicted` must call `bringBack`. It is called when the user opens a scene of their own. */
export function setAside(onEvicted: () => void): void {
  const resumeAutosave = pauseAutosave();
  const view = savedView();
  const modes = [tool.value, spray.value, snap.value, chosenTopics.value] as const;
  const own = swapLab(new Lab());
  spray.value = false;
  const restore = (): void => {
    const borrowed = swapLab(own);
    arriveAt(view);
    [tool.value, spray.value, snap.value, chosenTopics.value] = modes;
    resumeAutosave();
    // Components that are on their way out may still read it.
    setTimeout(() => borrowed.free());
  };
  aside = { restore, onEvicted };
}

/** Shows a scene file in the borrowed session. */
export function showScene(text: string): void {
  change(() => {
    notice.value = undefined;
    arriveAt(lab.openScene(text));
    lab.forgetUndo();
  });
}

export function bringBack(): void {
  const restore = aside?.restore;
  aside = undefined;
  if (restore) batch(() => change(restore));
}

/** Ends whatever has put the user's session aside. */
export const evict = (): void => aside?.onEvicted();
