import type { JSX } from "preact";
import type { Choice, Import } from "../../../build/worker/smolab";
import { acceptImport, awaitedChoice, chooseColumns, endImport } from "../../engine/importing";
import { t } from "../../text";
import { describeSkipped, inWords } from "../../text/errors";
import { Button, Select, Table } from "../controls";
import { Dialog } from "./Dialog";

/** The preview of an ambiguous table, with its column and class pickers. */
export function ImportDialog({ result }: { result: Import }): JSX.Element | null {
  const { preview, error, points, skipped } = result;
  if (!preview) return null;
  const columns = preview.columns.map(({ key, name, numeric }) => ({ numeric, choice: [key, name || key] as const }));
  const numeric = columns.filter((column) => column.numeric).map((column) => column.choice);
  const classes = preview.classes.map(({ name, count }) => [name, `${name} (${count})`] as const);
  const picker = (field: keyof Choice, label: string, choices: (readonly [string, string])[]): JSX.Element => (
    <Select
      label={label}
      value={(awaitedChoice.value ?? preview.choice)[field] ?? ""}
      choices={choices}
      onChange={(value) => chooseColumns({ [field]: value })}
    />
  );
  return (
    <Dialog title={t("importTitle")} onClose={endImport}>
      <div class="row wrap pickers">
        {picker("x1", "x₁", numeric)}
        {picker("x2", "x₂", numeric)}
        {picker(
          "label",
          t("label"),
          columns.map((column) => column.choice),
        )}
        {picker("positive", t("tool.positive"), classes)}
        {picker("negative", t("tool.negative"), [["", t("allTheRest")], ...classes])}
      </div>
      <h3>{t("firstRows", preview.rowCount)}</h3>
      <div class="matrices" tabIndex={0}>
        <Table head={columns.map((column) => column.choice[1])} rows={preview.rows} />
      </div>
      <p class={error ? "warning" : undefined} aria-live="polite">
        {error ? inWords(error) : `${t("readPoints", points)} ${skipped ? describeSkipped(skipped) : ""}`}
      </p>
      <div class="row">
        <Button
          kind="primary"
          label={t("import")}
          disabled={Boolean(error || awaitedChoice.value)}
          onClick={() => acceptImport(result)}
        />
        <Button kind="framed" label={t("cancel")} onClick={endImport} />
      </div>
    </Dialog>
  );
}
