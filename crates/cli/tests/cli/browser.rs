//! The page in a real browser. These need Chromium and its driver on the `PATH`, so they run only
//! with `--ignored`. Set `OUTWIT_SCREENSHOTS` to a folder to keep pictures.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::serve::{Server, client};
use crate::{Desk, wait_until};

const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";
const ENTER: &str = "\u{e007}";

/// As much of WebDriver as these tests need.
struct Browser {
    driver: Child,
    session: String,
    server: Server,
}

impl Browser {
    fn start() -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("chromedriver is on the PATH");
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map(Result::unwrap);
        let port = lines.find_map(|line| {
            Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned())
        });
        std::thread::spawn(move || lines.count());
        let session = format!("http://127.0.0.1:{}/session", port.unwrap());
        let mut browser = Self { driver, session, server: Server::start("") };
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --disable-dev-shm-usage --hide-scrollbars";
        let args: Vec<_> = flags.split(' ').chain(is_root.then_some("--no-sandbox")).collect();
        let opened = browser.post(
            "",
            json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": {"args": args}}}}),
        );
        browser.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        browser.emulate(1280, 800, "light");
        browser
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let mut response =
            client().post(format!("{}{path}", self.session)).send(body.to_string()).unwrap();
        let mut answer: Value = serde_json::from_reader(response.body_mut().as_reader()).unwrap();
        assert!(response.status().is_success(), "{path} {body}: {}", answer["value"]["message"]);
        answer["value"].take()
    }

    fn devtools(&self, command: &str, params: Value) -> Value {
        self.post("/goog/cdp/execute", json!({"cmd": command, "params": params}))
    }

    fn emulate(&self, width: u32, height: u32, scheme: &str) {
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
        self.devtools(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
    }

    fn eval(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    fn text(&self, selector: &str) -> String {
        self.eval(&format!("document.querySelector({selector:?}).innerText"))
            .as_str()
            .unwrap()
            .into()
    }

    fn settle(&self) {
        wait_until(|| self.eval("document.getElementById('game')?.ariaBusy ?? 'false'") == "false");
    }

    fn visit(&self, url: &str) {
        self.post("/url", json!({"url": url}));
        self.settle();
    }

    fn open(&self, path: &str) {
        self.visit(&format!("{}{path}", self.server.url));
    }

    fn find(&self, selector: &str) -> Value {
        self.post("/element", json!({"using": "css selector", "value": selector}))
    }

    fn act(&self, selector: &str, action: &str, body: Value) {
        self.post(
            &format!("/element/{}/{action}", self.find(selector)[ELEMENT].as_str().unwrap()),
            body,
        );
        self.settle();
    }

    fn click(&self, selector: &str) {
        self.act(selector, "click", json!({}));
    }

    fn drag(&self, from: &str, to: &str) {
        let over = |selector| json!({"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0});
        let actions = json!([over(from), {"type": "pointerDown", "button": 0}, over(to), {"type": "pointerUp", "button": 0}]);
        self.post(
            "/actions",
            json!({"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]}),
        );
        self.settle();
    }

    fn press(&self, keys: &str) {
        let strokes = keys
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key})));
        self.post("/actions", json!({"actions": [{"type": "key", "id": "keys", "actions": strokes.collect::<Value>()}]}));
        self.settle();
    }

    fn screenshot(&self, name: &str) {
        use base64::Engine;
        let Some(folder) = std::env::var_os("OUTWIT_SCREENSHOTS") else { return };
        wait_until(|| self.eval("document.getAnimations().length") == 0);
        let shot = self.devtools("Page.captureScreenshot", json!({}));
        let png = base64::prelude::BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        std::fs::write(std::path::Path::new(&folder).join(format!("{name}.png")), png).unwrap();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = client().delete(&self.session).call();
        let _ = self.driver.kill().and_then(|()| self.driver.wait());
    }
}

fn cell(index: impl std::fmt::Display) -> String {
    format!("#board [data-cell='{index}']")
}

#[test]
#[ignore = "needs Chromium"]
fn each_of_the_four_puzzles_is_won_by_clicks() {
    let browser = Browser::start();
    browser.open("/");
    browser.screenshot("gallery");
    browser.click("a[href^='/play/barman']");
    for round in 0..4 {
        let wrong = browser
            .eval("[...document.querySelectorAll('#board .down')].map(it => it.dataset.cell)");
        wrong
            .as_array()
            .unwrap()
            .iter()
            .for_each(|index| browser.click(&cell(index.as_str().unwrap())));
        browser.screenshot(&format!("barman-{round}"));
        browser.click("#confirm");
    }
    assert_eq!(browser.text("#status"), "You win, after 4 rounds.");

    browser.open("/play/calculator");
    browser.click(&cell(2));
    browser.click(&cell(4));
    assert!(browser.text("#error").contains("5 is illegal here"));
    browser.screenshot("calculator");
    [5, 2].iter().for_each(|key| browser.click(&cell(key)));
    assert_eq!(browser.text("#status"), "You win, after 6 presses.");

    browser.open("/play/pebbles?rows=2&cols=3");
    [1, 2, 5, 0, 3, 4].iter().for_each(|square| browser.click(&cell(square)));
    browser.screenshot("pebbles");
    assert!(browser.text("#status").starts_with("You win"));

    browser.open("/play/spinpossible?board=-3+6+2/4+5+1/7+8+9");
    browser.drag(&cell(1), &cell(2));
    browser.click("#hint");
    browser.click(&cell(5));
    browser.screenshot("spinpossible");
    browser.click(&cell(2));
    browser.drag(&cell(2), &cell(0));
    assert_eq!(browser.text("#status"), "You win, after 3 spins.");
}

#[test]
#[ignore = "needs Chromium"]
fn hints_undo_sharing_the_form_and_the_keyboard() {
    let browser = Browser::start();
    browser.open("/play/calculator");
    browser.click("#hint");
    browser.click("#hints button");
    let shared = browser.eval("location.href");
    browser.click("#undo");
    assert_eq!(browser.text("#status"), "It is your turn.");
    browser.open("/");
    browser.visit(shared.as_str().unwrap());
    assert_eq!(browser.text("#status"), "2 presses so far.");

    // From 7: right, right and down is 6; the focus stays there, and up is 9.
    browser.eval(&format!("document.querySelector({:?}).focus()", cell(0)));
    browser.press(&format!("\u{e014}\u{e014}\u{e015}{ENTER}"));
    browser.press(&format!("\u{e013}{ENTER}"));
    assert!(browser.text("#status").starts_with("You win"));

    browser.open("/play/nim");
    browser.click("summary");
    browser.act("[data-param=heaps]", "value", json!({"text": format!("<b>{ENTER}")}));
    assert!(
        !browser.text("#error").is_empty()
            && browser.eval("document.querySelector('#error b')").is_null()
    );
    browser.act("[data-param=heaps]", "clear", json!({}));
    browser.act("[data-param=heaps]", "value", json!({"text": format!("1{ENTER}")}));
    browser.click("#options button");
    assert!(browser.text("#status").starts_with("You win"));
}

#[test]
#[ignore = "needs Chromium"]
fn steppers_on_a_phone_in_the_dark_and_from_disk() {
    let browser = Browser::start();
    let shown_step = || browser.text(".step:not([hidden])");
    browser.open("/play/barman?glasses=8");
    browser.click("#best");
    (0..3).for_each(|_| browser.click(".stepper .primary"));
    assert!(shown_step().starts_with("Round 3"));
    browser.screenshot("best-play");

    browser.emulate(360, 760, "dark");
    browser.open("/play/barman?glasses=3");
    browser.screenshot("phone");
    browser.click("details:nth-of-type(2) summary");
    browser.click("[data-strategy=flip-wrong]");
    (0..2).for_each(|_| browser.click(".stepper .primary"));
    assert!(shown_step().contains("go on for ever"));
    browser.screenshot("phone-counterexample");
    assert_eq!(browser.eval("document.documentElement.scrollWidth"), 360);

    let desk = Desk::new();
    desk.write("x.ron", r#"(puzzle: "calculator", ask: Solve)"#);
    desk.run("run . --html report").exits(0);
    browser.visit(&format!("file://{}", desk.path("report/index.html").display()));
    browser.click(".scenarios a");
    browser.click(".stepper .primary");
    assert!(shown_step().starts_with("Round 1"));
}
