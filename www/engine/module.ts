/** Fetches the worker's wasm module, and gives up on a download that stalls. */

import moduleUrl from "../../build/worker/smolab_bg.wasm?url";

/** How long each attempt may go without a byte. A slow line never comes near; a dead one must not keep a class waiting. */
const STALL_MS = [6000, 10_000] as const;

async function download(stallMs: number, cache: RequestCache): Promise<ArrayBuffer> {
  const stalled = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wait = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), stallMs);
  };
  try {
    wait();
    const response = await fetch(moduleUrl, { signal: stalled.signal, cache });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    const [reader, chunks] = [response.body.getReader(), [] as BlobPart[]];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      wait();
    }
    return await new Blob(chunks).arrayBuffer();
  } catch (error) {
    throw stalled.signal.aborted ? { code: "worker_silent" } : error;
  } finally {
    clearTimeout(timer);
  }
}

let module: Promise<ArrayBuffer> | undefined;

/** Only a success is remembered, so whoever asks after a failure tries afresh. */
export function workerModule(): Promise<ArrayBuffer> {
  module ??= download(STALL_MS[0], "default")
    .catch(() => download(STALL_MS[1], "reload"))
    .catch((error: unknown) => {
      forgetWorkerModule();
      throw error;
    });
  return module;
}

/** For bytes that arrived but would not run, such as a login page sent in their place. */
export function forgetWorkerModule(): void {
  module = undefined;
}
