//! serde's complaints about a value, without Rust's names for things.

/// The message with what was expected in the words of JSON.
pub(crate) fn plainly(message: &str) -> String {
    let message = message.trim_start_matches("Error: ");
    let (complaint, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let (expected, place) = expected.split_at(expected.find(" at line ").unwrap_or(expected.len()));
    let complaint =
        [("unknown variant", "unknown value"), ("unit value", "null"), ("floating point", "number")]
            .into_iter()
            .chain([
                ("type: map", "type: object"),
                ("type: sequence", "type: list"),
                ("Option value", "value"),
            ])
            .fold(complaint.to_owned(), |text, (rust, plain)| text.replace(rust, plain));
    let expected = match expected.split(' ').next() {
        _ if complaint.starts_with("data did not match") => {
            return "it does not have the documented form".into();
        }
        Some("") | None => return complaint,
        Some("f64") => "a number",
        Some("i8" | "u32" | "u64" | "usize") => "a whole number in range",
        Some("internally") => "an object with a type",
        Some("struct") => "an object",
        Some("enum" | "variant") => "a name",
        _ if ["a sequence", "a tuple", "an array", "tuple"].iter().any(|list| expected.starts_with(list)) => {
            "a list"
        }
        _ => expected,
    };
    format!("{complaint}, expected {expected}{place}")
}
