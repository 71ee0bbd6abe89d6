//! We replace and delete only what we wrote.

use crate::Desk;

const SOLVE: &str = r#"(puzzle: "nim", ask: Solve)"#;

#[test]
fn a_report_leaves_a_folder_of_somebody_elses_as_it_was() {
    for name in ["index.html", "page.css", "scenario-1.html"] {
        let (desk, theirs) = (Desk::new(), format!("out/{name}"));
        desk.write("a.ron", SOLVE);
        desk.write(&theirs, "mine");
        desk.run("run a.ron --html out").exits(2).says(name).says("`--force`");
        assert_eq!(desk.read(&theirs), "mine");
        assert_eq!(std::fs::read_dir(desk.path("out")).unwrap().count(), 1);
        desk.run("run a.ron --html out --force").exits(0);
        desk.run("run a.ron --html out").exits(0);
    }
}

#[test]
fn a_report_deletes_only_its_own_old_pages_and_keeps_an_edit() {
    let desk = Desk::new();
    desk.write("a.ron", SOLVE);
    desk.write("b.ron", SOLVE);
    desk.write("out/scenario-7.html", "mine");
    desk.run("run a.ron b.ron --html out").exits(0);
    desk.run("run a.ron --html out").exits(0);
    assert!(!desk.path("out/scenario-2.html").exists());
    assert_eq!(desk.read("out/scenario-7.html"), "mine");
    desk.write("out/index.html", desk.read("out/index.html") + "<p>Mine.</p>");
    desk.run("run a.ron --html out").exits(2).says("has been edited");
}

#[test]
fn a_report_with_no_list_of_its_files_is_still_ours() {
    let desk = Desk::new();
    desk.write("a.ron", SOLVE);
    desk.run("run a.ron --html out").exits(0);
    std::fs::remove_file(desk.path("out/.outwit-files")).unwrap();
    desk.write("out/page.css", "an older style");
    desk.run("run a.ron a.ron --html out").exits(0);
}

#[test]
fn a_site_is_refused_before_it_is_built() {
    let desk = Desk::new();
    desk.write("www/index.html", "mine");
    desk.write("www/nim.html", "mine");
    desk.run("site www nim").exits(2).says("index.html exists");
    desk.run("site www nim --single").exits(2).says("nim.html exists");
}

#[test]
fn a_picture_or_a_proof_replaces_only_another_of_ours() {
    for (flag, other) in [("--svg", "--proof"), ("--proof", "--svg")] {
        let (desk, solve) = (Desk::new(), format!("solve nim heaps=1,2 {flag} x"));
        desk.write("x", SOLVE);
        let refused = desk.run(&solve).exits(2).says("x exists").says("`--force`");
        assert_eq!((refused.stdout, desk.read("x")), (String::new(), SOLVE.into()));
        desk.run(&format!("{solve} --force")).exits(0);
        desk.run(&solve).exits(0);
        desk.run(&format!("solve nim heaps=1,2 {other} x")).exits(2);
        desk.write("x", "");
        desk.run(&solve).exits(0);
    }
}

#[test]
fn the_command_that_checks_a_proof_runs_as_printed() {
    for name in ["it's mine.ron", "-p.ron"] {
        let desk = Desk::new();
        let printed = desk.run(&format!("solve nim heaps=1,2 \"--proof={name}\"")).exits(0).stderr;
        let command = printed.split_once("`outwit ").unwrap().1.split('`').next().unwrap();
        desk.run(command).exits(0).says("holds");
    }
}
