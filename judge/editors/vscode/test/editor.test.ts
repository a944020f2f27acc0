// The tests share one editor, and run in order. Each has a folder of its own.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { after, before, test } from "node:test";

import { Editor, TOOLS, until } from "./editor";

const HOME = "我的 题目";
const SUM = "a, b = map(int, input().split())\nprint(a + b)\n";
const editor = new Editor();

/** Returns the way to name a file in that folder. */
function folder(name: string, files: Record<string, string>): (file: string) => string {
  const place = (file: string) => `${HOME}/${name}/${file}`;
  editor.write(Object.fromEntries(Object.entries(files).map(([file, text]) => [place(file), text])));
  return place;
}

let hasFailed = false;

/** A failure leaves the editor in an unknown state, where each later test would only wait out its time. */
function check(name: string, steps: () => Promise<void>): void {
  void test(name, async (context) => {
    if (hasFailed) {
      context.skip();
      return;
    }
    await steps().catch(async (error: unknown) => {
      hasFailed = true;
      await editor.page.screenshot({ path: `out/${name}.png` });
      throw error;
    });
  });
}

const press = (label: string, within = editor.panel.locator("body")) => within.getByRole("button", { name: label, exact: true }).first().click();
const confirm = (label: string) => editor.page.locator(".monaco-dialog-box").getByRole("button", { name: label, exact: true }).click();
const gets = (name: string, verdict: string) => editor.shows(verdict, editor.case(name).locator(".verdict"));
const isIdle = () => editor.panel.getByRole("button", { name: "Judge", exact: true }).waitFor();

before(async () => {
  editor.write({ [`${HOME}/notes.txt`]: "", "contest/notes.txt": "" });
  // It stands for the Python Debugger extension, and starts the same debugpy.
  const debuggers = [{ type: "debugpy", label: "debugpy", program: `${TOOLS}/python/bin/debugpy-adapter`, languages: ["python"] }];
  const contributes = { debuggers, breakpoints: [{ language: "python" }] };
  const manifest = { name: "debugpy", publisher: "test", version: "1.0.0", engines: { vscode: "*" }, contributes };
  editor.write({ "extensions/test.debugpy-1.0.0/package.json": JSON.stringify(manifest) });
  await editor.start([HOME, "contest"]);
});
after(() => editor.stop());

check("nothing runs until the window is trusted", async () => {
  const at = folder("first", { "first.py": SUM, "1.in": "1 2\n", "1.out": "3\n" });
  await editor.judge(at("first.py"));
  await editor.shows("Restricted Mode");
  assert.equal(fs.existsSync(editor.path("cache")), false);

  await press("Manage Workspace Trust");
  await editor.page.locator(".workspace-trust-editor").getByRole("button", { name: /^Trust/ }).first().click();
  await editor.case("1").waitFor();
  await editor.page.locator(".monaco-modal-editor-block").getByRole("button", { name: /^Close Modal/ }).click();
  await editor.judge(at("first.py"));
  await gets("1", "AC");
});

check("one key saves and judges, and output stays text", async () => {
  const at = folder("keys", { "keys.py": "import sys\n", "1.in": "1\n", "1.out": "x 5\n", "2.in": "2\n", "2.out": "x <img>\n" });
  await editor.open(at("keys.py"));
  await editor.page.keyboard.press("Control+End");
  await editor.page.keyboard.insertText("print('x <img>'); print('<b>note</b>', file=sys.stderr)");
  await editor.page.keyboard.press("Control+Alt+j");
  await gets("1", "WA");
  await gets("2", "AC");
  assert.equal(await editor.case("1").locator("mark").first().innerText(), "<img>");
  assert.match(await editor.case("2").locator(".usage").innerText(), /ms · .* MiB/);

  await editor.case("2").locator(".toggle").press("Enter");
  await editor.shows("<b>note</b>", editor.case("2"));
  assert.equal(await editor.panel.locator("img, b").count(), 0);
});

check("cases are added, edited and deleted as files, by keyboard", async () => {
  const at = folder("edit", { "edit.py": SUM });
  await editor.judge(at("edit.py"));
  await editor.shows("no cases yet");
  await editor.command("Judge: Add a Case");
  await editor.case("edit_my-1").locator("textarea.input:focus").waitFor();
  await editor.page.keyboard.type("20 22");
  await editor.page.keyboard.press("Tab");
  await editor.page.keyboard.type("42");
  await editor.page.keyboard.press("Control+Alt+j");
  await gets("edit_my-1", "AC");
  assert.deepEqual([editor.read(at("edit_my-1.in")), editor.read(at("edit_my-1.out"))], ["20 22\n", "42\n"]);

  editor.write({ [at("2.in")]: "1 1\n", [at("2.out")]: "3\n" });
  await press("Run 2");
  await gets("2", "WA");
  await press("Delete", editor.case("2"));
  await confirm("Delete");
  await editor.case("2").waitFor({ state: "detached" });
  assert.deepEqual(fs.readdirSync(editor.path(at(""))).sort(), ["edit.py", "edit_my-1.in", "edit_my-1.out"]);
});

check("the cases of cph appear, also in a moved folder", async () => {
  const cph = JSON.stringify({ srcPath: "/elsewhere/cph.py", tests: [{ input: "4 5\n", output: "9\n" }] });
  const at = folder("cph", { "cph.py": SUM, ".cph/.cph.py_0123abcd.prob": cph });
  await editor.open(at("cph.py"));
  await editor.shows("4 5", editor.case("cph/1"));
  await press("Edit a copy");
  await until("the copy is written", () => editor.read(at("cph_my-1.out")) === "9\n");
  await press("Judge");
  await gets("cph/1", "AC");

  fs.renameSync(editor.path(at("")), editor.path(`${HOME}/moved`));
  await editor.command("View: Close All Editors");
  await editor.judge(`${HOME}/moved/cph.py`);
  await editor.shows("2 of 2 accepted");
});

check("a million lines are clipped, and open on request", async () => {
  const lines = "7\n".repeat(1_000_000);
  const at = folder("large", { "large.py": "import sys\nprint(sys.stdin.read() + '8')\n", "1.in": lines, "1.out": `${lines}9\n` });
  await editor.judge(at("large.py"));
  await gets("1", "WA");
  await editor.shows("1000001", editor.case("1").locator(".row.output"));
  assert.ok((await editor.panel.locator("body").innerText()).length < 5000);
  await editor.case("1").getByText("Open the whole file").last().click();
  await editor.page.locator(".tab.active", { hasText: "1.out" }).waitFor();
  await editor.command("Judge: Stop");
});

check("stopping leaves no case waiting", async () => {
  const cases = Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map((it) => [`${it}.in`, "\n"]));
  const at = folder("slow", { "slow.py": "import time\ntime.sleep(4)\n", ...cases });
  await editor.judge(at("slow.py"));
  await editor.shows("Judging…");
  await press("Stop");
  await editor.shows("not run", editor.case("9"));
  assert.equal(await editor.panel.getByText("waiting").count(), 0);
});

check("a cause and a compile error stand on their lines", async () => {
  const square = '#include <cstdio>\nint main() {\n    int n; scanf("%d", &n);\n    long long area = n * n;\n    printf("%lld\\n", area);\n}\n';
  const at = folder("cause", { "square.cpp": square, "typo.cpp": "int main() {\n    return zero;\n}\n", "1.in": "100000\n", "1.out": "10000000000\n" });
  await editor.judge(at("square.cpp"));
  await editor.shows("overflows", editor.case("1").locator(".cause"));
  await press("Line 4");
  await editor.shows("Ln 4", editor.page.locator(".statusbar"));
  await editor.page.locator(".squiggly-error").waitFor();

  await editor.judge(at("typo.cpp"));
  await editor.shows("CE");
  await editor.page.locator(".squiggly-error").waitFor();
  await editor.page.keyboard.press("F8");
  await editor.shows("zero", editor.page.locator(".marker-widget"));
  await editor.shows("Ln 2", editor.page.locator(".statusbar"));
});

check("a fix is applied only when it is chosen", async () => {
  const source = "n, k = map(int, input().split())\na = list(map(int, input().split()))\nprint(sum(x > k for x in a))\n";
  const cases = [["3 5", "5 6 1", 2], ["4 2", "2 2 2 9", 4], ["2 7", "1 3", 0], ["5 30", "10 30 50 20 40", 3], ["1 4", "8", 1], ["3 9", "9 8 7", 1]];
  const files = cases.flatMap(([head, list, answer], index) => [[`${index}.in`, `${head}\n${list}\n`], [`${index}.out`, `${answer}\n`]] as const);
  const at = folder("fix", { "fix.py": source, ...Object.fromEntries(files) });
  await editor.judge(at("fix.py"));
  await editor.shows("Apply this change");
  assert.equal(editor.read(at("fix.py")), source);

  await editor.page.keyboard.press("F8");
  await editor.page.keyboard.press("Control+.");
  await editor.shows("Change the line to", editor.page.locator(".action-widget"));
  await editor.page.keyboard.press("Enter");
  await editor.page.locator(".tab.active.dirty").waitFor();
  await editor.page.keyboard.press("Control+Alt+j");
  await editor.shows("6 of 6 accepted");
  assert.equal(editor.read(at("fix.py")), source.replace(">", ">="));
});

check("the failing one of several tests is shown", async () => {
  const source = "total = 0\nfor _ in range(int(input())):\n    input()\n    total += sum(map(int, input().split()))\n    print(total)\n";
  const at = folder("tests", { "tests.py": source, "1.in": "3\n2\n0 0\n3\n1 2 3\n1\n40\n", "1.out": "0\n6\n40\n" });
  await editor.judge(at("tests.py"));
  await editor.shows(/Test 3 of 3 .* left over/);
});

check("a counterexample becomes a case, and the last check takes constraints", async () => {
  const reading = "input()\na = list(map(int, input().split()))\n";
  const files = { "most.py": `${reading}print(max(0, *a))\n`, "brute.py": `${reading}print(max(a))\n`, "1.in": "4\n7 -2 7 3\n", "1.out": "7\n" };
  const at = folder("stress", files);
  await editor.open(at("most.py"));
  await editor.command("Judge: Check Before Submitting");
  await editor.panel.locator(".constraints:focus").waitFor();
  await editor.page.keyboard.type("1 <= n <= 9\n-9 <= a_i <= 9");
  await editor.page.keyboard.press("Tab");
  await editor.page.keyboard.press("Enter");
  await editor.shows("the stress test: FAILED");

  await press("Stress test");
  await editor.pick("brute.py");
  await press("Save as a case");
  await gets("most_my-1", "WA");
  assert.deepEqual([editor.read(at("most_my-1.in")), editor.read(at("most_my-1.out"))], ["1\n-1\n", "-1\n"]);
});

check("the bundled source is copied", async () => {
  const at = folder("bundle", { "whole.c": '#include "zero.h"\nint main(void) { return ZERO; }\n', "zero.h": "#define ZERO 0\n" });
  await editor.open(at("whole.c"));
  await editor.command("Judge: Copy the Source to Submit");
  await editor.shows("on the clipboard", editor.page.locator(".notifications-toasts"));
  assert.match(await editor.page.evaluate(() => navigator.clipboard.readText()), /#define ZERO 0[^]*int main/);
});

check("a debugger stops at a breakpoint, with the case as its input", async () => {
  const at = folder("debug", { "steps.py": SUM, "1.in": "1234 2\n", "1.out": "1236\n" });
  await editor.open(at("steps.py"));
  await editor.page.keyboard.press("ArrowDown");
  await editor.page.keyboard.press("F9");
  await editor.command("Judge: Debug a Case");
  await editor.page.getByText("Which case do you want to debug?").waitFor();
  await editor.pick("1");
  await editor.shows("1234", editor.page.locator(".debug-variables"));
  await editor.page.keyboard.press("Shift+F5");
  await editor.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
});

check("the judge is trusted only after asking", async () => {
  const at = folder("trust", { "trust.py": SUM, "1.in": "1 2\n", "1.out": "3\n", "judge.toml": "[language.cpp]\nflags = ['-I.']\n" });
  await editor.judge(at("trust.py"));
  await editor.shows("language.cpp.flags", editor.page.locator(".monaco-dialog-box"));
  await confirm("Cancel");
  assert.equal(fs.existsSync(editor.path("config/judge/trusted")), false);
  await press("Judge");
  await confirm("Trust");
  await gets("1", "AC");
});

check("a contest from Competitive Companion opens with its samples", async () => {
  await editor.command("Judge: Receive Problems");
  await editor.pick("contest");
  await editor.pick("python");
  await editor.shows("Companion", editor.page.locator(".statusbar"));
  for (const name of ["A. Sum", "B. Other"]) {
    const problem = { name, group: "Round 1", tests: [{ input: "6 7\n", output: "13\n" }], batch: { id: "1", size: 2 } };
    const headers = { "content-type": "application/json" };
    await fetch(`http://127.0.0.1:${editor.companionPort}/`, { method: "POST", headers, body: JSON.stringify(problem) });
  }
  await editor.page.locator(".tab", { hasText: "b-other" }).waitFor();
  await editor.page.locator(".tab.active", { hasText: "a-sum" }).waitFor();
  assert.equal(await editor.case("sample/1").locator("textarea.input").inputValue(), "6 7");
  await isIdle();
});

check("a missing or old command is explained, in either language", async () => {
  editor.write({ "old-judge": "#!/bin/sh\necho \"error: unexpected argument '--list' found\" >&2\nexit 2\n" });
  fs.chmodSync(editor.path("old-judge"), 0o755);
  editor.configure({ "judge.path": editor.path("old-judge") });
  await editor.shows(/too old[^]*pip install/);
  editor.configure({ "judge.path": editor.path("no-judge"), "judge.language": "zh" });
  await editor.shows(/不是 judge 命令[^]*pip install/);
});
