// The answer as one file, which looks as it does on paper and needs no script.
import { all, element } from "./dom.js";

/** @param {CSSRule} rule */
function asOnPaper(rule) {
  const isForPrint = rule instanceof CSSMediaRule && rule.conditionText === "print";
  return isForPrint ? [...rule.cssRules].map((inner) => inner.cssText) : [rule.cssText];
}

/** Downloads the puzzle's name, its rules and the answer that is shown. */
export function saveHandout() {
  const parts = all(document, ".masthead h1, .about, #shown").map((part) => part.cloneNode(true));
  const main = element("main", ...parts);
  all(main, "#shown > .buttons, .controls").forEach((part) => part.remove());
  all(main, "details").forEach((part) => part.setAttribute("open", ""));
  all(main, "button.move").forEach((move) => move.replaceWith(Object.assign(element("b", ...move.childNodes), { className: "move" })));
  all(main, "button").forEach((button) => button.replaceWith("…"));
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const head = element("head", element("title", document.title), element("style", rules.flatMap(asOnPaper).join("\n")));
  const text = `<!DOCTYPE html><meta charset="utf-8">${head.innerHTML}${main.outerHTML}`;
  const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
  Object.assign(element("a"), { href, download: "handout.html" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
