//! Boards as text: tiles between commas or spaces, and rows between slashes. The gap is `_`, and
//! may be given as `.` or 0.

use crate::board::{Board, GAP, Tile};
use crate::tray::Tray;

pub(crate) fn show(tray: &Tray, board: Board) -> String {
    let word = |tile| if tile == GAP { "_".into() } else { format!("{tile}") };
    let words: Vec<String> = tray.tiles(board).map(word).collect();
    words.chunks(tray.cols).map(|row| row.join(",")).collect::<Vec<_>>().join("/")
}

/// How many rows and columns a board is written in.
pub(crate) fn size(text: &str) -> Result<(usize, usize), String> {
    let lengths: Vec<usize> = text.split('/').map(|row| words(row).count()).collect();
    match lengths.iter().find(|&&length| length != lengths[0]) {
        Some(other) => Err(format!("the rows differ in length: {} and {other}", lengths[0])),
        None => Ok((lengths.len(), lengths[0])),
    }
}

/// Reads any board of the tray, solvable or not. The slashes are optional.
pub(crate) fn parse(tray: &Tray, text: &str) -> Result<Board, String> {
    let (rows, cols) = size(text)?;
    if rows == 1 && cols != tray.squares() {
        return Err(format!(
            "the tray has {} squares, not {cols}; for another size, put `/` between the rows",
            tray.squares()
        ));
    }
    if rows > 1 && (rows, cols) != (tray.rows, tray.cols) {
        let Tray { rows: tray_rows, cols: tray_cols, .. } = tray;
        return Err(format!("the board is {rows}x{cols}, but the tray is {tray_rows}x{tray_cols}"));
    }
    let mut tiles = Vec::new();
    for word in words(text) {
        match parse_tile(tray, word)? {
            GAP if tiles.contains(&GAP) => return Err("the board has two gaps".into()),
            tile if tiles.contains(&tile) => return Err(format!("tile {tile} appears twice")),
            tile => tiles.push(tile),
        }
    }
    Ok(Board::new(&tiles))
}

fn parse_tile(tray: &Tray, word: &str) -> Result<Tile, String> {
    let last = tray.squares() - 1;
    match word.parse::<Tile>() {
        Ok(tile) if usize::from(tile) <= last => Ok(tile),
        _ if word == "_" || word == "." => Ok(GAP),
        _ => Err(format!("`{word}` is neither a tile from 1 to {last} nor the gap, `_`")),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c == '/' || c.is_whitespace()).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use outwit_registry::Rng;

    use super::*;

    #[test]
    fn damaged_text_is_refused_or_reads_back() {
        let mut rng = Rng::new(0);
        for (rows, cols) in [(2, 2), (3, 3), (8, 2), (4, 4)] {
            let tray = Tray::new(rows, cols);
            for _ in 0..1000 {
                let board = Board::unrank(rng.bits() % tray.boards(), tray.squares());
                let mut text = show(&tray, board);
                assert_eq!(parse(&tray, &text), Ok(board));
                let at = rng.below(text.len());
                let damage = rng.pick(["", "0", "9", "999", "_", "/", "-", "\u{a0}", "“"]).unwrap();
                text.replace_range(at..=at, damage);
                if let Ok(read) = parse(&tray, &text) {
                    assert_eq!(read, board, "{text}");
                }
            }
        }
    }
}
