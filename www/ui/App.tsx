import type { JSX } from "preact";
import { importing } from "../engine/open";
import { type DialogName, dialog, isShown, options, panelsShown } from "../state";
import { t } from "../text";
import { ExportDialog } from "./dialogs/Export";
import { Gallery } from "./dialogs/Gallery";
import { Help } from "./dialogs/Help";
import { ImportDialog } from "./dialogs/Import";
import { Share } from "./dialogs/Share";
import { Header } from "./Header";
import { lessonView } from "./learn";
import { Notice } from "./Notice";
import { Panels } from "./panels/Panels";
import { Plot } from "./plot/Plot";
import { Settings } from "./Settings";
import { Status } from "./Status";
import { Definition } from "./Term";
import { Toolbar } from "./Toolbar";
import { Transport } from "./Transport";

const DIALOGS: Record<DialogName, () => JSX.Element> = {
  gallery: Gallery,
  share: Share,
  export: ExportDialog,
  help: Help,
};

function Dialogs(): JSX.Element | null {
  const Open = dialog.value && DIALOGS[dialog.value];
  if (importing.value) return <ImportDialog result={importing.value} />;
  return Open ? <Open /> : null;
}

export function App(): JSX.Element {
  const Lesson = lessonView.value;
  const hasPanel = panelsShown.value && isShown("panel");
  const hasSide = hasPanel || Lesson !== undefined;
  return (
    <>
      <Header />
      <main class={hasSide ? "with-panels" : undefined}>
        <section class="bench">
          <Toolbar />
          <Plot />
          <Transport />
          <Status />
        </section>
        {options.settings && <Settings />}
        {hasSide && (
          <div class="side">
            {Lesson && (
              <section class="lesson" aria-label={t("lesson")}>
                <Lesson />
              </section>
            )}
            {hasPanel && <Panels />}
          </div>
        )}
        {!dialog.value && !importing.value && <Notice />}
      </main>
      <Dialogs />
      <Definition />
    </>
  );
}
