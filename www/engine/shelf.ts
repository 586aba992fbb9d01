/**
 * Saved work of any kind.
 *
 * A record is one state of a piece of work. Saving a change stores a new record and deletes the one that the change
 * was made to, in one transaction that reads nothing. So a tab that only looks changes nothing, two tabs that change
 * the same state each keep their own, and a closing page can still finish its write.
 */

import { get, promisifyRequest } from "idb-keyval";
import { store, valuesUnder, type Work, write } from "./database";

export type { Work };

export const randomName = (): string => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
const keysOf = (ids: string[]): string[] => ids.flatMap((id) => [`about:${id}`, `text:${id}`]);

export const readWork = (id: string): Promise<string | undefined> => get(`text:${id}`, store());

/** Every record, newest first. */
export async function allWorks(): Promise<Work[]> {
  return (await valuesUnder<Work>("about:")).sort((a, b) => b.time - a.time);
}

const isTwin = (a: Work, b: Work): boolean => a.kind === b.kind && a.fingerprint === b.fingerprint;

/** The work of one kind, newest first, without empty scenes and with the same content only once. */
export async function listWorks(kind: string): Promise<Work[]> {
  const works = (await allWorks()).filter((work) => work.kind === kind && work.points !== 0);
  return works.filter((work) => works.find((other) => isTwin(work, other)) === work);
}

export const deleteWorks = (works: Work[]): Promise<void> => write(keysOf(works.map(({ id }) => id)), []);

/** Deletes an entry of `listWorks`. */
export async function discardWork(work: Work): Promise<void> {
  await deleteWorks((await allWorks()).filter((other) => isTwin(work, other)));
}

/** Where a piece of work stands in one tab. It is plain data, so that it can outlive a reload. */
export interface Draft {
  /** The latest state. Leave it out to begin a new piece of work. */
  work?: Work;
  /** The records that this state replaces, for as long as it is not known to be stored. */
  replaces?: string[];
}

let hasAskedToPersist = false;

/** Makes `text` the latest state of `draft`. The draft changes at once; the database follows. */
export async function saveDraft(
  draft: Draft,
  text: string,
  { kind, fingerprint = randomName(), points }: { kind: string; fingerprint?: string; points?: number },
): Promise<void> {
  const line = draft.work?.line ?? randomName();
  const work: Work = { id: `${line}:${fingerprint}`, kind, line, fingerprint, time: Date.now(), points };
  const replaces = [...(draft.replaces ?? []), ...(draft.work ? [draft.work.id] : [])];
  Object.assign(draft, { work, replaces });
  if (kind !== "viewed" && !hasAskedToPersist) {
    hasAskedToPersist = true;
    // A refusal leaves the storage as it was: kept until the browser runs short of room.
    navigator.storage?.persist?.().catch(() => {});
  }
  await write(keysOf(replaces), [[work, text]]);
  if (draft.work === work) draft.replaces = undefined;
}

/** Stores how a state is being looked at, unless it has been deleted or replaced meanwhile. */
export function refreshWork({ id }: Work, text: string): Promise<void> {
  return store()("readwrite", (records) => {
    const found = records.get(`about:${id}`);
    found.onsuccess = () => {
      if (!found.result) return;
      records.put({ ...found.result, time: Date.now() }, `about:${id}`);
      records.put(text, `text:${id}`);
    };
    return promisifyRequest(records.transaction);
  });
}
