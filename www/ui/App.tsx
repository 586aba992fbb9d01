import type { ComponentType, JSX } from "preact";
import { importing } from "../engine/importing";
import { lessonShare, lessonView } from "../engine/learn";
import { type DialogName, dialog, isPhone, isShown, options, panelsShown, sheetRaised } from "../state";
import { t } from "../text";
import { ExportDialog } from "./dialogs/Export";
import { Gallery } from "./dialogs/Gallery";
import { Help } from "./dialogs/Help";
import { ImportDialog } from "./dialogs/Import";
import { Share } from "./dialogs/Share";
import { Header } from "./Header";
import { Note } from "./Note";
import { Notice } from "./Notice";
import { Panels } from "./panels/Panels";
import { Plot } from "./plot/Plot";
import { Settings } from "./Settings";
import { Status } from "./Status";
import { Definition } from "./Term";
import { Toolbar } from "./Toolbar";
import { Transport } from "./Transport";

const DIALOGS: Record<DialogName, ComponentType> = {
  gallery: Gallery,
  share: Share,
  export: ExportDialog,
  help: Help,
};

function Dialogs(): JSX.Element | null {
  const Open = (dialog.value === "share" && lessonShare.value) || (dialog.value && DIALOGS[dialog.value]);
  if (importing.value) return <ImportDialog result={importing.value} />;
  return Open ? <Open /> : null;
}

export function App(): JSX.Element {
  const Lesson = lessonView.value;
  const hasPanel = panelsShown.value && isShown("panel");
  const layout = [hasPanel || Lesson ? "with-side" : "", hasPanel && sheetRaised.value ? "raised" : ""];
  return (
    <>
      <Header />
      <main class={layout.join(" ")}>
        <Toolbar />
        <Plot />
        <Transport />
        <div class="drawer">
          <Status />
          <div class="side">
            {Lesson && (
              <section class="lesson" aria-label={t("lesson")}>
                <Lesson />
              </section>
            )}
            {hasPanel && isPhone.value && <Note />}
            {hasPanel && <Panels />}
            {options.settings && <Settings />}
          </div>
        </div>
        {!dialog.value && !importing.value && <Notice />}
      </main>
      <Dialogs />
      <Definition />
    </>
  );
}
