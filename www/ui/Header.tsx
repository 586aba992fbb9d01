import type { JSX } from "preact";
import { openFile } from "../engine/open";
import * as state from "../state";
import { t } from "../text";
import { Button, Toggle } from "./controls";
import { learn } from "./learn";

export function present(on: boolean): void {
  state.presenting.value = on;
  // Large type serves even where full screen is refused.
  if (on) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}

document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) state.presenting.value = false;
});

export const show = (name: state.DialogName) => (): void => {
  state.dialog.value = name;
};

function chooseFile({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
  const file = input.files?.[0];
  if (file) openFile(file);
  // So that the same file can be opened again.
  input.value = "";
}

export function Header(): JSX.Element {
  const { dark, language, options, presenting } = state;
  return (
    <header class={options.embed ? "unseen" : "header"}>
      <h1>SMO Lab</h1>
      {!options.embed && (
        <>
          <span class="tagline muted">{t("tagline")}</span>
          <Button kind="learn" label={t("learn")} onClick={learn} />
          <div class="row files">
            {!options.locked && <Button kind="framed" label={t("examples")} onClick={show("gallery")} />}
            {!options.locked && (
              <label class="file">
                <input type="file" onChange={chooseFile} />
                {t("openFile")}
              </label>
            )}
            <Button label={t("share")} onClick={show("share")} />
            <Button label={t("export")} onClick={show("export")} />
          </div>
          <div class="row">
            {presenting.value && <Toggle state={state.panelsPresented} label={t("showPanels")} />}
            <Button
              kind="wide-only"
              label={t(presenting.value ? "leavePresenting" : "present")}
              onClick={() => present(!presenting.value)}
            />
            <Button
              label={t("otherLanguage")}
              onClick={() => state.chooseLanguage(language.value === "en" ? "zh" : "en")}
            />
            <Button
              bare
              icon="theme"
              label={t("darkTheme")}
              onClick={() => state.chooseTheme(dark.value ? "light" : "dark")}
            />
            <Button bare icon="help" label={t("help")} onClick={show("help")} />
          </div>
        </>
      )}
    </header>
  );
}
