/** A whole lesson as one link, QR code, embed or file. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { packLink } from "../../build/page/smolab";
import { download } from "../engine/download";
import { isRefusal } from "../text/errors";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/dialogs/Dialog";
import { Addresses } from "../ui/dialogs/Share";
import { isBuiltIn } from "./course";
import { draft } from "./draft";
import { VERSION } from "./format";
import { now } from "./player";
import { say } from "./words";

function packed(json: string): string | undefined {
  try {
    return packLink(json, VERSION);
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

export function ShareLesson(): JSX.Element {
  const open = now.value;
  const json = JSON.stringify(open?.lesson ?? draft.value);
  const source = useMemo(() => (open && isBuiltIn(open.id) ? open.id : packed(json)), [open, json]);
  return (
    <Dialog title={say("shareLesson")}>
      <p>{say(source ? "shareIntro" : "tooLongForLink")}</p>
      {source && <Addresses fragment={`lesson=${source}`} />}
      <Button
        kind={source ? "framed" : "primary"}
        label={say("saveLesson")}
        onClick={() => download("lesson.json", json, "application/json")}
      />
    </Dialog>
  );
}
