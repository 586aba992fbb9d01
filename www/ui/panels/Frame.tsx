import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { isShown, presenting } from "../../state";
import { t } from "../../text";
import { viewSignal } from "../../view";
import { Button } from "../controls";

interface FrameProps {
  /** One large figure. It is given the room that the rest leaves, so it sets no size of its own. */
  figure: ComponentChildren;
  /** What the figure shows, in plain words. */
  sentence: ComponentChildren;
  /** The few things to press or slide. In Present they fade with the other controls. */
  controls?: ComponentChildren;
  /** The one formula that matters. In Present it takes the numbers' place. */
  formula?: ComponentChildren;
  numbers?: ComponentChildren;
  /** The detail, which is made only once the reader asks for it. */
  working?: () => ComponentChildren;
}

/** The name of the topic that a frame is in. */
export const TopicName = createContext("");

/** The topics whose working is open. */
const worked = viewSignal<string[]>("worked", [], Array.isArray);

export function useIsWorked(): boolean {
  return worked.value.includes(useContext(TopicName));
}

function Working({ children }: { children: () => ComponentChildren }): JSX.Element {
  const [topic, isOpen] = [useContext(TopicName), useIsWorked()];
  const toggle = (): void => {
    worked.value = isOpen ? worked.value.filter((name) => name !== topic) : [...worked.value, topic];
  };
  return (
    <div class="frame-working">
      <Button kind="link small" label={t(isOpen ? "hideWorking" : "showWorking")} onClick={toggle} />
      {isOpen && children()}
    </div>
  );
}

/** The shape of every topic: a figure, a sentence, the numbers, and the working on request. */
export function Frame({ figure, sentence, controls, formula, numbers, working }: FrameProps): JSX.Element {
  return (
    <div class={useIsWorked() && working ? "frame worked" : "frame"}>
      <div class="frame-figure">{figure}</div>
      {isShown("sentence") && <p class="frame-sentence">{sentence}</p>}
      {controls && <div class="frame-controls">{controls}</div>}
      {formula && <div class="frame-formula">{formula}</div>}
      {numbers && isShown("numbers") && !(presenting.value && formula) && <div class="frame-numbers">{numbers}</div>}
      {working && !presenting.value && <Working>{working}</Working>}
    </div>
  );
}
