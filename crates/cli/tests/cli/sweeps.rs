//! `sweep` and its formats.

use crate::outwit;

#[test]
fn the_grid_comes_in_order() {
    let csv = outwit("sweep solve barman glasses=2..=3 sight=Sighted,blind --csv --engine generic")
        .exits(0)
        .stdout;
    let expected = "glasses,sight,outcome,basis,length,remark\n2,Sighted,win,search,2,\n2,blind,win,search,3,\n3,Sighted,loss,search,,\n3,blind,loss,search,,\n";
    assert_eq!(csv, expected);
}

#[test]
fn parameters_move_together_into_a_b_file() {
    assert_eq!(
        outwit("sweep count pebbles rows,cols=1..5 steps=King --bfile").exits(0).stdout,
        "1 0\n2 9\n3 192\n4 251720\n"
    );
    outwit("sweep count pebbles rows=1..3 cols=1..3 --bfile").exits(2).says("one range");
}

#[test]
fn commas_inside_brackets_split_nothing() {
    let lines =
        outwit("sweep solve barman 'tray=Nested([2, 2]),Nested([3, 2])' --json").exits(0).stdout;
    let outcomes = lines
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["outcome"].take());
    assert_eq!(outcomes.collect::<Vec<_>>(), ["win", "loss"]);
}

#[test]
fn a_cell_past_its_budget_is_marked_and_the_rest_go_on() {
    let table = outwit("sweep census spinpossible rows,cols=4,1 --memory 1G")
        .exits(3)
        .says("stopped: too_large")
        .stdout;
    assert!(table.lines().last().unwrap().ends_with("1 1"), "{table}");
    outwit("sweep solve barman glasses=0..=1").exits(2).says("refused").says("win");
}

#[test]
fn what_cannot_be_read_is_refused_before_any_row() {
    for args in [
        "solve barman glases=1..3",
        "solve barman sight=Blind,Deaf",
        "solve barman glasses=5..2",
        "solve barman glasses=1..99999999999",
        "count nim",
    ] {
        assert_eq!(outwit(&format!("sweep {args}")).exits(2).stdout, "");
    }
}

#[test]
fn a_table_of_positions_is_written_for_a_spreadsheet() {
    let csv = outwit("table nim heaps=1,2 --csv").exits(0).stdout;
    assert!(csv.starts_with("position,outcome,length,"), "{csv}");
    assert!(csv.contains("\"[1, 2]\",win,3,3,1 from heap 2\n"), "{csv}");
    assert_eq!(csv.lines().count(), 1 + 6);
}
