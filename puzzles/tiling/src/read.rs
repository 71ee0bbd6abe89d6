//! The board and the pieces, from their parameters.

use outwit_registry::kit::Grid;
use outwit_registry::{Piece, Stop};

use crate::Params;

/// The items of a list, which may be written as in Python or RON.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let is_between = |mark: char| ",;[]()'\"".contains(mark) || mark.is_whitespace();
    list.split(is_between).filter(|item| !item.is_empty())
}

/// The pieces of a list. Pentominoes' letters may run together, as in `FILNP`.
pub(crate) fn pieces(list: &str) -> Result<Vec<Piece>, Stop> {
    let is_drawing = list.trim().contains('\n') && list.chars().all(|it| "#. \r\n".contains(it));
    let drawings = list.replace('\r', "");
    let items: Vec<_> = match is_drawing {
        true => drawings.split("\n\n").filter(|it| !it.trim().is_empty()).collect(),
        false => items(list).collect(),
    };
    let read = |item: &str| {
        Piece::read(item).or_else(|why| {
            let is_letters = item.chars().all(|it| it.is_ascii_uppercase());
            let each = item.chars().map(|letter| Piece::read(&letter.to_string()));
            let all = each.collect::<Result<Vec<_>, _>>().ok().filter(|_| is_letters);
            all.map(|it| it.concat()).ok_or_else(|| Stop::bad_param("pieces", why.to_string()))
        })
    };
    let pieces = items.into_iter().map(read).collect::<Result<Vec<_>, _>>()?.concat();
    if pieces.is_empty() {
        Err(Stop::bad_param("pieces", "there are no pieces"))
    } else {
        Ok(pieces)
    }
}

/// Whether each cell of the grid is a square of the board.
pub(crate) fn board(params: &Params) -> Result<Vec<bool>, Stop> {
    let (grid, drawn) = (Grid::new(params.rows, params.cols), drawn(params));
    let mut is_square = vec![drawn.is_empty(); grid.area()];
    drawn.iter().for_each(|&(row, col)| is_square[grid.cell(row, col)] = true);
    for name in items(&params.holes) {
        let last = grid.name(grid.area() - 1);
        let no_square = || format!("`{name}` is no square: they are named from a1 to {last}");
        is_square[grid.named(name).ok_or_else(|| Stop::bad_param("holes", no_square()))?] = false;
    }
    Ok(is_square)
}

fn drawn(params: &Params) -> Vec<(usize, usize)> {
    let picture = match params.board.contains(['[', ',']) {
        true => params
            .board
            .replace("],", "/")
            .replace("\",", "/")
            .replace(['[', ']', '"', ',', ' '], ""),
        false => params.board.clone(),
    };
    let shape = Piece::new("", Piece::drawn(&picture));
    shape.squares().iter().map(|&(row, col)| (row as usize, col as usize)).collect()
}

/// A picture gives the size, and the pieces say whether each is used once.
pub(crate) fn imply(params: &mut Params, given: &[&str]) -> Result<(), Stop> {
    let pieces = pieces(&params.pieces)?;
    params.once.get_or_insert(pieces.len() > 1 && pieces.iter().all(|it| it.squares().len() >= 5));
    if params.board.trim().is_empty() {
        return Ok(());
    }
    let size = drawn(params)
        .into_iter()
        .fold((0, 0), |size, it| (size.0.max(it.0 + 1), size.1.max(it.1 + 1)));
    let differs = |name, own: usize, drawn| given.contains(&name) && own != drawn;
    if size == (0, 0) {
        return Err(Stop::bad_param("board", "this board has no square: draw each as `#`"));
    } else if differs("rows", params.rows, size.0) || differs("cols", params.cols, size.1) {
        return Err(Stop::bad_param(
            "board",
            format!("this board is {}x{}: leave out `rows` and `cols`", size.0, size.1),
        ));
    }
    (params.rows, params.cols) = size;
    Ok(())
}
