import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Lab } from "../../../build/page/smolab";
import type { Imported, Preview } from "../../../build/worker/smolab";
import {
  acceptImport,
  awaited,
  changeChoice,
  changeOpening,
  changeRequest,
  describeImport,
  endImport,
  request,
} from "../../engine/importing";
import "../../style/import.css";
import { t } from "../../text";
import { inWords } from "../../text/errors";
import { Button, Select, Table } from "../controls";
import { figureSize, look } from "../Figure";
import { Dialog } from "./Dialog";

type Option = readonly [value: string, name: string];

/** What Excel and Notepad save in, by the names that the reader gives, each with the script that it is for. */
const ENCODINGS: Record<string, string> = {
  "UTF-8": "Unicode",
  GBK: "简体中文",
  Big5: "繁體中文",
  Shift_JIS: "日本語",
  "EUC-JP": "日本語",
  "EUC-KR": "한국어",
  "windows-1252": "é ñ ö",
  "windows-1250": "č ł ő",
  "windows-1251": "Кириллица",
  "windows-1253": "Ελληνικά",
  "windows-1254": "Türkçe",
  "windows-1255": "עברית",
  "windows-1256": "العربية",
  "windows-1257": "ā ė õ",
  "windows-1258": "Tiếng Việt",
  "windows-874": "ไทย",
  macintosh: "Mac",
};

/** The plot of a scene that is not the one on screen. */
function Scatter({ scene }: { scene: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const shown = canvas.current;
    if (!shown) return;
    const aside = new Lab();
    aside.openScene(scene);
    const resizes = new ResizeObserver(() => {
      shown.width = Math.round(shown.clientWidth * devicePixelRatio);
      shown.height = Math.round(shown.clientHeight * devicePixelRatio);
      if (shown.width > 0)
        aside.draw({ view: "plot", look: look(figureSize(shown)), marks: { hide_answer: true }, ease: 1 }, shown);
    });
    resizes.observe(shown);
    return () => {
      resizes.disconnect();
      aside.free();
    };
  }, [scene]);
  return <canvas ref={canvas} role="img" aria-label={t("importPreview")} />;
}

function FilePickers({ result: { origin, preview } }: { result: Imported }): JSX.Element {
  const { opening } = request.value;
  const encodings = [...new Set([...Object.keys(ENCODINGS), origin.encoding ?? "UTF-8"])];
  const header = opening.header ?? preview?.header;
  return (
    <>
      {origin.sheets.length > 1 && (
        <Select
          label={t("sheet")}
          value={opening.sheet ?? origin.sheet ?? ""}
          choices={origin.sheets.map((name) => [name, name])}
          onChange={(sheet) => changeOpening({ sheet, header: undefined })}
        />
      )}
      {origin.encoding && (
        <Select
          label={t("encoding")}
          value={opening.encoding ?? origin.encoding}
          choices={encodings.map((name) => [name, ENCODINGS[name] ? `${name} · ${ENCODINGS[name]}` : name])}
          onChange={(encoding) => changeOpening({ encoding })}
        />
      )}
      {header !== undefined && (
        <Select
          label={t("firstRow")}
          value={header ? "header" : "point"}
          choices={(["header", "point"] as const).map((kind) => [kind, t(`firstRow.${kind}`)])}
          onChange={(kind) => changeOpening({ header: kind === "header" })}
        />
      )}
    </>
  );
}

function ColumnPickers({ preview }: { preview: Preview }): JSX.Element {
  const { choice, outliers } = request.value;
  const columns = preview.columns.map(({ key, name }): Option => [key, name || key]);
  const numeric = columns.filter((_, column) => preview.columns[column]?.numeric);
  return (
    <>
      <Select label="x₁" value={choice.x1 ?? ""} choices={numeric} onChange={(x1) => changeChoice({ x1 })} />
      <Select label="x₂" value={choice.x2 ?? ""} choices={numeric} onChange={(x2) => changeChoice({ x2 })} />
      <Select
        label={t("label")}
        value={choice.label ?? ""}
        choices={[...columns, ["", t("noLabel")]]}
        onChange={(label) => changeChoice({ label, unlabelled: label === "", positive: "", negative: "" })}
      />
      {choice.unlabelled ? (
        <Select
          label={t("importTask")}
          value={outliers ? "one_class" : "regress"}
          choices={(["regress", "one_class"] as const).map((task) => [task, t(`importTask.${task}`)])}
          onChange={(task) => changeRequest({ outliers: task === "one_class" })}
        />
      ) : (
        <ClassPickers preview={preview} />
      )}
    </>
  );
}

function ClassPickers({ preview: { classes, classCount } }: { preview: Preview }): JSX.Element {
  const [positive, negative] = [request.value.choice.positive ?? "", request.value.choice.negative ?? ""];
  const named = classes.map(({ name, count }): Option => [name, `${name} (${count})`]);
  const choices = (other: string): Option[] =>
    classCount === 2 ? named : [["", other ? t("allTheRest") : t("everyClass", classCount)], ...named];
  // A class that changes sides leaves its old side open.
  const unless = (taken: string, name: string): string => (name === taken ? "" : name);
  return (
    <>
      <Select
        label={t("tool.positive")}
        value={positive}
        choices={choices(negative)}
        onChange={(name) => changeChoice({ positive: name, negative: unless(name, negative) })}
      />
      <Select
        label={t("tool.negative")}
        value={negative}
        choices={choices(positive)}
        onChange={(name) => changeChoice({ negative: name, positive: unless(name, positive) })}
      />
      {classCount > classes.length && <p class="muted">{t("unlistedClasses", classes.length, classCount)}</p>}
    </>
  );
}

/** A table's scatter and first rows, with the pickers that decide how it is read. */
export function ImportDialog({ result }: { result: Imported }): JSX.Element {
  const { preview, error, sample } = result;
  return (
    <Dialog title={t("importTitle")} onClose={endImport}>
      <div class="import">
        <div class="scatter">{sample && <Scatter scene={sample} />}</div>
        <div class="choices">
          <FilePickers result={result} />
          {preview && <ColumnPickers preview={preview} />}
        </div>
      </div>
      <p class={error ? "warning" : undefined} aria-live="polite">
        {error ? inWords(error) : describeImport(result)}
      </p>
      <div class="row">
        <Button
          kind="primary"
          label={t("import")}
          disabled={Boolean(error) || awaited.value}
          onClick={() => acceptImport(result)}
        />
        <Button kind="framed" label={t("cancel")} onClick={endImport} />
      </div>
      {preview && (
        <>
          <h3>{t("firstRows", preview.rowCount)}</h3>
          <div class="matrices" tabIndex={0}>
            <Table head={preview.columns.map(({ key, name }) => name || key)} rows={preview.rows} />
          </div>
        </>
      )}
    </Dialog>
  );
}
