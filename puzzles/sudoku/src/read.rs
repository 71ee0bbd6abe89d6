//! Reads a board as people write one: 81 characters, ruled lines, a spreadsheet or nested lists.

use outwit_registry::kit::read_number;

const SIDES: [usize; 4] = [4, 6, 9, 16];
const EMPTY: [&str; 11] = ["", ".", "0", "_", "-", "*", "?", "x", "·", "none", "null"];
/// What may stand between squares, besides spaces and the lines of a drawn box.
const BETWEEN: &str = ",;/|+=[](){}'\"\u{feff}";

fn is_between(mark: char) -> bool {
    mark.is_whitespace() || BETWEEN.contains(mark) || ('\u{2500}'..='\u{257f}').contains(&mark)
}

/// Whether a line only rules the board, as `------+------` does.
fn is_rule(line: &str) -> bool {
    line.chars().all(|mark| mark == '-' || is_between(mark))
}

/// The squares in reading order.
pub(crate) fn squares(text: &str) -> Result<Vec<Option<usize>>, String> {
    let text = text.to_lowercase();
    let unruled = || text.lines().filter(|line| !is_rule(line));
    let letters = |lines: &mut dyn Iterator<Item = &str>| {
        lines.flat_map(str::chars).filter(|&it| !is_between(it)).map(String::from).collect()
    };
    let words = unruled().flat_map(|line| line.split(is_between)).filter(|it| !it.is_empty());
    let cells = text.lines().filter(|it| !it.is_empty()).flat_map(|it| it.split([',', ';', '\t']));
    let readings: [Vec<String>; 4] = [
        letters(&mut unruled()),
        words.map(String::from).collect(),
        cells.map(|cell| cell.trim_matches(is_between).into()).collect(),
        // A row of dashes may be a row of empty squares.
        letters(&mut text.lines()),
    ];
    let fitting = readings.iter().filter(|it| SIDES.iter().any(|side| side * side == it.len()));
    let boards =
        fitting.map(|marks| marks.iter().map(|it| square(it, marks.len().isqrt())).collect());
    boards
        .reduce(
            |first: Result<_, _>, next| if first.is_ok() || next.is_err() { first } else { next },
        )
        .unwrap_or_else(|| {
            let count = readings[0].len();
            Err(format!(
                "this board has {count} squares, and a sudoku has 81, or else 16, 36 or 256"
            ))
        })
}

fn square(mark: &str, side: usize) -> Result<Option<usize>, String> {
    let letter = || usize::from_str_radix(mark, 17).ok().filter(|_| mark.len() == 1);
    match read_number(mark).and_then(|it| usize::try_from(it).ok()).or_else(letter) {
        _ if EMPTY.contains(&mark) => Ok(None),
        Some(digit) if digit <= side => Ok(Some(digit).filter(|&it| it > 0)),
        _ => Err(format!(
            "`{mark}` is neither a digit from 1 to {side} nor an empty square, `.` or 0"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::squares;

    #[test]
    fn a_board_is_read_however_it_is_written() {
        let plain = squares("12.......3.....4").unwrap();
        assert_eq!((plain[1], plain[2], plain[15]), (Some(2), None, Some(4)));
        for text in [
            "1200/0000/0300/0004",
            "\u{feff}1 2 | . .\r\n. . | . .\r\n----+----\r\n. 3 | . .\r\n. . | . 4\r\n",
            "12--\n----\n-3--\n---4",
            "1,2,,\n,,,\n,3,,\n,,,4\n",
            "[[1, 2, None, None], [None, None, None, None], [0, 3, 0, 0], [0, 0, 0, 4]]",
            "[[1. 2. 0. 0.]\n [0. 0. 0. 0.]\n [0. 3. 0. 0.]\n [0. 0. 0. 4.]]",
        ] {
            assert_eq!(squares(text).as_ref(), Ok(&plain), "{text}");
        }
    }

    #[test]
    fn a_wrong_board_is_told_why() {
        assert!(squares("123").unwrap_err().starts_with("this board has 3 squares"));
        assert!(squares("15..............").unwrap_err().starts_with("`5` is neither a digit"));
    }
}
