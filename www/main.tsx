// The shared styles come first, so that the sheets which features import override them.
import "./style/base.css";
import "./style/layout.css";
import "./style/menu.css";
import "./style/frame.css";
import "./style/panels.css";
import "./style/dialogs.css";
import "./style/narrow.css";
import "./style/present.css";
import { render } from "preact";
import { openAtStart } from "./engine/address";
import { startAutosave } from "./engine/autosave";
import { watchForCrashes } from "./engine/crash";
import { loadLab } from "./engine/lab";
import { followLessons } from "./engine/learn";
import { startSolving } from "./engine/solving";
import { notice } from "./state";
import { t } from "./text";
import { App } from "./ui/App";
import { listenForKeys } from "./ui/keys";
import { prepareKatex } from "./ui/Tex";

async function start(root: HTMLElement): Promise<void> {
  await loadLab();
  const hasRecovered = watchForCrashes(root);
  await openAtStart();
  if (hasRecovered) notice.value = { text: () => t("recovered"), error: true };
  startSolving();
  startAutosave();
  listenForKeys();
  prepareKatex();
  await followLessons();
  render(<App />, root);
  document.getElementById("cannot-start")?.remove();
}

// The script in index.html answers an error before the first picture with a message in both languages.
start(document.getElementById("app") ?? document.body).catch((error: unknown) => {
  setTimeout(() => {
    throw error;
  });
});
