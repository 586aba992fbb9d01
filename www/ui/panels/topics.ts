/** What each panel holds. */

import type { ComponentType } from "preact";
import { chosenTopics, type Panel } from "../../state";
import type { Key } from "../../text";
import { taskType } from "../classes";
import { CompareTopic } from "../test/CompareTopic";
import { ErrorsTopic } from "../test/ErrorsTopic";
import { MapTopic } from "../test/MapTopic";
import { CrossCheck } from "./CrossCheck";
import { Derivation } from "./Derivation";
import { KERNEL_TOPICS } from "./kernel/topics";
import { MARGIN_TOPICS } from "./margin/topics";
import { Points } from "./Points";
import { Progress } from "./Progress";
import { Rules } from "./Rules";
import { ThisStep } from "./ThisStep";

export interface Topic {
  /** Links and scene files hold it, so it never changes. Its title is the text `topic.NAME`. */
  name: Key extends infer Each ? (Each extends `topic.${infer Name}` ? Name : never) : never;
  View: ComponentType;
  /** Whether it makes sense for the scene on screen, where it does not always. */
  applies?: () => boolean;
}

const TOPICS: Record<Panel, Topic[]> = {
  step: [
    { name: "pair", View: ThisStep },
    { name: "points", View: Points },
    { name: "progress", View: Progress },
    { name: "rules", View: Rules },
  ],

  margin: MARGIN_TOPICS,

  kernel: KERNEL_TOPICS,

  test: [
    // One class has no labels, and so no errors to count.
    { name: "map", View: MapTopic, applies: () => taskType.value !== "one_class" },
    { name: "errors", View: ErrorsTopic },
    { name: "compare", View: CompareTopic },
  ],

  theory: [
    { name: "derivation", View: Derivation },
    { name: "qp", View: CrossCheck },
  ],
};

export const topicsOf = (panel: Panel): Topic[] => TOPICS[panel].filter((topic) => topic.applies?.() ?? true);

export function openTopicOf(panel: Panel): Topic | undefined {
  const topics = topicsOf(panel);
  return topics.find((topic) => topic.name === chosenTopics.value[panel]) ?? topics[0];
}
