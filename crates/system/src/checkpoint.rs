//! A folder of checkpoints that belong to one question.
//!
//! A file is four lines (the format and its version, the question, the checkpoint's name, its
//! [`Origin`]), then the engine's bytes, then the XXH64 of all that, little-endian. Version 1 has no
//! origin.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use outwit_core::{Stop, Store};
use twox_hash::XxHash64;

use crate::files::{MAX_FILE_BYTES, clear_drafts, write_atomically};
use crate::origin::Origin;

const FORMAT: &str = "outwit checkpoint 2";
const FORMAT_1: &str = "outwit checkpoint 1";
const EXTENSION: &str = "checkpoint";
const CHECKSUM_BYTES: u64 = 8;

/// The checkpoints of one question, in one folder.
#[derive(Clone, Debug)]
pub struct Checkpoints {
    folder: PathBuf,
    question: String,
    origin: Origin,
    /// Whether work of another origin is used all the same.
    force: bool,
    has_unknown_origin: bool,
    used: Arc<AtomicBool>,
}

impl Checkpoints {
    /// Opens or makes the folder, and refuses one that holds another question's checkpoints,
    /// or unless forced, those of another origin. `question` is one line that names it whole.
    pub fn open(folder: &Path, question: &str, origin: Origin, force: bool) -> Result<Self, Stop> {
        let fail = |error| Stop::bad_input(format!("cannot use {}: {error}", folder.display()));
        fs::create_dir_all(folder).map_err(fail)?;
        clear_drafts(folder);
        let mut store = Self {
            folder: folder.into(),
            question: question.into(),
            origin,
            force,
            has_unknown_origin: false,
            used: Arc::default(),
        };
        for entry in fs::read_dir(folder).map_err(fail)? {
            let path = entry.map_err(fail)?.path();
            if path.extension().is_some_and(|extension| extension == EXTENSION) {
                store.has_unknown_origin |= store.open_body(&path)?.0.is_empty();
            }
        }
        Ok(store)
    }

    /// Whether the folder held a checkpoint that does not say what it was made from.
    pub fn has_unknown_origin(&self) -> bool {
        self.has_unknown_origin
    }

    /// Whether an engine has saved or looked for anything.
    pub fn was_used(&self) -> bool {
        self.used.load(Relaxed)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.used.store(true, Relaxed);
        self.folder.join(format!("{name}.{EXTENSION}"))
    }

    /// Checks the opening lines, and returns the file's origin and a reader of the engine's bytes.
    fn open_body(&self, path: &Path) -> Result<(Origin, impl Read + use<>), Stop> {
        let (origin, body) = self.read_head(path).map_err(|error| refusal(path, &error))?;
        match origin.difference(&self.origin).filter(|_| !self.force) {
            None => Ok((origin, body)),
            Some(what) => {
                check_sum(path).map_err(|error| refusal(path, &error))?;
                Err(Stop::bad_input(format!(
                    "the checkpoints in {} are refused: {what} changed after they were saved\n\
                     use another folder, or delete them; `--force` goes on from them, if the \
                     change alters no answer",
                    self.folder.display()
                )))
            }
        }
    }

    fn read_head(&self, path: &Path) -> io::Result<(Origin, impl Read + use<>)> {
        let mut file = BufReader::new(File::open(path)?);
        let mut line = || -> io::Result<String> {
            let mut bytes = Vec::new();
            file.by_ref().take(MAX_FILE_BYTES).read_until(b'\n', &mut bytes)?;
            Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned())
        };
        let format = line()?;
        if format != FORMAT && format != FORMAT_1 {
            return Err(io::Error::other("it is damaged, or from a later version of Outwit"));
        }
        let question = line()?;
        if question != self.question {
            const MOST_QUOTED: usize = 400;
            let why = format!("it belongs to another question: {question:.MOST_QUOTED$}");
            return Err(io::Error::other(why));
        }
        if path.file_stem() != Some(line()?.as_ref()) {
            return Err(io::Error::other("it is damaged, or was renamed"));
        }
        let origin = if format == FORMAT { Origin::parse(&line()?) } else { Origin::default() };
        let end = file.get_ref().metadata()?.len().saturating_sub(CHECKSUM_BYTES);
        let body = end.saturating_sub(file.stream_position()?);
        Ok((origin, file.take(body)))
    }
}

impl Store for Checkpoints {
    fn save(
        &self,
        name: &str,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Stop> {
        write_atomically(&self.path(name), |file| {
            let mut summed = Summed { to: file, sum: XxHash64::default() };
            writeln!(summed, "{FORMAT}\n{}\n{name}\n{}", self.question, self.origin)?;
            write(&mut summed)?;
            summed.to.write_all(&summed.sum.finish().to_le_bytes())
        })
    }

    fn restore(
        &self,
        name: &str,
        read: &mut dyn FnMut(&mut dyn Read) -> io::Result<()>,
    ) -> Result<bool, Stop> {
        let path = self.path(name);
        if !path.exists() {
            return Ok(false);
        }
        check_sum(&path).map_err(|error| refusal(&path, &error))?;
        read(&mut self.open_body(&path)?.1).map_err(|error| refusal(&path, &error))?;
        tracing::info!(name, "resumed from a checkpoint");
        Ok(true)
    }
}

fn refusal(path: &Path, why: &io::Error) -> Stop {
    Stop::bad_input(format!(
        "the checkpoint {} is refused: {why}\nuse another folder, or delete that file",
        path.display()
    ))
}

fn check_sum(path: &Path) -> io::Result<()> {
    let mut file = File::open(path)?;
    let body = file.metadata()?.len().saturating_sub(CHECKSUM_BYTES);
    let mut summed = Summed { to: io::sink(), sum: XxHash64::default() };
    io::copy(&mut Read::by_ref(&mut file).take(body), &mut summed)?;
    let mut stored = Vec::new();
    file.read_to_end(&mut stored)?;
    if stored == summed.sum.finish().to_le_bytes() {
        Ok(())
    } else {
        Err(io::Error::other("it is damaged (its checksum differs)"))
    }
}

struct Summed<W> {
    to: W,
    sum: XxHash64,
}

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.to.write(bytes)?;
        self.sum.write(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.flush()
    }
}
