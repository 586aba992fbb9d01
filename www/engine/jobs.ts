/** The one runner for all background work. Every job ends: with its result, cancelled, or with a message and Try again. */

import { computed, effect, signal } from "@preact/signals";
import { notice } from "../state";
import { t } from "../text";
import { inWords, isRefusal, type Refusal } from "../text/errors";
import { forgetWorkerModule, workerModule } from "./module";
import type { Reports, Tasks } from "./worker";
import InlineWorker from "./worker?worker&inline";

/** How long a worker may take to start, and a task to give its next sign of life. Both allow for a slow phone. */
const START_MS = 20_000;
const SILENCE_MS = 180_000;
/** A finished job's worker has its code compiled, so it waits this long for another before its memory is freed. */
const SPARE_MS = 30_000;

type Name = keyof Tasks;
type Result<N extends Name> = Awaited<ReturnType<Tasks[N]>>;
type Report<N extends Name> = N extends keyof Reports ? Reports[N] : never;
type Reply = { report: unknown } | { error: unknown } | { result: unknown };

let spare: { worker: Worker; timer: ReturnType<typeof setTimeout> } | undefined;

function takeSpare(): Worker | undefined {
  const taken = spare;
  spare = undefined;
  clearTimeout(taken?.timer);
  return taken?.worker;
}

function keepSpare(worker: Worker): void {
  takeSpare()?.terminate();
  spare = { worker, timer: setTimeout(() => takeSpare()?.terminate(), SPARE_MS) };
}

/** One worker, for as long as a piece of work needs it. Its tasks run in turn and may leave state there for the next. */
export class Job {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #silence: ReturnType<typeof setTimeout> | undefined;
  #isBusy = false;
  #hasEnded = false;

  /** Rejects with a `Refusal`. Never settles once the job has ended, so no stale result can land. */
  run<N extends Name>(name: N, args: Parameters<Tasks[N]>, onReport?: (report: Report<N>) => void): Promise<Result<N>> {
    const attempt = async (): Promise<unknown> => {
      if (!this.#worker) await this.#start();
      return this.#post(name, args, SILENCE_MS, onReport as (report: unknown) => void);
    };
    const turn = this.#queue.then(attempt);
    this.#queue = turn.catch(() => {});
    return new Promise((resolve, reject) => {
      turn.then(
        (result) => this.#hasEnded || resolve(result as Result<N>),
        (error: unknown) => this.#hasEnded || reject(asRefusal(error)),
      );
    });
  }

  /** Cancels whatever is still running. A worker cannot be interrupted, only ended. */
  end(): void {
    this.#hasEnded = true;
    if (this.#worker && !this.#isBusy) keepSpare(this.#worker);
    else this.#discardWorker();
    this.#worker = undefined;
  }

  #discardWorker(): void {
    clearTimeout(this.#silence);
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #start(): Promise<void> {
    const module = await workerModule();
    if (this.#hasEnded) return;
    this.#worker = takeSpare();
    if (this.#worker) return;
    this.#worker = new InlineWorker();
    await this.#post("start", [module], START_MS).catch((error: unknown) => {
      forgetWorkerModule();
      throw error;
    });
  }

  #post(name: Name, args: unknown[], silenceMs: number, onReport?: (report: unknown) => void): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const worker = this.#worker;
      if (!worker) return;
      const fail = (error: Refusal): void => {
        if (isBreakdown(error)) this.#discardWorker();
        reject(error);
      };
      const wait = (): void => {
        this.#isBusy = true;
        this.#silence = setTimeout(() => fail({ code: "worker_silent" }), silenceMs);
      };
      worker.onerror = (event) => fail({ code: "worker", detail: event.message ?? event.type });
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        clearTimeout(this.#silence);
        this.#isBusy = false;
        if ("result" in data) return resolve(data.result);
        if ("error" in data) return fail(asRefusal(data.error));
        wait();
        onReport?.(data.report);
      };
      wait();
      worker.postMessage({ name, args });
    });
  }
}

function asRefusal(error: unknown): Refusal {
  return isRefusal(error) ? error : { code: "worker", detail: error instanceof Error ? error.message : String(error) };
}

/** Whether the worker failed, so that the same job may yet succeed, and did not refuse its input. */
const isBreakdown = ({ code }: Refusal): boolean => code === "worker" || code === "worker_silent";

/** Shows why a job failed and, unless its input was refused, offers `retry`. Anything but a `Refusal` is thrown on. */
export function reportFailure(error: unknown, retry: () => void): void {
  if (!isRefusal(error)) throw error;
  const action = isBreakdown(error) ? { label: () => t("tryAgain"), run: retry } : undefined;
  notice.value = { text: () => inWords(error), error: true, action };
}

interface Standing {
  /** What the work is for, read from signals. While it is `false` nothing runs; when it changes the work starts over. */
  key: () => string | number | false;
  /** How long the key must hold still, so that a drag does not start a worker in every frame. */
  pauseMs: number;
  work: (job: Job) => Promise<void>;
  /** Puts the page back at rest. The runner shows the message. */
  onFailure?: () => void;
  /** What Try again must do besides starting the work over. */
  onRetry?: () => void;
}

/** Keeps a piece of work done for the present key, until `stop`. `retry` starts it over if it has failed. */
export function keepDone({ key, pauseMs, work, onFailure, onRetry }: Standing): { stop(): void; retry(): void } {
  const [wanted, attempts] = [computed(key), signal(0)];
  let hasFailed = false;
  const retry = (): void => {
    if (hasFailed) attempts.value = attempts.peek() + 1;
  };
  const fail = (error: unknown): void => {
    hasFailed = true;
    onFailure?.();
    reportFailure(error, () => {
      notice.value = undefined;
      onRetry?.();
      retry();
    });
  };
  const stop = effect(() => {
    attempts.value;
    hasFailed = false;
    if (wanted.value === false) return;
    const job = new Job();
    const timer = setTimeout(
      () =>
        work(job)
          .catch(fail)
          .finally(() => job.end()),
      pauseMs,
    );
    return () => {
      clearTimeout(timer);
      job.end();
    };
  });
  return { stop, retry };
}
