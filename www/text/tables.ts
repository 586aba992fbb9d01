/** The words of the import dialog, and for every way in which a table can be refused. */

import type { TableError } from "../../build/worker/smolab";
import type { Row } from ".";

export const tableText = {
  importTitle: ["Choose what to plot", "选择要绘制的数据"],
  label: ["Label", "标签"],
  noLabel: ["no label", "无标签"],
  sheet: ["Sheet", "工作表"],
  encoding: ["Encoding", "编码"],
  firstRow: ["First row", "第一行"],
  "firstRow.header": ["column names", "是列名"],
  "firstRow.point": ["a point", "是数据"],
  allTheRest: ["all the rest", "其余全部"],
  everyClass: ["all {0} classes", "全部 {0} 类"],
  unlistedClasses: ["The lists hold the first {0} of {1} classes.", "共 {1} 个类别，列表中是前 {0} 个。"],
  importTask: ["Task", "任务"],
  "importTask.regress": ["regression: fit x₂ from x₁", "回归：由 x₁ 拟合 x₂"],
  "importTask.one_class": ["one class: find outliers", "单类：找出异常点"],
  importPreview: ["The points as they will be read", "将要读入的点"],
  import: ["Import", "导入"],
  firstRows: ["The first rows of {0}", "共 {0} 行，前几行如下"],
  reading: ["Reading the file…", "正在读取文件…"],
  readPoints: ["{0} points read.", "读入 {0} 个点。"],
  readSheet: ["This is sheet “{0}” of {1}.", "取自工作表“{0}”（共 {1} 个）。"],
  readEncoding: ["The text was read as {0}.", "文本按 {0} 编码读取。"],
  loneClass: ["Class “{1}” has only one row (line {0}).", "类别“{1}”只有一行（第 {0} 行）。"],
  unusedColumns: ["Columns not used: {0}.", "未使用的列：{0}。"],
  andMore: ["{0} and {1} more", "{0} 及另外 {1} 个"],
  changeImport: ["Change columns…", "重新选择列…"],
  skippedMissing: ["Rows skipped for a missing value: {0} (line {1}).", "因缺失值跳过 {0} 行（第 {1} 行）。"],
  skippedOtherClass: ["Rows of other classes left out: {0}.", "略去其他类别的 {0} 行。"],
  skippedNotes: ["Rows of titles or notes skipped: {0}.", "跳过标题或注释 {0} 行。"],
} as const satisfies Record<string, Row>;

const count = (limit: number): string => limit.toLocaleString("en");

export const tableErrors: { [Code in TableError["code"]]: (error: Extract<TableError, { code: Code }>) => Row } = {
  not_text: () => [
    "This is not a text file, a workbook, or a .mat or .npy file. Save it as CSV and open that.",
    "这不是文本文件、工作簿、.mat 或 .npy 文件。请另存为 CSV 后再打开。",
  ],
  unsupported: (e) => [
    `This format is not read: ${e.format}. One line converts it. ${e.convert}`,
    `无法读取这种格式：${e.format}。用这一行即可转换。${e.convert}`,
  ],
  damaged: (e) => [
    `The file is damaged or locked (${e.format}: ${e.detail}). Save it again, or as CSV.`,
    `文件已损坏或已加密（${e.format}: ${e.detail}）。请重新保存，或另存为 CSV。`,
  ],
  unpacks_too_large: (e) => [
    `The file unpacks to more than the limit of ${e.bytes >> 20} MB or ${count(e.cells)} cells.`,
    `文件解压后超过了 ${e.bytes >> 20} MB 或 ${count(e.cells)} 个单元格的上限。`,
  ],
  unknown_encoding: (e) => [`There is no encoding “${e.name}”.`, `没有名为“${e.name}”的编码。`],
  wrong_encoding: (e) => [
    `Line ${e.line} is not valid ${e.encoding}.`,
    `第 ${e.line} 行不是有效的 ${e.encoding} 文本。`,
  ],
  unknown_sheet: (e) => [`There is no sheet “${e.name}”.`, `没有名为“${e.name}”的工作表。`],
  long_line: (e) => [
    `Line ${e.line} is longer than ${e.limit >> 20} MB. A table has one point on each line.`,
    `第 ${e.line} 行超过了 ${e.limit >> 20} MB。表格应当每行一个点。`,
  ],
  choose_header: (e) => [
    `Line ${e.line} could be a header or a point. Give the columns names.`,
    `无法判断第 ${e.line} 行是列名还是数据。请给各列起个名字。`,
  ],
  no_label: (e) => [
    `The table has ${e.x1} and ${e.x2}, but no labels.`,
    `表格只有 ${e.x1} 和 ${e.x2} 两列，没有标签。`,
  ],
  same_column: (e) => [
    `Column ${e.column} is chosen twice. The axes and the label must be different columns.`,
    `${e.column} 列被选了两次。两个坐标轴和标签必须是不同的列。`,
  ],
  same_class: (e) => [`“${e.name}” cannot be both classes.`, `“${e.name}”不能既是正类又是负类。`],
  stray_class: (e) => [
    `Line ${e.line}: “${e.name}” is the only row of its class.`,
    `第 ${e.line} 行：类别“${e.name}”只有这一行。`,
  ],
  empty_column: (e) => [`Column ${e.column} is empty.`, `${e.column} 列是空的。`],
  standardised: () => [
    "These points have been standardised, and a file’s would not be. Undo Standardise or open the data again, open the test file, then standardise both together.",
    "这些点已经标准化，而文件中的点没有。请先撤销标准化或重新打开数据，再打开测试文件，然后一起标准化。",
  ],
  new_class: (e) => [
    `Line ${e.line}: “${e.name}” is not one of the training classes (${e.classes.join(", ")}).`,
    `第 ${e.line} 行：“${e.name}”不是训练集中的类别（${e.classes.join("、")}）。`,
  ],
  too_large: (e) => [
    `The file is larger than the limit of ${e.limit >> 20} MB.`,
    `文件超过了 ${e.limit >> 20} MB 的上限。`,
  ],
  too_many_rows: (e) => [
    `The table has more than the limit of ${count(e.limit)} rows.`,
    `表格超过了 ${count(e.limit)} 行的上限。`,
  ],
  too_many_columns: (e) => [
    `The table has more than the limit of ${count(e.limit)} columns.`,
    `表格超过了 ${count(e.limit)} 列的上限。`,
  ],
  no_data: () => [
    "No data was found. A row needs two numbers and, for classes, a label, such as 1.5,2,yes.",
    "没有找到数据。每行需要两个数，分类时还要一个标签，例如 1.5,2,是。",
  ],
  ragged: (e) => [
    `Line ${e.line} has ${e.found} cells, but the table has ${e.expected} columns.`,
    `第 ${e.line} 行有 ${e.found} 个单元格，而表格只有 ${e.expected} 列。`,
  ],
  open_quote: (e) => [`A quote opens on line ${e.line} and is not closed.`, `第 ${e.line} 行的引号没有闭合。`],
  bad_pair: (e) => [
    `Line ${e.line}: “${e.value}” should be index:value, with each index used once.`,
    `第 ${e.line} 行：“${e.value}”应为“序号:数值”，且序号不能重复。`,
  ],
  bad_number: (e) => [
    `Line ${e.line}, column ${e.column}: “${e.value}” is not a finite number.`,
    `第 ${e.line} 行，${e.column} 列：“${e.value}”不是有限的数。`,
  ],
  ambiguous_number: (e) => [
    `Line ${e.line}, column ${e.column}: “${e.value}” could have a decimal or a thousands separator. Save with decimal points and no thousands separators.`,
    `第 ${e.line} 行，${e.column} 列：无法判断“${e.value}”中的是小数点还是千位分隔符。请去掉千位分隔符并用“.”作小数点。`,
  ],
  choose_columns: () => ["Choose two different columns of numbers.", "请选择两个不同的数值列。"],
  unknown_column: (e) => [`There is no column “${e.name}”.`, `没有名为“${e.name}”的列。`],
  not_numeric: (e) => [
    `Column ${e.column} does not hold numbers: line ${e.line} has “${e.value}”.`,
    `${e.column} 列不是数值：第 ${e.line} 行是“${e.value}”。`,
  ],
  choose_classes: (e) => [
    `Column ${e.column} has ${e.count} classes, and the limit is ${e.limit}. Choose one or two of them.`,
    `${e.column} 列有 ${e.count} 个类别，而上限是 ${e.limit} 个。请从中选一个或两个。`,
  ],
  unknown_class: (e) => [`There is no class “${e.name}”.`, `没有名为“${e.name}”的类别。`],
  no_points: () => ["No row has a value in every chosen column.", "没有任何一行在所选各列中都有值。"],
};
