import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { playing } from "../../engine/transport";
import { dialog } from "../../state";
import { t } from "../../text";
import { Button } from "../controls";
import { Notice } from "../Notice";

function closeAny(): void {
  dialog.value = undefined;
}

interface DialogProps {
  title: string;
  onClose?: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose = closeAny, children }: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = element.current;
    // A link or an export is of the step on screen, so that step must hold still.
    playing.value = false;
    shown?.showModal();
    // Closing it, and not just removing it, gives the focus back.
    return () => shown?.close();
  }, []);
  return (
    <dialog
      ref={element}
      aria-label={title}
      onCancel={(event) => event.target === element.current && onClose()}
      onPointerDown={(event) => event.target === element.current && onClose()}
    >
      <div>
        <div class="heading">
          <h2>{title}</h2>
          <Button bare icon="close" label={t("close")} onClick={onClose} />
        </div>
        {children}
        <Notice />
      </div>
    </dialog>
  );
}
