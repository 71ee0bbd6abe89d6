//! Files give the same answer however people save them.

use serde_json::json;

use crate::Desk;

/// The text as editors and shells on other systems would save it.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.replace("    ", "\t").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[test]
fn scenarios() {
    let desk = Desk::new();
    let plain = "Scenario(\n    puzzle: \"barman\",\n    params: (sight: Blind),\n    ask: Verify(strategy: Named(\"sierpinski\")),\n    expect: (length: 15)\n)\n";
    let rewritten = [
        plain.replace("Scenario", ""),
        format!("// é\n#![enable(implicit_some)]\n/* a */ {} // end", plain.replace(",\n", " /* , */ , // )\n")),
        plain.replace("15)", "15 // right\n,),"),
        plain.to_lowercase(),
        plain.replace("barman", "Barman").replace("Blind", "BLIND").replace("sierpinski", "Sierpinski"),
        "(expect: (length: \"15\"), ask: Verify(strategy: Named(\"sierpinski\")), params: (sight: Blind), puzzle: \"barman\")".into(),
    ];
    for form in saved_forms(plain).into_iter().chain(rewritten.map(String::into_bytes)) {
        desk.write("mes énigmes/à vérifier.ron", form);
        desk.run("run 'mes énigmes' --json").exits(0).has(json!({"length": 15, "passed": true}));
    }
}

#[test]
fn strategy_files() {
    let desk = Desk::new();
    let plain = "// Two glasses.\nSequence([\n    \"11\", \"10\", \"11\",\n])\n";
    let rewritten = [plain.to_lowercase(), format!("Strategy(version: 1, strategy: {plain})")];
    for form in saved_forms(plain).into_iter().chain(rewritten.map(String::into_bytes)) {
        desk.write("s.ron", form);
        desk.run("verify barman glasses=2 sight=blind --strategy-file s.ron --json")
            .has(json!({"length": 3}));
    }
}

#[test]
fn board_files() {
    let desk = Desk::new();
    for form in saved_forms("-3 6 2 / 4 5 1 / 7 8 9\n") {
        desk.write("boards.txt", form);
        desk.run("tool spinpossible solve --boards boards.txt --json")
            .exits(0)
            .has(json!({"length": 3}));
    }
}
