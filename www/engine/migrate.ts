/**
 * Moves the first release's records to the present shelf.
 *
 * There each page load wrote a record of its own that named the one it started from as its parent, and any parent was
 * hidden. Here a parent gives way only to a child that really took its work further.
 */

import { get } from "idb-keyval";
import { store, valuesUnder, type Work, write } from "./database";

interface Former {
  /** It starts with the time of its first save, in base 36. */
  id: string;
  parent?: string;
  time: number;
  points: number;
  edited: boolean;
}

interface Found extends Former {
  text: string;
  places: string[];
  content: string;
}

async function read(former: Former): Promise<Found> {
  const text = (await get<string>(`scene:${former.id}`, store())) ?? "{}";
  const { x1 = [], x2 = [], y, kernel, c } = JSON.parse(text);
  const places = x1.map((x: number, k: number) => `${x} ${x2[k]}`);
  return { ...former, text, places, content: JSON.stringify([x1, x2, y, kernel, c]) };
}

/** A parent saved after its child began has later work. One that shares few points with it was left by Undo. */
function continues(child: Found, parent: Found): boolean {
  if (child.parent !== parent.id || !child.edited || parent.time > Number.parseInt(child.id, 36)) return false;
  const kept = new Set(child.places);
  return 2 * parent.places.filter((place) => kept.has(place)).length > parent.places.length;
}

export async function migrateShelf(): Promise<void> {
  // A record that cannot be read stays where it is, and holds up no other.
  const readings = await Promise.allSettled((await valuesUnder<Former>("work:")).map(read));
  const found = readings.flatMap((reading) => (reading.status === "fulfilled" ? [reading.value] : []));
  if (found.length === 0) return;
  const latest = found.filter((each) => each.edited && !found.some((child) => continues(child, each)));
  const moved = found.map((each): [Work, string] => {
    const { id, time, points, text, content } = each;
    const fingerprint = found.find((twin) => twin.content === content)?.id ?? id;
    return [{ id, kind: latest.includes(each) ? "scene" : "viewed", line: id, fingerprint, time, points }, text];
  });
  await write(
    found.flatMap(({ id }) => [`work:${id}`, `scene:${id}`]),
    moved,
  );
}
