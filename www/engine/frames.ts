/** The one animation frame: first the changes that were waiting for it, then the drawing. */

import { batch } from "@preact/signals";

type Task = (now: number) => void;

const changes = new Map<string, Task>();
const drawings = new Set<Task>();
let requested = false;

function frame(now: number): void {
  flushChanges(now);
  const due = [...drawings];
  drawings.clear();
  requested = false;
  if (changes.size > 0) request();
  for (const draw of due) draw(now);
}

function request(): void {
  if (!requested) requestAnimationFrame(frame);
  requested = true;
}

/** Makes the waiting changes now, as before a gesture ends. */
export function flushChanges(now = performance.now()): void {
  const due = [...changes.values()];
  changes.clear();
  batch(() => {
    for (const task of due) task(now);
  });
}

/** Makes a change in the next frame. A later change of the same name replaces it. */
export function changeNextFrame(name: string, task: Task): void {
  changes.set(name, task);
  request();
}

export function drawNextFrame(task: Task): void {
  drawings.add(task);
  request();
}
