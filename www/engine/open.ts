/** Opening examples, links and saved work. What was on screen stays on the shelf and can be undone. */

import { batch } from "@preact/signals";
import type { Pick, SavedView } from "../../build/page/smolab";
import { dialog, notice, options, tool } from "../state";
import { pickName } from "../text/gallery";
import { noted } from "../view";
import { arriveAt, evict } from "./aside";
import { findLatest, noteOpened, type Saved, save } from "./autosave";
import { change, lab } from "./lab";
import type { Draft, Work } from "./shelf";

function open(load: () => SavedView | undefined, draft?: Draft, isImported = false): boolean {
  evict();
  save();
  return batch(() =>
    change(() => {
      const view = load();
      noteOpened(draft, isImported);
      notice.value = undefined;
      dialog.value = undefined;
      if (tool.value === "pick" || tool.value === "further") tool.value = options.locked ? "pan" : "positive";
      arriveAt(view);
    }),
  );
}

export function openPick(pick: Pick): boolean {
  return batch(() => {
    const isOpen = !options.locked && open(() => lab.openPick(pick));
    if (isOpen) noted.value = pickName(pick);
    return isOpen;
  });
}

export const openLink = (link: string): boolean => open(() => lab.openLink(link));
/** Opens the text of a scene file that becomes the user's work only if they change it. */
export const openViewed = (text: string): boolean => open(() => lab.openScene(text));
export const openSaved = ({ text, draft }: Saved): boolean => open(() => lab.openScene(text), draft);

export async function openWork(work: Work): Promise<void> {
  save();
  const saved = await findLatest(work);
  if (saved) openSaved(saved);
}

/** Opens the text of a scene file as the user's own work. */
export function openImported(text: string): boolean {
  const isOpen = open(() => lab.openScene(text), {}, true);
  save();
  return isOpen;
}
