import type { Topic } from "../topics";
import { Gram, Sigmoid } from "./Gram";
import { Lift } from "./Lift";
import { Trick } from "./Trick";
import { Votes } from "./Votes";

export const KERNEL_TOPICS: Topic[] = [
  { name: "lift", View: Lift },
  { name: "trick", View: Trick },
  { name: "gram", View: Gram },
  { name: "sigmoid", View: Sigmoid },
  { name: "votes", View: Votes },
];
