/** The browser's database. A record is a `Work` under `about:ID` and its text under `text:ID`. */

import { createStore, getMany, keys, promisifyRequest, type UseStore } from "idb-keyval";

/** One state of a piece of work. */
export interface Work {
  id: string;
  /** "scene" for what the user edited or imported, "viewed" for what they only looked at, or a kind of a feature's own. */
  kind: string;
  /** The same for every state of one piece of work. */
  line: string;
  /** The same for states with the same content. */
  fingerprint: string;
  time: number;
  /** How many points a scene has. */
  points?: number;
}

let opened: UseStore | undefined;

export function store(): UseStore {
  opened ??= createStore("smolab", "v1");
  return opened;
}

/** Every value whose key starts with `prefix`. */
export async function valuesUnder<T>(prefix: string): Promise<T[]> {
  const names = (await keys<string>(store())).filter((key) => key.startsWith(prefix));
  return (await getMany<T | undefined>(names, store())).filter((value) => value !== undefined);
}

/** Deletes the keys in `gone` and stores `kept`, all or nothing. */
export function write(gone: string[], kept: [work: Work, text: string][]): Promise<void> {
  return store()("readwrite", (records) => {
    for (const key of gone) records.delete(key);
    for (const [work, text] of kept) {
      records.put(work, `about:${work.id}`);
      records.put(text, `text:${work.id}`);
    }
    // A page that is closing never reaches the automatic commit.
    records.transaction.commit();
    return promisifyRequest(records.transaction);
  });
}
