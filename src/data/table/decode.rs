//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::TableError;
use crate::data::MAX_BYTES;

/// How much the detector sees after the first non-ASCII byte. It reads only a few MB a second.
const DETECTOR_BYTES: usize = 32 * 1024;

/// A table has too few words to tell by, so the detector is told to expect Chinese in either script.
const REGION: &[u8] = b"sg";

/// Decodes a file by its byte-order mark or, without one, by chardetng's guess.
///
/// # Errors
/// [`TableError::TooLarge`] or [`TableError::NotText`].
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TableError> {
    check_size(bytes)?;
    let end = (Encoding::ascii_valid_up_to(bytes) + DETECTOR_BYTES).min(bytes.len());
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    let (text, _, damaged) = detector.guess(Some(REGION), Utf8Detection::Allow).decode(bytes);
    if damaged || has_binary_bytes(&text) {
        return Err(TableError::NotText);
    }
    Ok(text)
}

pub(super) fn check_size(bytes: &[u8]) -> Result<(), TableError> {
    if bytes.len() > MAX_BYTES {
        return Err(TableError::TooLarge { limit: MAX_BYTES });
    }
    Ok(())
}

/// The "binary data bytes" of the WHATWG MIME Sniffing standard, less the vertical tab.
fn has_binary_bytes(text: &str) -> bool {
    let is_binary = |byte| matches!(byte, 0x00..=0x08 | 0x0E..=0x19 | 0x1C..=0x1F);
    // Unlike `any`, a fold is vectorised.
    text.bytes().fold(false, |found, byte| found | is_binary(byte))
}
