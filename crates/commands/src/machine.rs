//! The files and programs that this front end lends to tools and strategies.

use std::path::Path;
use std::time::Duration;

use outwit_registry::host::Machine;
use outwit_registry::{Conversation, Stop};
use outwit_system::{Program, read_text};

#[derive(Debug)]
pub(crate) struct ThisMachine;

impl Machine for ThisMachine {
    fn read(&self, path: &Path) -> Result<String, Stop> {
        read_text(path)
    }

    fn start(&self, command: &[String], patience: Duration) -> Result<Box<dyn Conversation>, Stop> {
        Ok(Box::new(Program::start(command, patience)?))
    }
}

/// The words of a command, as a shell splits them. A backslash that escapes nothing, as in
/// `.\bots\greedy.py`, is kept.
pub(crate) fn split_command(command: &str) -> Option<Vec<String>> {
    /// Stands for such a backslash meanwhile. No argument can hold it.
    const KEPT: &str = "\0";
    let (mut marks, mut masked) = (command.chars().peekable(), String::new());
    while let Some(mark) = marks.next() {
        match marks.peek() {
            Some(&next) if mark == '\\' && (next.is_alphanumeric() || "._".contains(next)) => {
                masked += KEPT
            }
            Some(_) if mark == '\\' => masked.extend([mark].into_iter().chain(marks.next())),
            _ => masked.push(mark),
        }
    }
    Some(shlex::split(&masked)?.iter().map(|word| word.replace(KEPT, "\\")).collect())
}
