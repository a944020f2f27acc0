// What the commands and the panel's buttons do to a source.

import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";

import * as caseFiles from "./caseFiles";
import { applyRemedy, printedBy } from "./command";
import { debugCase } from "./debugging";
import { applyFix, reveal } from "./findings";
import type { Panel } from "./panel";
import { words } from "./settings";
import type { Source } from "./source";
import { COUNTEREXAMPLE, type FromPanel, isFailure } from "./state";

const PROGRAM = /\.(c|cc|cpp|cxx|py|rs|java|kt|go|js|pas)$/i;

export function isProgram(file: string): boolean {
  return PROGRAM.test(file);
}

export async function act(source: Source, request: FromPanel, panel: Panel, extension: vscode.Uri): Promise<void> {
  const { state } = source;
  const shown = state.cases.find((it) => "case" in request && it.name === request.case);
  const add = async (write: (place: caseFiles.Place) => Promise<void>) => {
    const name = await source.addCase(write);
    if (name !== undefined) {
      panel.tell({ type: "focus", on: { case: name } });
    }
    return name;
  };
  switch (request.type) {
    case "runAll":
      return source.judge();
    case "run":
      return source.judge(request.case);
    case "stop":
      source.stop();
      return;
    case "thorough":
      return source.checkThoroughly(request.constraints);
    case "stress":
      return stressTest(source);
    case "bundle":
      await vscode.workspace.saveAll(false);
      await vscode.env.clipboard.writeText(await printedBy(source.folder, ["bundle", source.uri.fsPath]));
      void vscode.window.showInformationMessage(words().copied);
      return;
    case "debug":
      return debugCase(source, request.case, extension);
    case "addCase":
      await add((place) => caseFiles.addCase(place, ""));
      return;
    case "copy":
      await add(async (place) => shown?.stored && caseFiles.copyCase(place, shown.stored));
      return;
    case "saveCounterexample": {
      const { stress } = state;
      // A second click must not add a second case.
      state.stress = undefined;
      state.cases = state.cases.filter((it) => it.stored ?? it.name !== COUNTEREXAMPLE);
      const name = stress && (await add((place) => caseFiles.addCase(place, stress.input, stress.expected)));
      return name === undefined ? undefined : source.judge(name);
    }
    case "edit":
      if (!(await source.typeInto(request.case, request.part, request.text))) {
        panel.tell({ type: "discardTyping" });
        throw new Error(words().changedElsewhere(request.case));
      }
      return;
    case "delete":
      await (shown?.stored && caseFiles.deleteCase(shown.stored));
      await source.list();
      return;
    case "open": {
      const details = shown?.result?.details;
      const file = request.part === "output" ? details?.printed?.stdout.path : (shown?.stored?.[request.part].path ?? details?.input_path);
      await (file && vscode.commands.executeCommand("vscode.open", vscode.Uri.file(path.resolve(source.folder, file))));
      return;
    }
    case "reveal": {
      const { cause } = shown ?? state;
      await (cause && reveal(source, cause));
      return;
    }
    case "applyFix":
      return shown?.fix && applyFix(source, shown.fix);
    case "remedy":
      if (state.obstacle && (await applyRemedy(state.obstacle))) {
        state.obstacle = undefined;
        await source.list();
      }
  }
}

/** The failing ones come first. */
export async function pickCase(source: Source): Promise<string | undefined> {
  await source.list();
  const cases = source.state.cases.filter((it) => it.stored);
  cases.sort((a, b) => Number(isFailure(b.result?.verdict)) - Number(isFailure(a.result?.verdict)));
  const items = cases.map((it) => ({ label: it.name, description: it.result?.verdict }));
  return (await vscode.window.showQuickPick(items, { title: words().askCase }))?.label;
}

async function stressTest(source: Source): Promise<void> {
  const others = (await fs.readdir(source.folder)).filter((it) => isProgram(it) && it !== source.state.file);
  const pick = async (flag: string, title: string, files: string[], none: string) => {
    const items = [...files.map((file) => ({ label: file, flags: [`${flag}=.${path.sep}${file}`] })), { label: none, flags: [] }];
    return (await vscode.window.showQuickPick(items, { title }))?.flags;
  };
  const generators = others.filter((it) => /gen|rand|^(data|make)/i.test(it));
  const isLikely = (file: string) => Number(/brute|baoli|naive|slow|std|^bf|暴力|标程/i.test(file));
  const references = others.filter((it) => !generators.includes(it)).sort((a, b) => isLikely(b) - isLikely(a));

  const reference = await pick("--reference", words().askReference, references, words().ownReference);
  const generator = reference && generators.length > 0 ? await pick("--generator", words().askGenerator, generators, words().noGenerator) : [];
  if (reference && generator) {
    await source.stressTest([...reference, ...generator]);
  }
}
