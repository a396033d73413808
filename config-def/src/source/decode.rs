//! Reads a file as text.

use crate::format::entries::advance;
use crate::limits::FILE_BYTES;
pub(crate) use crate::report::messages::source::ReadError;
use encoding_rs::{DecoderResult, Encoding};
use std::io::Read;
use std::path::Path;

/// The text of a file. A byte-order mark overrides `encoding`.
pub(crate) fn text(path: &Path, encoding: &'static Encoding) -> Result<String, ReadError> {
    to_text(&bytes(path)?, encoding)
}

/// The bytes of a file that is within the limit.
pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
    // Windows answers "access denied" for a folder.
    let file = std::fs::File::open(path).map_err(|error| match path.is_dir() {
        true => ReadError::Folder,
        false => error.into(),
    })?;
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    if size > FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    // A pipe reports no size, so the limit is checked again while reading.
    let mut bytes = Vec::with_capacity(size);
    if file.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    Ok(bytes)
}

/// The text in the bytes of a file, without its byte-order mark.
pub(crate) fn to_text(bytes: &[u8], encoding: &'static Encoding) -> Result<String, ReadError> {
    let mut decoder = encoding.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.ok_or(ReadError::TooLarge)?);
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    // No text file holds a NUL, but UTF-16 without a byte-order mark is full of them.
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
