//! Scenes as plain text.

use itertools::Itertools;
use outwit_kit::letter;
use outwit_registry::{Cell, Layout, Region, Scene, Shape, Side};

fn width(text: &str) -> usize {
    text.chars().count()
}

fn glyph(cell: &Cell) -> String {
    match (cell.shape, cell.label.as_str(), cell.upside_down) {
        _ if let Some(glyph) = &cell.glyph => glyph.clone(),
        (_, "", _) if let Some(piece) = cell.joined => letter((piece % 26) as u8).into(),
        (Shape::Glass, "", true) => "∩".into(),
        (Shape::Glass, "", false) => "∪".into(),
        (Shape::Hole, "", _) => "#".into(),
        (Shape::Disc | Shape::Tile | Shape::Edge, "", _) if let Some(side) = cell.side => {
            if side == Side::First { "X" } else { "O" }.into()
        }
        (Shape::Disc, "", _) => if cell.dark { "●" } else { "○" }.into(),
        (_, "", _) => if cell.dark { ":" } else { "." }.into(),
        (Shape::Tile, label, true) => format!("-{label}"),
        (_, label, _) => label.into(),
    }
}

/// An arrow to a neighbour, or else the name of where it points.
fn arrow(layout: Layout, from: usize, to: usize) -> String {
    const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "•", "→"], ["↙", "↓", "↘"]];
    let Layout::Grid(cols) = layout else { return format!("→{}", to + 1) };
    let step = |from: usize, to: usize| (to + 1).checked_sub(from).filter(|&step| step < 3);
    match (step(from / cols, to / cols), step(from % cols, to % cols)) {
        (Some(down), Some(across)) => ARROWS[down][across].into(),
        _ => format!("r{}c{}", to / cols + 1, to % cols + 1),
    }
}

fn glyphs(scene: &Scene) -> Vec<String> {
    let mut glyphs: Vec<_> = scene.nodes().iter().map(glyph).collect();
    for &(from, to) in scene.arrows.iter().filter(|(from, _)| *from < scene.nodes().len()) {
        glyphs[from] = arrow(scene.layout, from, to);
    }
    if let Layout::Stacks(cols) = scene.layout {
        let bases = glyphs.iter_mut().rev().take(cols);
        bases.filter(|base| *base == ".").for_each(|base| *base = "=".into());
    }
    glyphs
}

/// The nodes of a graph, with a row for each height that they stand at and a column for each place
/// across. Nodes that share a place stand side by side.
fn graph_rows(scene: &Scene, cells: Vec<String>, blank: &str) -> Vec<String> {
    let nodes = scene.nodes().iter().zip(&scene.places).zip(cells);
    let drawn = nodes.filter(|((cell, _), _)| cell.shape != Shape::Hole);
    let at = drawn.map(|((_, &place), text)| (place, text)).into_group_map();
    let across = at.keys().map(|&(x, _)| x).sorted().dedup().collect_vec();
    let text = |place| at.get(&place).map_or_else(|| blank.into(), |texts| texts.concat());
    let row = |y| across.iter().map(|&x| text((x, y))).collect();
    at.keys().map(|&(_, y)| y).sorted().dedup().map(row).collect()
}

/// A line for the edges, for each region that has a label, and for the counters.
fn notes(scene: &Scene) -> Vec<String> {
    const WIDEST: usize = 72;
    let labels = || scene.nodes().iter().filter(|it| it.shape != Shape::Hole).map(|it| &it.label);
    let are_names = labels().all(|label| !label.is_empty()) && labels().all_unique();
    let name = |cell: usize| match (scene.nodes().get(cell), scene.layout) {
        (Some(node), _) if are_names => node.label.clone(),
        (_, Layout::Grid(cols)) => format!("r{}c{}", cell / cols + 1, cell % cols + 1),
        _ => (cell + 1).to_string(),
    };
    let edge = |cell: &Cell| {
        let (from, to) = cell.ends?;
        let line = format!("{}{}{}", name(from), if cell.dark { '=' } else { '-' }, name(to));
        let is_bare = cell.label.is_empty() && cell.side.is_none() && cell.glyph.is_none();
        let text = if is_bare { line } else { format!("{line}:{}", glyph(cell)) };
        Some(if cell.highlighted || cell.last { marked(cell, &text) } else { text })
    };
    let region =
        |it: &Region| format!("{}: {}", it.label, it.cells.iter().map(|&it| name(it)).join(" "));
    let edges = outwit_kit::listed(scene.cells.iter().filter_map(edge), WIDEST);
    let counters = scene.counters.iter().map(|it| format!("{}: {}", it.label, it.reading()));
    let regions = scene.regions.iter().filter(|region| !region.label.is_empty()).map(region);
    let lines = edges.lines().map(str::to_owned).chain(regions).chain([{ counters }.join("; ")]);
    lines.filter(|line| !line.is_empty()).map(|line| format!(" {line}")).collect()
}

fn marked(cell: &Cell, text: &str) -> String {
    match (cell.highlighted, cell.last) {
        (true, _) => format!("[{text}]"),
        (_, true) => format!("({text})"),
        _ => format!(" {text} "),
    }
}

/// The rows of cells, each cell as wide as the `widest` and a pair of brackets.
fn rows(scene: &Scene, widest: usize) -> Vec<String> {
    const RING_CELLS_PER_LINE: usize = 32;
    let cols = scene.layout.cols().unwrap_or(RING_CELLS_PER_LINE);
    let is_hex = matches!(scene.layout, Layout::Hex(_));
    // Hexagons need an even width, to stand half a cell aside.
    let widest = if is_hex { widest.next_multiple_of(2) } else { widest };
    let blank = " ".repeat(widest + 2);
    let cells = scene.cells.iter().zip(glyphs(scene)).map(|(cell, glyph)| match cell.shape {
        Shape::Hole if is_hex && cell.label.is_empty() => blank.clone(),
        _ => marked(cell, &format!("{glyph:>widest$}")),
    });
    if let Layout::Graph(_) = scene.layout {
        return graph_rows(scene, cells.collect(), &blank);
    }
    let indent = |row: usize| " ".repeat(if is_hex { row * (widest + 2) / 2 } else { 0 });
    cells
        .chunks(cols)
        .into_iter()
        .enumerate()
        .map(|(row, mut it)| indent(row) + &it.join(""))
        .collect()
}

/// One scene, with its title and caption.
pub fn draw(scene: &Scene) -> String {
    draw_frames(std::slice::from_ref(scene))
}

/// Frames of one row each are stacked, so that cells line up; taller ones stand side by side.
pub(crate) fn draw_frames(frames: &[Scene]) -> String {
    let printed = |scene: &Scene| scene.printed().clone().title(&scene.title);
    let frames = frames.iter().map(printed).collect_vec();
    let widest = frames.iter().flat_map(glyphs).map(|glyph| width(&glyph)).max().unwrap_or(1);
    let lines = |scene| [rows(scene, widest), notes(scene)].concat();
    let drawn: Vec<_> = frames.iter().map(|scene| (scene, lines(scene))).collect();
    let lines = match drawn.iter().all(|(_, rows)| rows.len() == 1) {
        true => stacked(&drawn),
        false => side_by_side(&drawn),
    };
    lines.iter().map(|line| line.trim_end()).join("\n")
}

fn stacked(drawn: &[(&Scene, Vec<String>)]) -> Vec<String> {
    let titles = drawn.iter().map(|(scene, _)| width(&scene.title)).max().unwrap_or(0);
    let titles = if titles > 0 { titles + 1 } else { 0 };
    let line = |(scene, rows): &(&Scene, Vec<String>)| {
        format!("{:<titles$}{}  {}", scene.title, rows.concat(), scene.caption)
    };
    drawn.iter().map(line).collect()
}

fn side_by_side(drawn: &[(&Scene, Vec<String>)]) -> Vec<String> {
    const GAP: usize = 3;
    const PAGE: usize = 96;
    let has_titles = drawn.iter().any(|(scene, _)| !scene.title.is_empty());
    let column = |(scene, rows): &(&Scene, Vec<String>)| -> Vec<String> {
        let title = has_titles.then(|| format!(" {}", scene.title));
        let caption = scene.caption.lines().map(|line| format!(" {line}"));
        title.into_iter().chain(rows.iter().cloned()).chain(caption).collect()
    };
    let columns: Vec<_> = drawn.iter().map(column).collect();
    let room =
        |column: &Vec<String>| column.iter().map(|line| width(line)).max().unwrap_or(0) + GAP;
    if columns.iter().map(room).sum::<usize>() > PAGE {
        return columns.join(&String::new());
    }
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let line = |index: usize| {
        let part = |column| {
            format!(
                "{:<1$}",
                Vec::as_slice(column).get(index).map_or("", String::as_str),
                room(column)
            )
        };
        columns.iter().map(part).join("")
    };
    (0..height).map(line).collect()
}

#[cfg(test)]
mod tests {
    use outwit_registry::Counter;

    use super::*;

    #[test]
    fn stacks_pieces_and_dice_have_text() {
        let stacks =
            [(Cell::text('A'), vec![Cell::disc(2), Cell::disc(1)]), (Cell::empty(), vec![])];
        assert_eq!(draw(&Scene::stacks(2, stacks)), " 1  .\n 2  .\n A  =");
        let domino = Cell::new(Shape::Tile).joined(1);
        let row = Scene::rows([[domino.clone(), domino, Cell::die(5).last(true)]]);
        assert_eq!(draw(&row), " B  B (5)");
        assert_eq!(draw(&row.printed_as(Scene::pile([Cell::empty().glyph('Q')]))), " Q");
    }

    #[test]
    fn edges_regions_and_counters_are_listed_under_the_nodes() {
        let nodes = [(0.0, 1.0, 'a'), (0.5, 0.0, 'b'), (1.0, 1.0, 'c')];
        let scene = Scene::graph(nodes.map(|(x, y, name)| (x, y, Cell::disc(name))))
            .edges([(0, 1)])
            .edges([Cell::edge(1, 2).side(Side::First).last(true), Cell::edge(0, 2).dark(true)])
            .region("home", [0, 2])
            .counter(Counter::new("red", 1).out_of(3))
            .counter(Counter::new("turns", 2));
        let lines =
            ["    b", " a     c", " a-b, (b-c:X), a=c", " home: a c", " red: 1 of 3; turns: 2"];
        assert_eq!(draw(&scene), lines.join("\n"));
    }
}
