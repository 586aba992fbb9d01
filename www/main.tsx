// The shared styles come first, so that the sheets which features import override them.
import "./style/base.css";
import "./style/layout.css";
import "./style/narrow.css";
import "./style/panels.css";
import "./style/dialogs.css";
import "./style/frame.css";
import { render } from "preact";
import { startAutosave } from "./engine/autosave";
import { watchForCrashes } from "./engine/crash";
import { loadLab } from "./engine/lab";
import { openAtStart } from "./engine/open";
import { startSolving } from "./engine/solving";
import { notice } from "./state";
import { t } from "./text";
import { App } from "./ui/App";
import { listenForKeys } from "./ui/keys";

async function start(root: HTMLElement): Promise<void> {
  try {
    await loadLab();
  } catch (error) {
    console.error(error);
    root.textContent = t("cannotStart");
    return;
  }
  const hasRecovered = watchForCrashes(root);
  await openAtStart();
  if (hasRecovered) notice.value = { text: () => t("recovered"), error: true };
  startSolving();
  startAutosave();
  listenForKeys();
  render(<App />, root);
}

void start(document.getElementById("app") ?? document.body);
