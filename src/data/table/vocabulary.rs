//! Words that say what a column or row is for.

use super::cell::is_one_of;

/// Whether a header is that of an exported scene, which starts with the two axes.
pub(super) fn is_export_header<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    ["alpha", "kkt"].iter().all(|word| names.clone().skip(2).any(|name| name == *word))
}

pub(super) fn names_label(name: &str) -> bool {
    is_one_of(
        name,
        &[
            "label", "labels", "class", "target", "category", "species", "outcome", "类别", "标签", "标记",
            "分类",
        ],
    )
}

/// Words that are usually a feature, even as a table's only text.
pub(super) fn names_sex(name: &str) -> bool {
    is_one_of(name, &["sex", "gender", "性别"])
}

/// Whether a class in lower case says "no" or "negative" in a language where that sorts after "yes".
pub(super) fn is_negation(class: &str) -> bool {
    class.starts_with(['负', '負', '阴', '陰', '非', '未']) || ["음성", "nein", "nee", "нет"].contains(&class)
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
