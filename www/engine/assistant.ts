/** A worker that can be stopped in the middle of a task. */

import type { Progress } from "../../build/worker/smolab";
import moduleUrl from "../../build/worker/smolab_bg.wasm?url";
import type { Tasks } from "./worker";
import InlineWorker from "./worker?worker&inline";

let module: Promise<ArrayBuffer> | undefined;

/** Fetches the worker's module, once. */
export function fetchWorkerModule(): Promise<ArrayBuffer> {
  module ??= fetch(moduleUrl)
    .then((response) => (response.ok ? response.arrayBuffer() : Promise.reject(new Error(response.statusText))))
    .catch((error: Error) => {
      module = undefined;
      throw { code: "worker", detail: error.message };
    });
  return module;
}

type Reply = { progress: Progress } | { error: unknown } | { result: unknown };
type Result<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

export class Assistant {
  readonly #worker = new InlineWorker();
  /** Tasks run one after another, the first of them loading the module. */
  #queue: Promise<unknown> = fetchWorkerModule().then((module) => this.#post("start", [module]));
  readonly #onProgress: ((progress: Progress) => void) | undefined;

  constructor(onProgress?: (progress: Progress) => void) {
    this.#onProgress = onProgress;
  }

  #post(name: keyof Tasks, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#worker.onerror = (event) => reject({ code: "worker", detail: event.message });
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) this.#onProgress?.(data.progress);
        else if ("error" in data) reject(data.error);
        else resolve(data.result);
      };
      this.#worker.postMessage({ name, args });
    });
  }

  /** Never settles if the assistant is stopped first. */
  run<Name extends keyof Tasks>(name: Name, ...args: Parameters<Tasks[Name]>): Promise<Result<Name>> {
    this.#queue = this.#queue.then(() => this.#post(name, args));
    return this.#queue as Promise<Result<Name>>;
  }

  stop(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}
