import type { Worksheet } from "../../../build/page/smolab";
import { pieces } from "../panels/ThisStep";
import { loadKatex } from "../Tex";

const STYLE = `
  body { font: 12pt/1.5 Georgia, "Songti SC", "Noto Serif CJK SC", serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
  h2 { font-size: 1.1em; border-top: 1px solid #999; padding-top: 0.6em }
  section { break-inside: avoid }
  td { padding: 0 1em; text-align: right }
  tr:first-child td { border-bottom: 1px solid }
  .blank { display: inline-block; width: 9em; height: 1.8em; border-bottom: 1px solid }`;

/** A page to print, whole in one file: the questions, or the answer key. It holds no text of the user's. */
export async function worksheetPage(sheet: Worksheet, isKey: boolean): Promise<string> {
  const { renderToString } = await loadKatex();
  const math = (source: string): string => renderToString(source, { output: "mathml" });
  const title = isKey ? `${sheet.title}: ${sheet.key_title}` : sheet.title;
  const rows = sheet.table.map((row) => `<tr>${row.map((cell) => `<td>${math(cell)}</td>`).join("")}</tr>`);
  const steps = sheet.steps.map((step) => {
    const lines = step.passages
      .flatMap((passage) => passage.formulas)
      .map((f) =>
        isKey ? pieces(f).map(math).join(" ") : `${math(`${f.name} = ${f.symbolic} =`)} <span class="blank"></span>`,
      );
    return `<section><h2>${step.title}</h2>${lines.map((line) => `<p>${line}</p>`).join("\n")}</section>`;
  });
  return `<!doctype html>
<html lang="${document.documentElement.lang}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${title}</title><style>${STYLE}</style>
<h1>${title}</h1><p>${sheet.task}</p><table>${rows.join("\n")}</table><p>${math(sheet.setting)}</p>
${steps.join("\n")}</html>`;
}
