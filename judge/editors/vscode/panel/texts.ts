// Shows a case's texts: inputs, outputs with their differences, and what was found out about a failure.

import type { Cause, DiffRow, Excerpt, FailingTest } from "../src/events";
import type { FromPanel, ShownCase } from "../src/state";
import type { Words } from "../src/words";
import { button, type Child, make } from "./page";

export function block(title: string, ...content: Child[]): HTMLElement {
  return make("div", "block", make("h3", "", title), ...content);
}

/** It can take the focus, so that the keyboard can scroll it. */
export function text(...content: Child[]): HTMLElement {
  return Object.assign(make("pre", "", ...content), { tabIndex: 0 });
}

export function lines(title: string, shown: string[] | undefined): Child {
  return Boolean(shown?.length) && block(title, text(shown?.join("\n")));
}

/** The rows of a diff take the place of their lines. */
export function excerpt(title: string, shown: Excerpt, marked: DiffRow[], open: FromPanel | undefined, words: Words): HTMLElement {
  const rows = shown.text.replace(/\r?\n$/, "").split(/\r?\n/).flatMap((line, index) => {
    const row = marked.find((it) => it.line === index + 1);
    return [index > 0 && "\n", row ? make("span", "differs", ...parts(row)) : line];
  });
  const content = shown.text ? text(...rows, shown.clipped && "\n…") : !shown.clipped && text(make("i", "", words.nothing));
  return block(title, content, shown.clipped && shown.path && open && button(words.openWhole, open, "link"));
}

function parts(row: DiffRow): Child[] {
  return row.parts.map((part, index) => (index % 2 ? part && make("mark", "", part) : part));
}

export function difference(rows: DiffRow[] | undefined, words: Words): Child {
  const signs = { both: " ", expected: "-", output: "+" };
  const width = String(rows?.at(-1)?.line).length;
  const shown = rows?.map((row) => make("div", `row ${row.side}`, `${String(row.line).padStart(width)} ${signs[row.side]} `, ...parts(row)));
  const title = `${words.difference} (- ${words.expected}, + ${words.output})`;
  return shown?.length ? block(title, text(...shown)) : undefined;
}

/** The judge puts code between backticks. */
export function withCode(message: string): Child[] {
  return message.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", "", part) : part));
}

export function cause(found: Cause | undefined, name: string | undefined, words: Words): Child {
  const place = found?.line !== undefined && button(words.line(found.line), { type: "reveal", case: name }, "link");
  return found && make("p", "cause", place, place && " ", ...withCode(found.message));
}

export function failingTest(test: FailingTest | undefined, words: Words): Child {
  const texts = test && [lines(words.input, test.input), lines(words.expected, test.expected), lines(words.output, test.output)];
  const told = test && make("p", "", words.wrongTest(test.index, test.count), test.passes_alone && ` ${words.passesAlone}`);
  return texts && make("div", "test", told, make("div", "blocks", ...texts));
}

export function fix({ fix: found, name }: ShownCase, words: Words): Child {
  const change = found && text(make("div", "row output", `- ${found.before.trim()}`), make("div", "row expected", `+ ${found.after.trim()}`));
  return found && make("div", "fix", make("p", "", `${words.line(found.line)}: ${words.passesWith("")}`), change, button(words.applyFix, { type: "applyFix", case: name }));
}
