//! Reads a file as text.

use crate::format::entries::advance;
use crate::limits::FILE_BYTES;
use encoding_rs::{DecoderResult, Encoding};
use std::io::{self, Read};
use std::path::Path;

/// Why a file gives no text. It displays as the sentences after "Cannot read FILE.".
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("It does not exist.")]
    Absent,
    #[error("It is a folder, where a file is expected.")]
    Folder,
    #[error("The system says: {0}.")]
    Io(io::Error),
    #[error("It is larger than the limit of {} MiB.", FILE_BYTES >> 20)]
    TooLarge,
    #[error("Line {} is not {encoding} text. Save the file as UTF-8.", position.0)]
    Encoding {
        encoding: &'static str,
        position: (usize, usize),
    },
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Absent,
            io::ErrorKind::IsADirectory => Self::Folder,
            _ => Self::Io(error),
        }
    }
}

/// The text of a file. A byte-order mark overrides `encoding`.
pub(crate) fn text(path: &Path, encoding: &'static Encoding) -> Result<String, ReadError> {
    let file = std::fs::File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    if size > FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    // A pipe has no size to ask for.
    let mut bytes = Vec::with_capacity(size);
    if file.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    let mut decoder = encoding.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.ok_or(ReadError::TooLarge)?);
    let (result, _) = decoder.decode_to_string_without_replacement(&bytes, &mut text, true);
    // No text file holds a NUL.
    match text
        .find('\0')
        .or((result != DecoderResult::InputEmpty).then_some(text.len()))
    {
        None => Ok(text),
        Some(end) => {
            let position = advance((1, 1), text.as_bytes(), 0..end);
            Err(ReadError::Encoding {
                encoding: decoder.encoding().name(),
                position,
            })
        }
    }
}
