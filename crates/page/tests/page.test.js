// The page as people use it: served and static, in each browser. `.ci/page` sets these variables.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";

import { BROWSERS, Visitor, cell, host, serve } from "./visitor.js";

const { OUTWIT, OUTWIT_IN_PYTHON, SITE, SINGLE_FILE } = process.env;
const PLACES = { served: () => serve(OUTWIT), static: () => host(SITE) };
const PHONE = { width: 360, height: 740 };
const MARKUP = "<img src=x id=planted>";

/** Each is run wherever the page is kept. */
const VISITS = {
  async "the four sources are won by clicks"(person) {
    await person.visit(person.place.home);
    await person.visit(await person.page.$eval(".gallery a", (link) => link.href));
    for (let round = 0; round < 4; round++) {
      await person.page.waitForFunction(() => !document.getElementById("board").style.height);
      const wrong = await person.page.$$eval("#board .down", (cells) => cells.map((it) => it.dataset.cell));
      await person.tap(...wrong.map(cell));
      await person.click("#confirm");
    }
    await person.sees("#status", "You win, after 4 rounds.");

    await person.open("calculator");
    await person.click(cell(2), cell(4));
    await person.sees("#error", "5 is illegal here");
    await person.click(cell(5), cell(2));
    await person.sees("#status", "You win, after 6 presses.");

    await person.open("pebbles", "?rows=1&cols=2");
    await person.click(cell(0), cell(1), cell(1), cell(0));
    await person.sees("#status", "You win");

    await person.open("spinpossible", "?board=-3+6+2/4+5+1/7+8+9");
    await person.drag(cell(1), cell(2));
    await person.click(cell(5), cell(2));
    await person.drag(cell(2), cell(0));
    await person.sees("#status", "You win, after 3 spins.");
  },

  async "a word is typed or clicked"(person) {
    await person.open("wordle", "?secrets=tat,tar");
    await person.tabTo("#board");
    await person.press("t", "r", "Backspace", "a", "t");
    await person.sees("#instruction", "T A T");
    await person.press("Enter");
    await person.sees("#seen", "GG-");
    await person.click(cell(4), cell(10), cell(3), "#confirm");
    await person.sees("#status", "You win, after 2 guesses.");
  },

  async "quick clicks all count, and a double click counts once"(person) {
    await person.open("sliding", "?board=0+1+2/4+5+3/7+8+6");
    const spots = await Promise.all([1, 2, 5, 8].map(cell).map(person.spot));
    for (const spot of spots) await person.page.mouse.click(...spot);
    await person.sees("#status", "You win, after 4");

    await person.open("nim");
    await person.page.mouse.click(...(await person.spot("#board .target")), { count: 2, delay: 40 });
    await person.settle();
    assert.equal((await person.moves()).length, 1);
  },

  async "after Back in an animation or a hint, the game that is shown is the one that is played"(person) {
    await person.open("barman");
    await person.click("#parameters summary");
    await person.fill("[data-param=glasses]", "8");
    await person.click("#new");
    await person.tap(cell(0), "#confirm", "#hint");
    await person.page.evaluate(() => history.back());
    await person.page.waitForFunction(() => document.querySelectorAll("#board.live .cell").length === 4);
    await person.click(cell(0), "#confirm");
    assert.deepEqual(await person.moves(), ["1000"]);
    assert.equal(await person.count("#hints button"), 0);
  },

  async "a bad value in mid-game is marked at its field, and the game goes on"(person) {
    await person.open("calculator");
    await person.click(cell(2), "#parameters summary");
    const address = await person.page.evaluate(() => location.href);
    await person.fill("[data-param]", MARKUP);
    await person.click("#new");
    assert.ok(await person.isInView("[data-problem]:not(:empty)"));
    assert.equal(await person.page.evaluate(() => location.href), address);
    assert.equal(await person.count("#planted"), 0);
    await person.click(cell(5), cell(2));
    await person.sees("#status", "You win");
  },

  async "a restart has new dice and can be undone, and a double click does not reach it"(person) {
    const seed = () => person.page.evaluate(() => new URLSearchParams(location.hash.slice(1)).get("seed"));
    await person.open("pig", "?goal=9#seed=1");
    await person.click(cell(0), "#restart");
    assert.deepEqual(await person.moves(), []);
    assert.notEqual(await seed(), "1");
    await person.click("#undo");
    assert.deepEqual([await person.moves(), await seed()], [["roll"], "1"]);

    await person.open("tic-tac-toe");
    await person.sees("#instruction", "in red");
    await person.click(cell(0));
    assert.equal(await person.count("#board .latest"), 1);
    await person.page.evaluate(() => {
      const at = { bubbles: true, clientX: 1, clientY: 1, detail: 1 };
      const restart = document.getElementById("restart");
      const { x, y } = document.querySelector("#board .cell").getBoundingClientRect();
      Object.assign(at, { clientX: x + 9, clientY: y + 9 });
      for (const name of ["pointerdown", "pointerup"]) {
        document.getElementById("board").dispatchEvent(new PointerEvent(name, at));
      }
      restart.dispatchEvent(new MouseEvent("click", at));
    });
    await person.settle();
    assert.equal((await person.moves()).length, 1);
  },

  async "a refused move keeps its picks, and a large disc does not move a small one"(person) {
    await person.open("coins", "?coins=4");
    await person.click(cell(0), cell(1), cell(6), "#confirm");
    await person.sees("#error", "the same number of coins");
    assert.equal(await person.count('#board [aria-pressed="true"]'), 3);

    await person.open("hanoi", "?discs=2#m=A+to+B");
    await person.drag(cell(3), cell(4));
    await person.sees("#error", "A to B is illegal");
  },

  async "the form shows what is in force, and a link keeps its game and its warning"(person) {
    await person.open("nim", "?heaps=1,2,2");
    await person.page.select("[data-game=side]", "second");
    await person.sees("#status", "1 move so far.");
    await person.page.evaluate(() => history.back());
    await person.page.waitForFunction(() => document.querySelector("[data-game=side]").value === "");

    await person.open("tic-tac-toe", "#imperfect=1&m=centre&r=top");
    await person.sees("#caveat", "out of reach");
    await person.page.evaluate(() => {
      history.replaceState = () => {
        delete history.replaceState;
        throw new DOMException("Too often", "SecurityError");
      };
    });
    await person.click(cell(0));
    await person.sees("#status", "4 moves so far.");
    await person.page.waitForFunction(() => location.hash.includes("top+left"));
  },

  async "a link holds the game, whatever is added to it"(person) {
    await person.open("calculator", "?utm_source=mail");
    await person.click("#hint", "#hints button");
    const link = await person.page.evaluate(() => location.href);
    await person.click("#undo");
    await person.sees("#status", "It is your turn.");
    await person.open("nim", "#side=second");
    await person.sees("#status", "1 move so far.");
    await person.visit(link);
    await person.sees("#status", "2 presses so far.");
  },

  async "the keyboard alone wins a game"(person) {
    await person.open("calculator");
    await person.tabTo("#board");
    await person.press("ArrowRight", "ArrowRight", "Enter");
    await person.press("ArrowDown", "Enter");
    await person.press("ArrowUp", " ");
    await person.sees("#status", "You win");
    await person.tabTo("#best");
    await person.press("Enter");
    await person.press("Enter", "ArrowRight");
    await person.sees("#shown output", "Step 3 of");
  },

  async "on a phone, results are in view and buttons stay put"(person) {
    await person.page.setViewport(PHONE);
    await person.open("barman");
    await person.sees("#optimum", "4 rounds");
    const [withOptimum, without] = await person.page.$eval("#optimum", (it) => {
      const before = it.offsetHeight;
      it.replaceChildren();
      return [before, it.offsetHeight];
    });
    assert.equal(without, withOptimum);
    await person.open("barman", "?glasses=8");
    await person.click("#new");
    assert.ok(await person.isInView("#board"));
    await person.click("#best");
    const next = await person.spot(".stepper .primary");
    await person.tap(".stepper .primary", ".stepper .primary");
    await person.sees(".step.current", "Round 2");
    assert.deepEqual(await person.spot(".stepper .primary"), next);
    for (const question of ["odds", "explain"]) {
      await person.open(question === "odds" ? "four-glasses" : "coins");
      await person.click("#questions summary", `[data-ask=${question}]`);
      assert.ok(await person.isInView("#shown .verdict"));
      assert.ok(!(await person.overflows()));
    }
  },

  async "a line of the strategy is followed on the board"(person) {
    for (const [puzzle, rest] of [["coins"], ["calculator"], ["barman"], ["nim", "?heaps=2,2"]]) {
      await person.open(puzzle, rest);
      await person.click("#questions summary", "[data-ask=explain]");
      await person.page.$$eval("#shown details", (all) => all.forEach((it) => (it.open = true)));
      await person.page.$$eval("#shown button.move", (all) => (all.at(-1).id = "last"));
      const move = await person.text("#last");
      await person.click("#last");
      await person.sees("#hints", move);
      await person.click("#resume");
      assert.ok(await person.isInView("#last"));
      await person.click("#hints button");
      assert.equal((await person.moves()).at(-1), move);
      await person.sees("#status", "You win");
    }
  },

  async "where perfect play is out of reach there is still a game, and work can be stopped"(person) {
    await person.open("connect-four", "?rows=7&cols=8");
    await person.click(cell(3));
    await person.sees("#caveat", "out of reach");
    await person.click("#questions summary");
    await person.tap("[data-ask=explain]");
    await person.page.waitForSelector("#stop", { visible: true });
    await person.click("#stop", "#undo");
    await person.sees("#status", "It is your turn.");
  },
};

for (const [browserName, launch] of Object.entries(BROWSERS)) {
  describe(browserName, () => {
    let browser;
    const folder = mkdtempSync(join(tmpdir(), "outwit-"));
    const onDisk = (path) => ({ home: pathToFileURL(path).href });
    before(async () => (browser = await launch()));
    after(async () => {
      await browser?.close();
      rmSync(folder, { recursive: true });
    });

    for (const [placeName, open] of Object.entries(PLACES)) {
      describe(placeName, () => {
        let place;
        before(async () => (place = await open()));
        after(() => place.close());
        for (const [name, visit] of Object.entries(VISITS)) {
          it(name, async (test) => visit(await Visitor.arrive(test, browser, place)));
        }
      });
    }

    it("one file plays from disk", async (test) => {
      const person = await Visitor.arrive(test, browser, onDisk(SINGLE_FILE));
      await person.visit(person.place.home);
      await person.sees("#optimum", "16 moves");
      await person.click("#hint", "#hints button");
      await person.sees("#status", "2 moves so far.");
    });

    it("a report steps through a play from disk", async (test) => {
      writeFileSync(join(folder, "x.ron"), `(puzzle: "calculator", about: "${MARKUP}", ask: Solve)`);
      execFileSync(OUTWIT, ["run", "x.ron", "--html", "report"], { cwd: folder });
      const person = await Visitor.arrive(test, browser, onDisk(join(folder, "report/index.html")));
      await person.visit(person.place.home);
      await person.visit(await person.page.$eval(".scenarios a", (link) => link.href));
      await person.click(".stepper .primary");
      await person.sees(".step.current", "Round 1");
      assert.equal(await person.count("#planted"), 0);
    });

    it("a handout loses no word on paper", { skip: browserName !== "Chromium" }, async (test) => {
      const place = await serve(OUTWIT);
      test.after(place.close);
      const person = await Visitor.arrive(test, browser, place);
      const outwit = (...words) => execFileSync(OUTWIT, words, { cwd: folder });
      const printsWhole = async (selector) => {
        const letters = (text) => [...text.normalize("NFKC").replace(/[^a-z]/gi, "")].length;
        const shown = await person.page.$$eval(selector, (all) => all.map((it) => it.textContent));
        assert.ok(shown.length > 10, person.page.url());
        for (const format of ["A4", "Letter"]) {
          const input = await person.page.pdf({ format });
          const printed = execFileSync("pdftotext", ["-raw", "-", "-"], { input }).toString();
          const joined = printed.normalize("NFKC").replace(/\s/g, "");
          const lost = shown.filter((text) => !joined.includes(text.normalize("NFKC").replace(/\s/g, "")));
          assert.deepEqual(lost, [], `${person.page.url()} on ${format}`);
          assert.ok(letters(printed) >= letters(shown.join("")), `${person.page.url()} on ${format}`);
        }
      };
      const openFile = (name) => person.page.goto(pathToFileURL(join(folder, name)).href);
      for (const puzzle of ["coins", "tic-tac-toe", "four-glasses"]) {
        for (const [format, selector] of [["svg", "text:not(.scene *)"], ["html", "h1, .move"]]) {
          writeFileSync(join(folder, `tree.${format}`), outwit("explain", puzzle, "--format", format));
          await openFile(`tree.${format}`);
          await printsWhole(selector);
        }
      }
      outwit("solve", "hanoi", "discs=6", "--svg", "play.svg");
      await openFile("play.svg");
      await printsWhole("text:not(.scene *)");

      await person.open("coins");
      await person.click("#questions summary", "[data-ask=explain]");
      await printsWhole("h1, #shown .move");
      await person.page.evaluate(() => {
        URL.createObjectURL = (blob) => {
          window.saved = blob.text();
          return "#";
        };
      });
      await person.click("#download");
      writeFileSync(join(folder, "saved.html"), await person.page.evaluate(() => window.saved));
      await openFile("saved.html");
      await printsWhole("h1, .move");
    });

    it("the text of a puzzle in Python stays text", async (test) => {
      const place = await serve(OUTWIT_IN_PYTHON, "--load", new URL("markup.py", import.meta.url).pathname);
      test.after(place.close);
      const person = await Visitor.arrive(test, browser, place);
      const isText = async (selector) => {
        await person.sees(selector, MARKUP);
        assert.equal(await person.count("#planted"), 0);
      };
      await person.visit(place.home);
      await isText("main");
      await person.open("markup");
      await person.click("#hint", "#hints button", "#questions summary");
      for (const selector of ["#board", "#log", "#instruction"]) await isText(selector);
      for (const button of ["#best", "[data-ask=explain]", "[data-ask=verify]"]) {
        await person.click(button);
        await isText("#shown");
      }
    });
  });
}
