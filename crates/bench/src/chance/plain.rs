//! Dots and Boxes, as somebody would solve it by hand: minimax with a table by the lines drawn.

const UNKNOWN: i8 = i8::MIN;

struct Solver {
    lines: usize,
    /// By line, the sides of each box that it is a side of.
    boxes: Vec<Vec<usize>>,
    margins: Vec<i8>,
}

impl Solver {
    /// How many more of the boxes that are left the player to move gets than the other.
    fn margin(&mut self, drawn: usize) -> i8 {
        if self.margins[drawn] == UNKNOWN {
            let mut best = None;
            for line in (0..self.lines).filter(|line| drawn >> line & 1 == 0) {
                let after = drawn | 1 << line;
                let taken =
                    self.boxes[line].iter().filter(|&&sides| after & sides == sides).count();
                let rest = self.margin(after);
                best = best.max(Some(if taken > 0 { taken as i8 + rest } else { -rest }));
            }
            self.margins[drawn] = best.unwrap_or(0);
        }
        self.margins[drawn]
    }
}

/// How many boxes the first player gets.
pub(super) fn plain_dots_and_boxes(rows: usize, cols: usize) -> i8 {
    let (across, lines) = ((rows + 1) * cols, 2 * rows * cols + rows + cols);
    let sides = |square: usize| {
        let left = across + square + square / cols;
        [square, square + cols, left, left + 1].iter().map(|line| 1 << line).sum::<usize>()
    };
    let beside = |line| (0..rows * cols).map(sides).filter(|it| it >> line & 1 == 1).collect();
    let mut solver = Solver {
        lines,
        boxes: (0..lines).map(beside).collect(),
        margins: vec![UNKNOWN; 1 << lines],
    };
    ((rows * cols) as i8 + solver.margin(0)) / 2
}
