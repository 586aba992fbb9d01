//! Words that say what a column or row is for.

use super::cell::is_one_of;

/// The header of an exported scene, after the two axes.
pub(super) const EXPORT_TAIL: [&str; 5] = ["y", "alpha", "y_f", "slack", "kkt"];

pub(super) fn names_label(name: &str) -> bool {
    is_one_of(name, &["label", "labels", "class", "target", "category", "类别", "标签", "标记", "分类"])
}

pub(super) fn names_id(name: &str) -> bool {
    let last_word = name.rsplit([' ', '_']).next().unwrap_or(name);
    last_word.eq_ignore_ascii_case("id")
        || is_one_of(name, &["idx", "no.", "#", "rownames", "unnamed: 0", "编号", "序号", "学号"])
}

/// Names that mean an id only over a running number: "index" and "NO" can be measurements.
pub(super) fn names_counter(name: &str) -> bool {
    is_one_of(name, &["", "i", "n", "no", "index", "number", "row", "sample", "point", "样本"])
}

pub(super) fn names_total(cell: &str) -> bool {
    let word = cell.trim_end_matches([':', '：']);
    is_one_of(
        word,
        &["total", "totals", "grand total", "sum", "mean", "average", "合计", "总计", "平均", "平均值"],
    )
}
