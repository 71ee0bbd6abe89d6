//! Bad input exits 2, and names its cause and its place.

use crate::{Desk, outwit};

#[test]
fn arguments() {
    for (args, words) in [
        ("solve barmen", "did you mean `barman`?"),
        ("solve barman glases=4", "did you mean `glasses`?"),
        ("solve barman sight=Blnd", "did you mean `Blind`?"),
        ("solve barman glasses", "expected `key=value`"),
        ("solve barman glasses=four", "`glasses` takes a whole number"),
        ("solve barman glasses=-1", "negative or too large"),
        ("solve barman glasses=0", "must be from 1"),
        ("solve barman glasses=2 glasses=4", "given twice"),
        ("solve barman --side second", "not a duel"),
        ("solve barman --engine fast", "unknown engine"),
        ("solve nim heaps=70000", "negative or too large"),
        ("solve spinpossible board='1 1 2'", "tile 1 is repeated"),
        ("census spinpossible rows=1 cols=2 --start '2 1'", "takes no `start`"),
        ("count calculator", "has no count"),
        ("count pebbles stay=Chosen", "needs one start"),
        ("study calculator tabel", "did you mean `table`?"),
        ("study calculator", "name of a study is missing"),
        ("verify barman", "a strategy is needed"),
        ("verify barman --strategy flip", "did you mean `flip-wrong`?"),
        ("verify barman --strategy random", "cannot be verified"),
        ("trace barman --strategy flip-wrong --adversary best", "unknown adversary"),
        ("trace calculator --strategy greedy --adversary 'Script([\"1\"])'", "`1` is illegal here"),
        ("solve barman --timeout soon", "number of seconds"),
        ("run nowhere.ron", "cannot read nowhere.ron"),
    ] {
        outwit(args).exits(2).says(words);
    }
}

#[test]
fn a_scenario_has_its_line_and_column_underlined() {
    let desk = Desk::new();
    for (second_line, column, width, words) in [
        ("puzzle: \"barmen\", ask: Solve", 9, 8, "did you mean `barman`?"),
        ("puzle: \"barman\", ask: Solve", 1, 5, "did you mean `puzzle`?"),
        ("puzzle: \"barman\", ask: Slove", 24, 5, "did you mean `solve`?"),
        ("puzzle: \"barman\", ask: Solve, params: (glasses: 0)", 49, 1, "must be from 1"),
        (
            "puzzle: \"barman\", ask: Solve, params: (/* é */ sigt: Blind)",
            48,
            4,
            "did you mean `sight`?",
        ),
        ("puzzle: \"barman\", ask: Solve, params: (sight: Blnd)", 47, 4, "did you mean `Blind`?"),
        ("puzzle: \"barman\", ask: Solve, expect: (lenght: 4)", 40, 6, "did you mean `length`?"),
        (
            "puzzle: \"barman\", ask: Solve, expect: (holds: true)",
            40,
            5,
            "field of a solve's answer",
        ),
        ("puzzle: \"barman\", ask: Solve, expect: (length: Win)", 48, 3, "expected a whole number"),
        ("puzzle: \"barman\", ask: Solve, ask: Solve", 31, 3, "given twice"),
        (
            "puzzle: \"barman\", ask: Verify(strategy: Named(\"flip\"))",
            48,
            4,
            "did you mean `flip-wrong`?",
        ),
        (
            "puzzle: \"barman\", ask: Verify(strategy: Sequence([\"12x\"]))",
            52,
            3,
            "cannot read the move",
        ),
        (
            "puzzle: \"barman\", ask: Verify(strategy: Program(\"sh\"))",
            41,
            7,
            "unknown value `Program`",
        ),
        ("puzzle: \"spinpossible\", ask: Solve, params: (board: \"1 1\")", 53, 5, "repeated"),
        ("puzzle: “barman”, ask: Solve", 9, 1, "a curly quote"),
        ("puzzle:\u{a0}\"barman\", ask: Solve", 8, 1, "a no-break space"),
        (
            "puzzle: \"nim\", ask: Study(\"positions\"), expect: (result: (wonn: 1))",
            59,
            4,
            "did you mean `won`?",
        ),
        ("version: 2, puzzle: \"barman\", ask: Solve", 10, 1, "not version 2"),
    ] {
        desk.write("x.ron", format!("Scenario(\n{second_line}\n)"));
        let underline = format!("| {}{}\n", " ".repeat(column - 1), "^".repeat(width));
        let mut output = desk.run("run x.ron").exits(2);
        output.stderr.push('\n');
        output.says(words).says(&format!("x.ron:2:{column}\n")).says(&underline);
    }
}

#[test]
fn broken_empty_deep_and_huge_files_are_refused() {
    let desk = Desk::new();
    let deep = format!("(puzzle: \"nim\", ask: Solve, params: (heaps: {}))", "[".repeat(100_000));
    let parentheses = format!("(puzzle: \"nim\", ask: {})", "(".repeat(100_000));
    for (text, words) in [
        ("Scenario(puzzle: \"nim\" ask: Solve)".to_owned(), "expected comma"),
        ("// nothing\n".to_owned(), "there is nothing"),
        ("Scenario(puzzle: \"nim\")".to_owned(), "`ask` is missing"),
        (deep, "nested too deeply"),
        (parentheses, "nested too deeply"),
        (" ".repeat(65 << 20), "larger than the limit"),
    ] {
        desk.write("x.ron", text);
        desk.run("run x.ron").exits(2).says(words);
    }
}
