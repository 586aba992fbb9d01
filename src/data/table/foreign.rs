//! Formats that are not read, each with a line that converts it.

use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::TableError;

/// A format's name, and the line that converts it.
pub(super) struct Foreign(pub &'static str, pub &'static str);

impl From<Foreign> for TableError {
    fn from(Foreign(format, convert): Foreign) -> Self {
        Self::Unsupported { format, convert }
    }
}

const FROM_RDA: &str = r#"R: write.csv(get(load("data.rda")[1]), "data.csv")"#;
const FROM_RDS: &str = r#"R: write.csv(readRDS("data.rds"), "data.csv")"#;

/// By the bytes that they start with.
const SIGNATURES: [(&[u8], Foreign); 15] = [
    (b"MATLAB 7.3", Foreign("MATLAB 7.3", "MATLAB: load data.mat; save data7.mat -v7")),
    (b"# Created by Octave", Foreign("Octave text", "Octave: load data.mat; save -v7 data7.mat")),
    (b"RDX2\n", Foreign("R data (.rda)", FROM_RDA)),
    (b"RDX3\n", Foreign("R data (.rda)", FROM_RDA)),
    (b"RDA2\n", Foreign("R data (.rda)", FROM_RDA)),
    (b"RDA3\n", Foreign("R data (.rda)", FROM_RDA)),
    (b"X\n\0\0", Foreign("R data (.rds)", FROM_RDS)),
    // R's packages ship their data in these two, and so does LIBSVM's collection.
    (
        b"BZh9",
        Foreign(
            "R data (.rda), bzip2",
            r#"R: write.csv(get(load("data.rda")[1]), "data.csv") # .bz2: bunzip2"#,
        ),
    ),
    (
        b"\xFD7zXZ",
        Foreign("R data (.rda), xz", r#"R: write.csv(get(load("data.rda")[1]), "data.csv") # .xz: unxz"#),
    ),
    (b"\x89HDF", Foreign("HDF5", r#"Python: pandas.read_hdf("data.h5").to_csv("data.csv")"#)),
    (b"PAR1\x15", Foreign("Parquet", r#"Python: pandas.read_parquet("data.parquet").to_csv("data.csv")"#)),
    (b"ARROW1\0", Foreign("Feather", r#"Python: pandas.read_feather("data.feather").to_csv("data.csv")"#)),
    (b"$FL2@", Foreign("SPSS", r#"Python: pandas.read_spss("data.sav").to_csv("data.csv")"#)),
    (b"<stata_dta>", Foreign("Stata", r#"Python: pandas.read_stata("data.dta").to_csv("data.csv")"#)),
    (b"\x1F\x8B", Foreign("gzip", "gunzip data.gz")),
];

/// Refuses a file whose format is known but not read.
pub(super) fn refuse(bytes: &[u8]) -> Result<(), TableError> {
    if let [0x80, 2..=5, ..] = bytes {
        let convert = r#"Python: pandas.DataFrame(pandas.read_pickle("data.pkl")).to_csv("data.csv")"#;
        return Err(Foreign("Python pickle", convert).into());
    }
    // R's own files are gzip streams with a bare ten-byte header.
    let inside = bytes.strip_prefix(b"\x1F\x8B\x08\0").and_then(|rest| rest.get(6..));
    let inside =
        inside.map(|stream| decompress_to_vec_with_limit(stream, 16).unwrap_or_else(|cut| cut.output));
    let is_marked = |signature: &[u8]| {
        bytes.starts_with(signature) || inside.as_ref().is_some_and(|start| start.starts_with(signature))
    };
    SIGNATURES
        .into_iter()
        .find(|(signature, _)| is_marked(signature))
        .map_or(Ok(()), |(_, foreign)| Err(foreign.into()))
}
