import { testRevision } from "../../engine/testing";
import { touchedCell, tuningRevision } from "../../engine/tuning";
import { useMarks } from "../panels/marks";
import "./test.css";

/** Shows the test points and the other fits on the plot. */
export function useTestMarks(): void {
  useMarks(() => {
    testRevision.value;
    // A change of marks redraws the plot, which shows no result but the preview.
    if (touchedCell.value) tuningRevision.value;
    return { test: true, cell: touchedCell.value };
  });
}
