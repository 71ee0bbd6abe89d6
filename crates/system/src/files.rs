//! Text files, as people save them.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use outwit_core::Stop;

/// The largest text file that is read.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Reads UTF-8 or UTF-16, with or without a byte order mark, and turns every line ending into `\n`.
pub fn read_text(path: &Path) -> Result<String, Stop> {
    let fail = |why: String| Stop::bad_input(format!("cannot read {}: {why}", path.display()));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| fail(error.to_string()))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(fail(format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let text = decode(&bytes).map_err(fail)?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: &[u8]) -> Result<String, String> {
    // Our formats open with ASCII, so a zero byte in the first pair gives UTF-16 away.
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => u16::from_be_bytes,
        _ => {
            return str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
                let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&b| b == b'\n').count();
                format!("line {line} is not UTF-8; save the file as UTF-8 or UTF-16")
            });
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
    let text = String::from_utf16(&units).ok().filter(|_| odd_byte.is_empty());
    text.ok_or_else(|| "it begins as UTF-16 but is not valid UTF-16".into())
}

/// Replaces a file with what `write` writes. A crash leaves the old file or the new one, whole.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Stop> {
    replace(path, write)
        .map_err(|error| Stop::bad_input(format!("cannot write {}: {error}", path.display())))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A device, a pipe or a link must be written through, not renamed over.
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return write(&mut File::create(path)?);
    }
    let folder = path.parent().filter(|folder| folder != &"").unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    let mut buffered = BufWriter::new(draft.as_file());
    write(&mut buffered)?;
    buffered.into_inner()?.sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// How the name of a half-written file begins.
pub(crate) const DRAFT_PREFIX: &str = ".outwit-draft-";

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<String, Stop> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read_text(file.path())
    }

    #[test]
    fn every_encoding_and_line_ending_reads_the_same() {
        for text in ["a é\r\nb\r", "\u{feff}a é\nb\n"] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(read(bytes).unwrap(), "a é\nb\n");
            }
        }
    }

    #[test]
    fn a_legacy_encoding_is_named_with_its_line() {
        assert!(read(b"a\ncaf\xe9").unwrap_err().to_string().contains("line 2 is not UTF-8"));
    }
}
