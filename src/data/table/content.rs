//! From a file's bytes to its table, whatever the format.

use std::borrow::Cow;

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::{Table, TableError, foreign, stated, text};
use crate::data::MAX_BYTES;

/// What is known about a file beside its bytes. `None` or an empty string leaves a matter to the reader.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Opening {
    /// The user's locale, such as `zh-CN`. Its region says which legacy encoding to expect.
    pub locale: Option<String>,
    /// The encoding of a text file, by one of the names that browsers know, such as `gbk`.
    pub encoding: Option<String>,
    /// A workbook's sheet or an array's variable, by name or by number from 1.
    pub sheet: Option<String>,
    /// Whether the first row names the columns although it holds numbers.
    pub header: Option<bool>,
}

/// Where in a file, and how, a table was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Origin {
    /// The sheets of a workbook, or the variables of an array file.
    pub sheets: Vec<String>,
    /// The one that was read.
    pub sheet: Option<String>,
    /// The encoding of a text file, unless it is all ASCII.
    pub encoding: Option<&'static str>,
}

/// A file whose kind is known.
pub(in crate::data) enum Content<'a> {
    Text(Cow<'a, str>, &'static Encoding),
    #[cfg(feature = "binary")]
    Binary(super::binary::Format, &'a [u8]),
}

impl<'a> Content<'a> {
    pub fn of(bytes: &'a [u8], opening: &Opening) -> Result<Self, TableError> {
        check_size(bytes)?;
        foreign::refuse(bytes)?;
        #[cfg(feature = "binary")]
        if let Some(format) = super::binary::Format::of(bytes) {
            return Ok(Self::Binary(format, bytes));
        }
        let (text, encoding) = text::decode_as(bytes, opening)?;
        Ok(Self::Text(text, encoding))
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text, _) => Some(text),
            #[cfg(feature = "binary")]
            Self::Binary(..) => None,
        }
    }

    pub fn table(&self, opening: &Opening) -> Result<Table, TableError> {
        match self {
            Self::Text(text, encoding) => {
                if let Some(name) = stated(&opening.sheet) {
                    return Err(TableError::UnknownSheet { name: name.to_owned(), sheets: Vec::new() });
                }
                let origin =
                    Origin { encoding: (!text.is_ascii()).then(|| encoding.name()), ..Origin::default() };
                Ok(Table { origin, ..text::table(text, opening.header)? })
            }
            #[cfg(feature = "binary")]
            Self::Binary(format, bytes) => format.table(bytes, opening),
        }
    }
}

pub(super) fn check_size(bytes: &[u8]) -> Result<(), TableError> {
    if bytes.len() > MAX_BYTES {
        return Err(TableError::TooLarge { limit: MAX_BYTES });
    }
    Ok(())
}
