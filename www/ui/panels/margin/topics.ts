import { snapshot } from "../../../engine/lab";
import type { Topic } from "../topics";
import { Fan } from "./Fan";
import { Hinge } from "./Hinge";
import { Hulls } from "./Hulls";
import { Scale } from "./Scale";
import { YourLine } from "./YourLine";

/** Without classes there is no band between them, and only the loss is left. */
const applies = (): boolean => snapshot.value.task.type === "classify";

export const MARGIN_TOPICS: Topic[] = [
  { name: "line", View: YourLine, applies },
  { name: "fan", View: Fan, applies },
  { name: "scale", View: Scale, applies },
  { name: "hinge", View: Hinge },
  { name: "hulls", View: Hulls, applies },
];
