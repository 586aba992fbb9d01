import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { qrCode } from "../../../build/page/smolab";
import { lab } from "../../engine/lab";
import { options } from "../../state";
import { t } from "../../text";
import { inWords, isRefusal, type Refusal } from "../../text/errors";
import { savedView } from "../../view";
import { Button, Checkbox } from "../controls";
import { Dialog } from "./Dialog";
import { saveScene } from "./Export";

function Copyable({ label, text }: { label: string; text: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const copy = (): void => {
    // Where the clipboard is closed to the page, the selected text is ready for Ctrl+C.
    field.current?.select();
    navigator.clipboard?.writeText(text).then(
      () => setCopied(text),
      () => {},
    );
  };
  return (
    <div class="field copyable">
      <span aria-hidden="true">{label}</span>
      <input ref={field} type="text" aria-label={label} readOnly value={text} />
      <Button kind="framed" label={t(copied === text ? "copied" : "copy")} onClick={copy} />
    </div>
  );
}

/** A link to this page with `fragment` after the `#`, as an address, an embed and a QR code. */
export function Addresses({ fragment, children }: { fragment: string; children?: ComponentChildren }): JSX.Element {
  const address = (first: string): string => `${location.href.replace(/[?#].*/, "")}#${first}${fragment}`;
  const [link, code] = [address(""), qrCode(address(""))];
  const frame = `<iframe src="${address("embed=1&").replaceAll("&", "&amp;")}" title="SMO Lab" width="100%" height="640" style="border:0"></iframe>`;
  const isLocal = location.protocol === "file:" || /^(localhost|127\.|\[::1\])/.test(location.hostname);
  return (
    <>
      <Copyable label={t("link")} text={link} />
      <Copyable label={t("embedCode")} text={frame} />
      {children}
      {isLocal && <p class="muted">{t("localLink")}</p>}
      {code ? (
        <img class="qr" alt={t("qrCode")} src={`data:image/svg+xml,${encodeURIComponent(code)}`} />
      ) : (
        <p class="muted">{t("noQrCode")}</p>
      )}
    </>
  );
}

function Link({ scene }: { scene: string }): JSX.Element {
  const lock = useSignal(options.locked);
  const [noPanels, noSettings] = [useSignal(!options.panels), useSignal(!options.settings)];
  const flags = [lock.value && "lock=1&", noPanels.value && "panels=0&", noSettings.value && "settings=0&"];
  return (
    <>
      <p>{t("shareIntro")}</p>
      <Addresses fragment={`${flags.filter(Boolean).join("")}scene=${scene}`}>
        <div class="row wrap pickers">
          <Checkbox state={lock} label={t("lockData")} disabled={options.locked} />
          <Checkbox state={noPanels} label={t("hidePanels")} disabled={!options.panels} />
          <Checkbox state={noSettings} label={t("hideSettings")} disabled={!options.settings} />
        </div>
      </Addresses>
    </>
  );
}

function makeLink(): string | Refusal {
  try {
    return lab.link(savedView());
  } catch (error) {
    if (isRefusal(error)) return error;
    throw error;
  }
}

export function Share(): JSX.Element {
  const link = useMemo(makeLink, []);
  return (
    <Dialog title={t("share")}>
      {typeof link === "string" ? <Link scene={link} /> : <p>{inWords(link)}</p>}
      <Button kind={typeof link === "string" ? "framed" : "primary"} label={t("saveScene")} onClick={saveScene} />
    </Dialog>
  );
}
