/** The map of cross-validation error, and fits at other settings, worked out in the background. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { MapCell, Setting, TuneMap, View } from "../../build/page/smolab";
import type { TuneError } from "../../build/worker/smolab";
import { notice } from "../state";
import { t } from "../text";
import { viewSignal } from "../view";
import { edit, newGesture } from "./editing";
import { Job, keepDone, reportFailure } from "./jobs";
import { lab, runId, snapshot } from "./lab";
import { testRevision } from "./testing";
import { solve } from "./transport";

/** How long an edit, and a pointer over the map, must rest before a worker starts on it. */
const EDIT_PAUSE_MS = 150;
const HOVER_PAUSE_MS = 25;

export const FOLDS = [2, 3, 5, 10, "loo"] as const;
export const folds = viewSignal<(typeof FOLDS)[number]>("folds", 5, (saved) => FOLDS.some((each) => each === saved));
export const cAlone = viewSignal("cAlone", false, (saved) => typeof saved === "boolean");
/** The cell under the pointer or the keyboard. */
export const touchedCell = signal<MapCell | undefined>(undefined);

/** Counts the results that have arrived. */
export const tuningRevision = signal(0);

const basis = computed(() => {
  runId.value;
  return lab.tuningBasis();
});

export const presentSetting = (): Setting => ({ c: snapshot.value.c, kernel: snapshot.value.kernel });

/** All that a map depends on. Taking one of its cells must leave this as it is. */
const mapKey = computed(() => {
  const { kernel } = snapshot.value;
  const varied = cAlone.value ? {} : kernel.type === "rbf" ? { gamma: 0 } : { degree: 0 };
  return JSON.stringify([basis.value, { ...kernel, ...varied }, folds.value, cAlone.value]);
});

interface Mapping {
  key: string;
  map?: TuneMap;
  /** Why there can be no map. */
  refusal?: TuneError;
  /** Unset while it is being filled. */
  end?: "done" | "cancelled";
}

const latest = signal<Mapping>({ key: "" });
/** The map of the present points, as far as it has got. */
export const mapping = computed<Mapping>(() =>
  latest.value.key === mapKey.value ? latest.value : { key: mapKey.value },
);

export function cancelMap(): void {
  latest.value = { ...mapping.value, end: "cancelled" };
}

export function resumeMap(): void {
  latest.value = { key: "" };
}

let training: { basis: number; text: string } | undefined;

function trainingText(): string {
  if (training?.basis !== basis.value) training = { basis: basis.value, text: lab.trainingText() };
  return training.text;
}

async function fillMap(job: Job): Promise<void> {
  const key = mapKey.value;
  const show = (now: Omit<Mapping, "key">): void =>
    batch(() => {
      lab.setMap(now.map);
      latest.value = { key, ...now };
      tuningRevision.value++;
      if (now.end) testRevision.value++;
    });
  const request = { c_alone: cAlone.value, folds: folds.value };
  const outcome = await job.run("map", [trainingText(), presentSetting(), request], (map) => show({ map }));
  show({ ...outcome, end: "done" });
}

async function train(job: Job, settings: Setting[]): Promise<void> {
  const missing = settings.filter((setting) => !lab.hasFit(setting));
  if (missing.length === 0) return;
  await job.run("train", [trainingText(), missing], (trained) => {
    lab.receiveFit(trained);
    tuningRevision.value++;
  });
}

export function settingOf([row, column]: MapCell): Setting | undefined {
  const [c, kernel] = [mapping.value.map?.c[row], mapping.value.map?.kernels[column]];
  return c === undefined || kernel === undefined ? undefined : { c, kernel };
}

/** Keeps the fits at `wanted` trained, until the result is called. */
function keepTrained(wanted: () => Setting[], pauseMs: number): () => void {
  const key = (): string | false => wanted().length > 0 && JSON.stringify([basis.value, wanted()]);
  return keepDone({ key, pauseMs, work: (job) => train(job, wanted()) }).stop;
}

function fitsOf(view: View): Setting[] {
  runId.value;
  return view === "map" && (!mapping.value.map || mapping.value.end === "cancelled") ? [] : lab.wantedFits(view);
}

export const keepGrid = (): (() => void) => keepTrained(() => fitsOf("grid"), EDIT_PAUSE_MS);

/** Keeps the map, its curves and its preview up to date, until the result is called. */
export function keepMap(): () => void {
  const key = (): string | false => !mapping.value.end && mapKey.value;
  const previewed = (): Setting[] => [touchedCell.value && settingOf(touchedCell.value)].filter((each) => !!each);
  const stops = [
    effect(() => lab.outdateMap(!mapping.value.map)),
    keepDone({ key, pauseMs: EDIT_PAUSE_MS, work: fillMap, onFailure: cancelMap, onRetry: resumeMap }).stop,
    keepTrained(() => fitsOf("map"), 0),
    keepTrained(previewed, HOVER_PAUSE_MS),
  ];
  return () => {
    for (const stop of stops) stop();
    touchedCell.value = undefined;
  };
}

/**
 * Works out whatever a figure still lacks, as before it is exported, or gives the reason why there can be no such figure.
 * If the work fails or is cancelled, it never settles.
 */
export function completeFigure(view: View): Promise<TuneError | undefined> {
  if (view !== "map" && view !== "grid") return Promise.resolve(undefined);
  const [job, key] = [new Job(), mapKey.value];
  const end = (): void => {
    job.end();
    stopWatching();
    notice.value = undefined;
  };
  const stopWatching = effect(() => {
    if (mapKey.value !== key) end();
  });
  const work = async (): Promise<TuneError | undefined> => {
    if (view === "map" && mapping.value.end !== "done") await fillMap(job);
    lab.outdateMap(!mapping.value.map);
    await train(job, fitsOf(view));
    return view === "map" ? mapping.value.refusal : undefined;
  };
  notice.value = { text: () => t("test.preparing"), action: { label: () => t("cancel"), run: end } };
  return new Promise((resolve) => {
    work()
      .finally(end)
      .then(resolve, (error: unknown) => reportFailure(error, () => resolve(completeFigure(view))));
  });
}

/** Makes a setting the scene's own, as one entry of Undo, and shows its optimum. */
export function takeSetting({ c, kernel }: Setting): void {
  const gesture = newGesture();
  batch(() => {
    // The smaller C goes with the intermediate solve, which is then the quicker.
    const edits = [{ type: "set_kernel", kernel } as const, { type: "set_c", c } as const];
    for (const each of c < snapshot.value.c ? edits.reverse() : edits) edit(each, gesture);
    if (!snapshot.value.following) solve();
  });
}
