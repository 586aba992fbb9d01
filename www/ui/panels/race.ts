import { useEffect, useState } from "preact/hooks";
import type { Finish } from "../../../build/page/smolab";
import { changeNextFrame } from "../../engine/frames";
import { change, lab, runId } from "../../engine/lab";

/** The part of a frame that the race may take, and how long it waits after an edit. */
const RACE_MS = 6;
const PAUSE_MS = 120;

/** Races the selection rules on the present points, a little in each frame. */
export function useRace(): Finish[] {
  const [laps, setLaps] = useState<Finish[]>([]);
  const run = runId.value;
  useEffect(() => {
    let isWanted = true;
    const advance = (): void => {
      if (!isWanted) return;
      let hasMore = true;
      change(() => {
        const deadline = performance.now() + RACE_MS;
        while (hasMore && performance.now() < deadline) hasMore = lab.advanceRace();
      });
      setLaps(lab.race());
      if (hasMore) changeNextFrame("race", advance);
    };
    setLaps(lab.race());
    const timer = setTimeout(advance, PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [run]);
  return laps;
}
