/**
 * Saved scenes in the browser's database.
 *
 * Only the page load that created a record ever writes to it, so tabs cannot overwrite each other. A
 * later load continues in a new record that names the old one as its parent.
 */

import { createStore, delMany, get, getMany, keys, promisifyRequest, type UseStore } from "idb-keyval";

export interface Work {
  id: string;
  parent: string | undefined;
  time: number;
  points: number;
  /** Whether it holds anything that an example or a link could not give again. */
  edited: boolean;
}

/** How many records are kept that are continued elsewhere or were never edited. */
const SPARE_RECORDS = 12;

let opened: UseStore | undefined;
const store = (): UseStore => {
  opened ??= createStore("smolab", "v1");
  return opened;
};

export async function putWork(work: Work, scene: string): Promise<void> {
  await store()("readwrite", (records) => {
    records.put(work, `work:${work.id}`);
    records.put(scene, `scene:${work.id}`);
    // A page that is closing never reaches the automatic commit.
    records.transaction.commit();
    return promisifyRequest(records.transaction);
  });
}

export const getScene = (id: string): Promise<string | undefined> => get(`scene:${id}`, store());

export function deleteWorks(works: Work[]): Promise<void> {
  return delMany(
    works.flatMap(({ id }) => [`work:${id}`, `scene:${id}`]),
    store(),
  );
}

/** Every record, newest first. */
export async function allWorks(): Promise<Work[]> {
  const names = (await keys<string>(store())).filter((key) => key.startsWith("work:"));
  const works = await getMany<Work | undefined>(names, store());
  return works.filter((work) => work !== undefined).sort((a, b) => b.time - a.time);
}

/** The records that are the latest state of something that the user made. */
export function worthKeeping(works: Work[]): Work[] {
  return works.filter((work) => work.edited && work.points > 0 && !works.some(({ parent }) => parent === work.id));
}

/** Deletes a piece of work together with its earlier states, which would otherwise take its place. */
export async function discardWork(work: Work): Promise<void> {
  const [works, line] = [await allWorks(), [work]];
  for (const child of line) line.push(...works.filter(({ id }) => id === child.parent));
  await deleteWorks(line);
}

/** Deletes the oldest of the records that hold nothing to lose. */
export async function tidy(): Promise<void> {
  const works = await allWorks();
  const kept = worthKeeping(works);
  await deleteWorks(works.filter((work) => !kept.includes(work)).slice(SPARE_RECORDS));
}
