import { testRevision } from "../../engine/testing";
import { touchedCell, tuningRevision } from "../../engine/tuning";
import { useMarks } from "../panels/marks";
import "./test.css";

/** Shows the test points and the other fits on the plot, and redraws the figures as results arrive. */
export function useTestMarks(): void {
  useMarks(() => {
    testRevision.value;
    tuningRevision.value;
    return { test: true, cell: touchedCell.value };
  });
}
