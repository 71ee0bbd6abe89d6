//! Writes Spinpossible in twsearch's format, runs it, and reads its answers.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::{Board, Size, words};
use crate::harness::{Run, measure};

/// Megabytes for its tables, enough for the census of 2x5.
const MEMORY: &str = "2048";

pub(super) struct Twsearch<'a> {
    pub(super) binary: &'a Path,
    pub(super) folder: &'a Path,
}

impl Twsearch<'_> {
    /// The run, and its histogram.
    pub(super) fn census(&self, size: Size) -> Result<(Run, Vec<u64>)> {
        let run = measure(self.command().arg("-g").arg(self.write("puzzle.tws", &puzzle(size))?))?;
        let mut histogram = numbers_after(&run.stdout, "Dist ", 2)?;
        histogram.retain(|&boards| boards > 0);
        Ok((run, histogram))
    }

    /// The run, and the length of each board's solution.
    pub(super) fn solve(&self, size: Size, boards: &[Board]) -> Result<(Run, Vec<u64>)> {
        let scrambles: String = boards.iter().map(scramble).collect();
        let files =
            [self.write("puzzle.tws", &puzzle(size))?, self.write("boards.scr", &scrambles)?];
        let run = measure(self.command().args(files))?;
        let lengths = numbers_after(&run.stdout, "Found 1 solution max depth ", 0)?;
        Ok((run, lengths))
    }

    fn command(&self) -> Command {
        let mut command = Command::new(self.binary);
        command.args(["-t", "1", "-M", MEMORY, "--nowrite", "--cachedir"]).arg(self.folder);
        command
    }

    fn write(&self, name: &str, text: &str) -> Result<std::path::PathBuf> {
        let path = self.folder.join(name);
        fs::write(&path, text)?;
        Ok(path)
    }
}

/// From each line that opens with `prefix`, the word at this place after it.
fn numbers_after(output: &str, prefix: &str, place: usize) -> Result<Vec<u64>> {
    let lines = output.lines().filter_map(|line| line.strip_prefix(prefix));
    lines.map(|line| Ok(line.split(' ').nth(place).context("a short line")?.parse()?)).collect()
}

fn puzzle((rows, cols): Size) -> String {
    let tiles = rows * cols;
    let solved = block("Solved", 1..=tiles, vec![0; tiles]);
    let mut text = format!("Name Spinpossible\nSet TILES {tiles} 2\n{solved}");
    for first in 0..tiles {
        for last in (first..tiles).filter(|last| last % cols >= first % cols) {
            let turns = |cell: usize| {
                (first..=last).contains(&cell)
                    && (first % cols..=last % cols).contains(&(cell % cols))
            };
            // A digit at the end of a move's name would be read as a power of it.
            let [from, to] = [first, last].map(|cell| char::from(b'a' + cell as u8));
            let sources =
                (0..tiles).map(|cell| 1 + if turns(cell) { first + last - cell } else { cell });
            text +=
                &block(&format!("Move {from}{to}"), sources, (0..tiles).map(|it| turns(it).into()));
        }
    }
    text
}

/// A position, whose tiles count from 0 where a move's count from 1.
fn scramble(board: &Board) -> String {
    let tiles = board.iter().map(|tile| tile.unsigned_abs() - 1);
    block("ScrambleState board", tiles, board.iter().map(|&tile| usize::from(tile < 0)))
}

fn block(
    heading: &str,
    tiles: impl IntoIterator<Item = usize>,
    turned: impl IntoIterator<Item = usize>,
) -> String {
    format!("{heading}\nTILES\n{}\n{}\nEnd\n", words(tiles), words(turned))
}
