/** Runs in a worker: the tasks that `jobs.ts` can be asked for. */

import * as wasm from "../../build/worker/smolab";

/** Browsers blur their clocks, so a quick solve is repeated for this long. */
const TIMING_MS = 20;
/** The pause between reports of a map. A small one is done within it, and so appears whole. */
const MAP_REPORT_MS = 80;
/** From this length of scene, about 3,000 points, a first cell is slow enough that the empty map is worth showing. */
const SLOW_MAP_CHARACTERS = 50_000;

let upload: wasm.UserFile | undefined;

/** What each long task sends ahead of its result. Every report is also a sign of life. */
export interface Reports {
  solve: wasm.Progress;
  map: wasm.TuneMap;
  train: wasm.Trained;
}

const report = (report: Reports[keyof Reports]): void => postMessage({ report });

const bytesOf = async (file: Blob): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

const tasks = {
  start: (module: ArrayBuffer): Promise<void> => wasm.default({ module_or_path: module }).then(() => {}),
  solve: (job: wasm.Job): wasm.Solutions => wasm.solve(job, report),
  decide: wasm.decide,
  largestC: wasm.largestC,
  map(
    training: string,
    setting: wasm.Setting,
    request: wasm.MapRequest,
  ): { map?: wasm.TuneMap; refusal?: wasm.TuneError } {
    let [map, reportedAt]: [wasm.TuneMap | undefined, number] = [undefined, performance.now()];
    if (training.length > SLOW_MAP_CHARACTERS) reportedAt -= MAP_REPORT_MS;
    const refusal = wasm.fillMap(training, setting, request, (latest) => {
      map = latest;
      if (performance.now() - reportedAt < MAP_REPORT_MS) return;
      report(latest);
      reportedAt = performance.now();
    });
    return { map, refusal };
  },
  train: (training: string, settings: wasm.Setting[]): void => wasm.train(training, settings, report),
  cForNu: wasm.cForNu,
  crossCheck(job: wasm.Job, form: wasm.Form | undefined): { answer: wasm.QpAnswer; ms: number } {
    const repeated = (): { answer: wasm.QpAnswer; ms: number } => {
      const start = performance.now();
      for (let runs = 1; ; runs++) {
        const answer = wasm.crossCheck(job, form);
        if (performance.now() - start >= TIMING_MS) return { answer, ms: (performance.now() - start) / runs };
      }
    };
    // A quick first round is mostly the compiling of the code.
    const first = repeated();
    return first.ms < 200 ? repeated() : first;
  },
  async open(file: Blob, request: wasm.Request): Promise<wasm.Imported> {
    upload?.free();
    upload = undefined;
    upload = new wasm.UserFile(await bytesOf(file));
    return upload.read(request);
  },
  choose(request: wasm.Request): wasm.Imported {
    if (!upload) throw new Error("no file is open");
    return upload.read(request);
  },
  readTest: async (file: Blob, opening: wasm.Opening, training: wasm.Training): Promise<wasm.TestReading> =>
    wasm.readTest(await bytesOf(file), opening, training),
};

export type Tasks = typeof tasks;

addEventListener("message", async ({ data }: MessageEvent<{ name: keyof Tasks; args: unknown[] }>) => {
  try {
    postMessage({ result: await (tasks[data.name] as (...args: unknown[]) => unknown)(...data.args) });
  } catch (error) {
    postMessage({ error: error instanceof Error ? { code: "worker", detail: error.message } : error });
  }
});
