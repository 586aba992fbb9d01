import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { notice } from "../state";
import { t } from "../text";
import { Button } from "./controls";

/** How long a notice that is not an error stays. */
const NOTICE_MS = 10_000;

export function Notice(): JSX.Element {
  const shown = notice.value;
  const dismiss = (): void => {
    notice.value = undefined;
  };
  useEffect(() => {
    const timer = shown && !shown.error ? setTimeout(dismiss, NOTICE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div aria-live="polite">
      {shown && (
        <div class={shown.error ? "notice error" : "notice"} role={shown.error ? "alert" : undefined}>
          <p>{shown.text()}</p>
          {shown.action && <Button kind="framed" label={shown.action.label()} onClick={shown.action.run} />}
          <Button bare icon="close" label={t("dismiss")} onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
