import { useLayoutEffect } from "preact/hooks";
import type { Marks } from "../../../build/page/smolab";
import { markSources } from "../../state";

/** Adds marks to every figure while a component is on screen. They follow the signals that `source` reads. */
export function useMarks(source: () => Partial<Marks>): void {
  useLayoutEffect(() => {
    markSources.value = [...markSources.peek(), source];
    return () => {
      markSources.value = markSources.peek().filter((other) => other !== source);
    };
  }, []);
}
