import type { JSX } from "preact";
import { lastTable, openFile, reopenTable } from "../engine/importing";
import { invitesToLearn, learn } from "../engine/learn";
import * as state from "../state";
import { t } from "../text";
import { Button, Toggle } from "./controls";
import { Icon } from "./Icon";
import { Menu } from "./Menu";
import { present } from "./present";

export { present };

const { dark, isPhone, language, options, presenting } = state;

export const show = (name: state.DialogName) => (): void => {
  state.dialog.value = name;
};

function chooseFile({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
  const file = input.files?.[0];
  if (file) openFile(file);
  // So that the same file can be opened again.
  input.value = "";
}

function OpenFile(): JSX.Element {
  return (
    <label class="file">
      <input type="file" onChange={chooseFile} />
      {isPhone.value && <Icon name="open" />}
      <span class={isPhone.value ? "unseen" : undefined}>{t("openFile")}</span>
    </label>
  );
}

function OtherLanguage({ hasIcon }: { hasIcon?: boolean }): JSX.Element {
  const swap = (): void => state.chooseLanguage(language.value === "en" ? "zh" : "en");
  return <Button icon={hasIcon ? "language" : undefined} label={t("otherLanguage")} onClick={swap} />;
}

function More(): JSX.Element {
  const swapTheme = (): void => state.chooseTheme(dark.value ? "light" : "dark");
  return (
    <Menu label={t("more")} icon="more" from="bottom-right">
      {presenting.value ? (
        <>
          <Toggle state={state.panelsPresented} icon="present" label={t("showPanels")} />
          {!options.locked && <Button icon="play" label={t("learn")} onClick={learn} />}
          {!options.locked && <Button icon="open" label={t("examples")} onClick={show("gallery")} />}
          <Button icon="share" label={t("share")} onClick={show("share")} />
        </>
      ) : (
        <Button icon="present" label={t("present")} onClick={() => present(true)} />
      )}
      {lastTable.value && <Button icon="open" label={t("changeImport")} onClick={reopenTable} />}
      <Button icon="export" label={t("export")} onClick={show("export")} />
      {(isPhone.value || presenting.value) && <OtherLanguage hasIcon />}
      <Button icon="theme" label={t("darkTheme")} pressed={dark.value} onClick={swapTheme} />
      <Button icon="help" label={t("help")} onClick={show("help")} />
    </Menu>
  );
}

function Places(): JSX.Element {
  const isSmall = isPhone.value;
  return (
    <>
      {invitesToLearn.value && <span class="invitation">{t("invitation")} →</span>}
      {!options.locked && (
        <Button kind={invitesToLearn.value ? "learn inviting" : "learn"} label={t("learn")} onClick={learn} />
      )}
      {!options.locked && <Button kind="examples" label={t("examples")} onClick={show("gallery")} />}
      {!options.locked && <OpenFile />}
      <Button bare={isSmall} icon={isSmall ? "share" : undefined} label={t("share")} onClick={show("share")} />
      {!isSmall && <OtherLanguage />}
    </>
  );
}

export function Header(): JSX.Element {
  return (
    <header class={options.embed ? "unseen" : "header"}>
      <h1>SMO Lab</h1>
      {!options.embed && (
        <>
          <span class="tagline">{t("subtitle")}</span>
          <div class="row places">
            {presenting.value ? <Button label={t("leavePresenting")} onClick={() => present(false)} /> : <Places />}
            <More />
          </div>
        </>
      )}
    </header>
  );
}
