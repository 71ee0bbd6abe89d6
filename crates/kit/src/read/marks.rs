//! Boards whose cells each hold a mark or nothing, as those of games for two do.

use outwit_core::{Side, Stop};

use super::board::{Board, BoardReader};
use super::number::read_number;
use super::rows::read_rows;
use crate::words::quoted;
use crate::{Grid, joined};

const EMPTY: &str = ".";
const OTHER_EMPTIES: [&str; 8] = ["_", "-", "·", "⚪", "none", "null", "nan", "empty"];
const COLOURS: [(&str, &str); 7] = [
    ("red", "r"),
    ("yellow", "y"),
    ("blue", "b"),
    ("black", "b"),
    ("white", "w"),
    ("🔴", "r"),
    ("🟡", "y"),
];
/// The marks of the side that moves first, and of the other.
const SIDES: [[&str; 2]; 6] =
    [["x", "o"], ["1", "2"], ["1", "-1"], ["r", "y"], ["b", "w"], ["r", "b"]];

/// The marks of each row, in lower case, with `.` for an empty cell however that is written. A mark
/// is a letter, a digit or a number with a sign. More than `most` words are an error.
///
/// ```
/// let rows = outwit_kit::read_marks("[['X', ' '], [None, 'O']]", 4).unwrap();
/// assert_eq!(rows, [["x", "."], [".", "o"]]);
/// ```
pub fn read_marks(text: &str, most: usize) -> Result<Vec<Vec<String>>, String> {
    let text = with_blanks_marked(&text.trim_start_matches('\u{feff}').to_lowercase());
    let rows = read_rows(&text, most)?;
    // `1.` is one number where all the words are such, and else a piece and an empty cell.
    let is_decimal = |word: &&str| word.contains('.') && read_number(word).is_some();
    let are_decimals = rows.iter().flatten().all(is_decimal);
    let mark = |word: &str| match COLOURS.iter().find(|(name, _)| *name == word) {
        Some(&(_, letter)) => Some(letter.to_owned()),
        None => OTHER_EMPTIES.contains(&word).then(|| EMPTY.to_owned()),
    };
    let is_one_number = |word: &str| {
        let is_signed_digit = word.chars().count() == 2 && !word.starts_with(char::is_numeric);
        are_decimals || is_signed_digit || word.contains('e')
    };
    let marks = |word: &str| match read_number(word) {
        Some(number) if is_one_number(word) => vec![number.to_string()],
        _ if let Some(mark) = mark(word) => vec![mark],
        _ => word.chars().map(String::from).map(|letter| mark(&letter).unwrap_or(letter)).collect(),
    };
    Ok(rows.into_iter().map(|row| row.into_iter().flat_map(marks).collect()).collect())
}

/// Puts a dot for each empty cell that [`read_rows`] would pass over: a space between quotes, a
/// blank in a table, or a row of dashes.
fn with_blanks_marked(text: &str) -> String {
    let pieces: Vec<&str> = text.split(['\'', '"', '‘', '’', '“', '”']).collect();
    if text.contains(['.', '_', '0']) {
        let cell = |(at, piece): (usize, &str)| match at % 2 == 1 && matches!(piece, "" | " ") {
            true => EMPTY.to_owned(),
            false => piece.to_owned(),
        };
        return joined(pieces.into_iter().enumerate().map(cell), "'");
    }
    if pieces.len() > 3 {
        let cells = |(at, piece): (usize, &str)| match (at % 2 == 1, piece) {
            (true, "") => EMPTY.to_owned(),
            (true, _) => piece.replace(' ', EMPTY),
            (false, _) => piece.to_owned(),
        };
        return joined(pieces.into_iter().enumerate().map(cells), "'");
    }
    let is_ruled = text.contains(['|', '+']);
    let is_row = |line: &&str| !line.is_empty() && (!is_ruled || !line.contains('-'));
    let lines: Vec<&str> = text.split(['\n', '\r']).filter(is_row).collect();
    let parts_cells = |&mark: &char| lines.len() > 1 && lines.iter().all(|it| it.contains(mark));
    match ['|', ';', '\t', ','].into_iter().find(parts_cells) {
        Some(mark) if !text.contains(['[', '(', '{']) && (is_ruled || !text.contains('-')) => {
            let is_boxed = mark == '|' && lines.iter().all(|line| line.starts_with('|'));
            let row = |line: &str| {
                let inside = line.trim_end().strip_prefix('|').and_then(|it| it.strip_suffix('|'));
                let cells = inside.filter(|_| is_boxed).unwrap_or(line).split(mark).map(str::trim);
                joined(cells.map(|cell| if cell.is_empty() { EMPTY } else { cell }), " ")
            };
            joined(lines.iter().copied().map(row), "\n")
        }
        _ if is_ruled || text.contains("-1") => text.to_owned(),
        _ => text.replace('-', EMPTY),
    }
}

/// For `Spec::sized_by_start`: takes from a board of marks those of the parameters `rows` and `cols`
/// that the user has not given. With no board, or with a flat list and neither, they stay.
pub fn size_from_board(
    [rows, cols]: [&mut usize; 2],
    given: &[&str],
    board: Option<&str>,
) -> Result<Option<String>, Stop> {
    const MOST_CELLS: usize = 1 << 16;
    let [down, across] =
        [("rows", *rows), ("cols", *cols)].map(|it| given.contains(&it.0).then_some(it.1));
    if down.and(across).is_some() {
        return Ok(None);
    }
    let size = board.map(|text| BoardReader::new(MOST_CELLS).sized(down, across).size(text));
    let is_told = |grid: &Grid| grid.rows.min(grid.cols) > 1 || down.or(across).is_some();
    if let Some(grid) = size.transpose().map_err(Stop::bad_input)?.filter(is_told) {
        (*rows, *cols) = (grid.rows, grid.cols);
    }
    Ok(Some(Grid::new(*rows, *cols).in_words()))
}

impl BoardReader {
    /// The size of a board of [marks](read_marks), whatever they are.
    pub fn size(&self, text: &str) -> Result<Grid, String> {
        Ok(self.fit(read_marks(text, self.most_cells)?)?.grid)
    }

    /// Reads whose piece each cell holds. The side that moves first and the other are written as X
    /// and O, 1 and 2, 1 and -1, R and Y, R and B, or B and W. Of R and Y, one that has more pieces
    /// moved first. An empty cell is `.`, `_`, `-`, `None`, a blank or, but beside X and O, 0.
    pub fn sides(&self, text: &str) -> Result<Board<Option<Side>>, String> {
        let Board { grid, cells } = self.fit(read_marks(text, self.most_cells)?)?;
        let count = |mark: &str| cells.iter().filter(|cell| *cell == mark).count();
        let is_empty = |mark: &str| mark == EMPTY || mark == "0" && count("x") + count("o") == 0;
        let pieces = || cells.iter().map(String::as_str).filter(|mark| !is_empty(mark));
        let strays = |marks: &[&'static str; 2]| pieces().filter(|it| !marks.contains(it)).count();
        let mut marks = SIDES.into_iter().min_by_key(strays).unwrap_or(SIDES[0]);
        if let Some(stray) = pieces().find(|piece| !marks.contains(piece)) {
            let [first, second] = marks.map(str::to_uppercase);
            let stray = quoted(&stray.to_uppercase());
            return Err(format!("a square is {first}, {second} or a dot, not {stray}"));
        }
        if marks == ["r", "y"] && count("y") > count("r") {
            marks.reverse();
        }
        let side = |mark: &str| if mark == marks[0] { Side::First } else { Side::Second };
        let cells = cells.iter().map(|mark| (!is_empty(mark)).then(|| side(mark))).collect();
        Ok(Board { grid, cells })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, String> {
        let Board { grid, cells } = BoardReader::new(64).square().sides(text)?;
        Ok(grid.show(|cell| cells[cell].map_or('.', |side| ['X', 'O'][side as usize])))
    }

    #[test]
    fn a_board_reads_the_same_however_it_is_written() {
        let texts = [
            ".../.o./x.x",
            "000/020/101",
            "000020101",
            "[[0, 0, 0], [0, -1, 0], [1, 0, +1]]",
            "[[ 0.  0.  0.]\n [ 0. -1.  0.]\n [ 1.  0.  1.]]",
            ". . .\r\n. Y .\r\nR . R\r\n",
            ".../.R./Y.Y",
            "___/_W_/B_B",
            "---\n-O-\nX-X",
            "[[' ', ' ', ' '], [' ', 'O', ' '], ['X', ' ', 'X']]",
            r#"[["","",""],["","O",""],["X","","X"]]"#,
            r#"["   ", " O ", "X X"]"#,
            "[None, None, None, None, 'yellow', None, 'red', None, 'red']",
            "\u{feff},,\n,O,\nX,,X\n",
            ",,\r,O,\rX,,X",
            "0 0 0\n0 -1.000e+00 0\n1e0 0 1.000e+00",
            "\t\t\n\tO\t\nX\t\tX",
            "   |   |   \n---+---+---\n   | O |   \n---+---+---\n X |   | X ",
            "| | | |\n| |O| |\n|X| |X|",
            "⚪⚪⚪/⚪🟡⚪/🔴⚪🔴",
        ];
        for text in texts {
            assert_eq!(read(text), Ok(".../.O./X.X".into()), "{text}");
        }
    }

    #[test]
    fn a_board_gives_the_sides_that_the_user_did_not() {
        let size = |given, board| size_from_board([&mut 4, &mut 5], given, board);
        let words = |text: &str| Ok(Some(text.to_owned()));
        assert_eq!(size(&[], Some(".../X.O")), words("a 2x3 board"));
        assert_eq!(size(&[], Some("....X..O")), words("a 4x5 board"));
        assert_eq!(size(&["rows"], Some("....X..O")), words("a 4x2 board"));
        assert_eq!(size(&["cols"], None), words("a 4x5 board"));
        assert_eq!(size(&["rows", "cols"], Some(".../X.O")), Ok(None));
        assert!(size(&["rows"], Some(".../X.O")).is_err());
    }

    #[test]
    fn a_mark_that_belongs_to_neither_side_is_named() {
        assert_eq!(read("X0/.."), Err("a square is X, O or a dot, not `0`".into()));
        assert_eq!(read("12/30"), Err("a square is 1, 2 or a dot, not `3`".into()));
        assert!(read("1 2/-1 0").is_err() && read("XR/..").is_err());
    }
}
