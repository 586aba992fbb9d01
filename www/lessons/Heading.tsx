import type { ComponentChildren, JSX } from "preact";
import { options } from "../state";
import { Button } from "../ui/controls";
import { leave } from "./address";
import { say } from "./words";

interface Props {
  title: string;
  /** Goes to the list of lessons. */
  onBack?: () => void;
  children?: ComponentChildren;
}

/** The first line of the lesson's region, with the ways out of it. */
export function Heading({ title, onBack, children }: Props): JSX.Element {
  return (
    <div class="lesson-head">
      <h2>{title}</h2>
      {children}
      {onBack && <Button kind="link small" label={say("contents")} onClick={onBack} />}
      {!options.embed && <Button bare icon="close" label={say("leave")} onClick={leave} />}
    </div>
  );
}
