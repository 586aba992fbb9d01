//! A document as the text of a link: the format version, a dot, then its JSON in zlib and base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::document::VERSION;
use super::{DataError, Document};

/// The longest link text, in characters.
pub const MAX_LENGTH: usize = 32_000;
/// The most JSON that a link may unpack to.
const MAX_UNPACKED: usize = 1 << 20;

/// Packs a document, unless it is too large.
pub fn encode(document: &Document) -> Result<String, DataError> {
    // No point takes less than ten bytes of JSON.
    let json = (document.scene.problem.len() <= MAX_UNPACKED / 10).then(|| document.to_json());
    pack(&json.ok_or(DataError::LinkTooLarge)?, VERSION)
}

/// Packs any JSON, such as a lesson's, under the version of its format.
pub fn pack(json: &str, version: u32) -> Result<String, DataError> {
    if json.len() > MAX_UNPACKED {
        return Err(DataError::LinkTooLarge);
    }
    let text = format!("{version}.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json.as_bytes(), 6)));
    if text.len() > MAX_LENGTH { Err(DataError::LinkTooLarge) } else { Ok(text) }
}

/// Packs a document with up to `steps` of history on each side, or with fewer where that gains something: a QR code
/// that a lecture hall can read, any QR code, or a link at all.
pub fn encode_shedding(document: &dyn Fn(usize) -> Document, steps: usize) -> Result<String, DataError> {
    const HALL_QR: usize = 1200;
    const ANY_QR: usize = 2800;
    let texts: Vec<_> =
        [steps, 40, 5].into_iter().filter_map(|steps| encode(&document(steps)).ok()).collect();
    let within = |length| texts.iter().find(|text| text.len() <= length).cloned();
    let fitting = [HALL_QR, ANY_QR, MAX_LENGTH].into_iter().find_map(within);
    fitting.map_or_else(|| encode(&document(1)).or_else(|_| encode(&document(0))), Ok)
}

/// Unpacks what [`encode`] made.
pub fn decode(text: &str) -> Result<Document, DataError> {
    Document::from_json(&unpack(text, VERSION)?)
}

/// Unpacks what [`pack`] made, up to the `newest` version. The checksum catches a link that was cut or altered.
pub fn unpack(text: &str, newest: u32) -> Result<String, DataError> {
    // Mail and chat programs let the punctuation after a link into it.
    let text = text.trim().trim_end_matches(['.', ',', ';', ')', '。', '，', '）']);
    let (version, packed) = text.split_once('.').ok_or(DataError::DamagedLink)?;
    let version: u32 = version.parse().map_err(|_| DataError::DamagedLink)?;
    if version > newest {
        return Err(DataError::Newer { version });
    }
    if text.len() > MAX_LENGTH {
        return Err(DataError::LinkTooLarge);
    }
    let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| DataError::DamagedLink)?;
    let json =
        decompress_to_vec_zlib_with_limit(&bytes, MAX_UNPACKED).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => DataError::LinkTooLarge,
            _ => DataError::DamagedLink,
        })?;
    String::from_utf8(json).map_err(|_| DataError::DamagedLink)
}
