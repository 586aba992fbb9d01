/** The lessons as the rest of the page meets them. This is a chunk of its own, loaded when it is first wanted. */

import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { clicker, lessonShare, lessonView } from "../engine/learn";
import { follow, goToCard, openText, screen, show } from "./address";
import { CardView } from "./CardView";
import { Contents } from "./Contents";
import { Editor } from "./Editor";
import { clickBack, clickOn, now } from "./player";
import { ShareLesson } from "./ShareLesson";
import { Summary } from "./Summary";
import "./lessons.css";

export { follow, openText, show };

function Lessons(): JSX.Element {
  const open = now.value;
  if (open) return open.card ? <CardView /> : <Summary open={open} />;
  return screen.value === "edit" ? <Editor /> : <Contents />;
}

function turn(by: 1 | -1): void {
  const open = now.peek();
  if (!open || (by > 0 ? clickOn() : clickBack())) return;
  if (open.place + by >= 0 && open.place + by <= open.lesson.cards.length) goToCard(open.place + by);
}

effect(() => {
  lessonView.value = screen.value && Lessons;
  lessonShare.value = screen.value === "play" || screen.value === "edit" ? ShareLesson : undefined;
  clicker.value = screen.value === "play" ? turn : undefined;
});
