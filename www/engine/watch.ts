import { computed, type ReadonlySignal } from "@preact/signals";
import type { Snapshot } from "../../build/page/smolab";
import { snapshot } from "./lab";

/** A part of the snapshot, as plain JSON, that changes only when its content does. Each snapshot is a new object. */
export function watch<T>(part: (now: Snapshot) => T): ReadonlySignal<T> {
  const text = computed(() => JSON.stringify(part(snapshot.value)));
  return computed(() => JSON.parse(text.value) as T);
}
