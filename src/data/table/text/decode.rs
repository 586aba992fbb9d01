//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::data::table::content::check_size;
use crate::data::table::{Opening, TableError, stated};

/// Decodes a file by its byte-order mark or, without one, by chardetng's guess.
///
/// # Errors
/// The file is too large, or not text.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TableError> {
    check_size(bytes)?;
    Ok(decode_as(bytes, &Opening::default())?.0)
}

/// The text and its encoding: that of the byte-order mark, else the stated one, else the guess.
pub(in crate::data::table) fn decode_as<'a>(
    bytes: &'a [u8],
    opening: &Opening,
) -> Result<(Cow<'a, str>, &'static Encoding), TableError> {
    let named = stated(&opening.encoding).map(|name| {
        Encoding::for_label_no_replacement(name.as_bytes())
            .ok_or_else(|| TableError::UnknownEncoding { name: name.to_owned() })
    });
    let encoding = match named.transpose()?.or(Encoding::for_bom(bytes).map(|(encoding, _)| encoding)) {
        Some(encoding) => encoding,
        None if has_binary_bytes(bytes) => return Err(TableError::NotText),
        None => guess(bytes, stated(&opening.locale)),
    };
    let (text, encoding, damaged) = encoding.decode(bytes);
    if has_binary_bytes(text.as_bytes()) {
        return Err(TableError::NotText);
    }
    if damaged {
        let line = text.lines().position(|line| line.contains('\u{fffd}')).unwrap_or(0) + 1;
        return Err(TableError::WrongEncoding { encoding: encoding.name(), line });
    }
    Ok((text, encoding))
}

/// A table has too few words to tell by, so the detector is given the user's region, where a browser
/// would give it the site's top-level domain.
fn guess(bytes: &[u8], locale: Option<&str>) -> &'static Encoding {
    // The detector would say the same, a hundred times more slowly.
    if std::str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let is_region = |part: &&str| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    let region = locale.and_then(|locale| locale.split(['-', '_', '.', '@']).skip(1).find(is_region));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(region.map(str::to_ascii_lowercase).as_deref().map(str::as_bytes), Utf8Detection::Allow)
}

/// The "binary data bytes" of the WHATWG MIME Sniffing standard, less the vertical tab.
fn has_binary_bytes(bytes: &[u8]) -> bool {
    let is_binary = |byte| matches!(byte, 0x00..=0x08 | 0x0E..=0x19 | 0x1C..=0x1F);
    // Unlike `any`, a fold is vectorised.
    bytes.iter().fold(false, |found, &byte| found | is_binary(byte))
}
