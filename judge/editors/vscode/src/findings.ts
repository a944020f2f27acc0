// Puts causes on their lines, and offers suggested fixes there.

import * as path from "node:path";
import * as vscode from "vscode";

import type { Cause, Fix } from "./events";
import { words } from "./settings";
import type { Source } from "./source";

const COMPILER_ERROR = /^(?<file>.+?):(?<line>\d+):(?:\d+:)? (?:fatal )?error: (?<message>.+)$/gm;
const LINE_END = 10_000;

export class Findings implements vscode.CodeActionProvider, vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection("judge");
  private source?: Source;
  private shown = "";

  /** Only those of the source in the panel are shown. */
  show(source: Source | undefined): void {
    this.source = source;
    const [causes, fixes] = source ? [causesOf(source), fixesOf(source)] : [[], []];
    const summary = JSON.stringify([source?.folder, causes, fixes]);
    if (summary === this.shown) {
      return;
    }
    this.shown = summary;
    this.diagnostics.clear();
    if (source) {
      const entry = (found: Cause, severity: vscode.DiagnosticSeverity): [vscode.Uri, vscode.Diagnostic[]] => {
        const uri = uriOf(source, found.file);
        const diagnostic = new vscode.Diagnostic(rangeOf(uri, found.line ?? 1), found.message, severity);
        return [uri, [Object.assign(diagnostic, { source: "judge" })]];
      };
      this.diagnostics.set([
        ...causes.filter((it) => it.line).map((it) => entry(it, vscode.DiagnosticSeverity.Error)),
        ...fixes.map((it) => entry({ ...it, message: words().passesWith(it.after.trim()) }, vscode.DiagnosticSeverity.Warning)),
      ]);
    }
  }

  provideCodeActions(document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    const source = this.source;
    if (!source) {
      return [];
    }
    const isHere = (fix: Fix) => uriOf(source, fix.file).toString() === document.uri.toString() && fix.line === range.start.line + 1;
    return fixesOf(source).filter(isHere).flatMap((fix) => {
      const edit = editFor(document, fix);
      const action = new vscode.CodeAction(words().changeTo(fix.after.trim()), vscode.CodeActionKind.QuickFix);
      return edit ? [Object.assign(action, { edit })] : [];
    });
  }

  dispose(): void {
    this.diagnostics.dispose();
  }
}

export async function applyFix(source: Source, fix: Fix): Promise<void> {
  const edit = editFor(await reveal(source, fix), fix);
  if (!edit) {
    throw new Error(words().lineChanged(fix.line));
  }
  await vscode.workspace.applyEdit(edit);
}

export async function reveal(source: Source, { file, line }: Cause | Fix): Promise<vscode.TextDocument> {
  const uri = uriOf(source, file);
  const { start } = rangeOf(uri, line ?? 1);
  return (await vscode.window.showTextDocument(uri, { selection: new vscode.Range(start, start) })).document;
}

/** None, once the line is no longer the one that was judged. */
function editFor(document: vscode.TextDocument, fix: Fix): vscode.WorkspaceEdit | undefined {
  const line = document.lineAt(Math.min(fix.line, document.lineCount) - 1);
  if (line.text !== fix.before) {
    return undefined;
  }
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, line.range, fix.after);
  return edit;
}

function causesOf({ state }: Source): Cause[] {
  const all = [state, ...state.cases].flatMap((it) => it.cause ?? []);
  // A counterexample often has the same cause as a case.
  const causes = all.filter((cause) => all.find((it) => it.file === cause.file && it.line === cause.line) === cause);
  const errors = state.verdict === "CE" ? [...(state.message ?? "").matchAll(COMPILER_ERROR)] : [];
  const ofCompiler = errors.map(({ groups = {} }) => ({ file: groups.file ?? "", line: Number(groups.line), message: groups.message ?? "" }));
  return [...causes, ...ofCompiler.filter((error) => causes.every((it) => it.line !== error.line))];
}

function fixesOf({ state }: Source): Fix[] {
  return state.cases.flatMap((it) => it.fix ?? []);
}

function uriOf(source: Source, file: string): vscode.Uri {
  // The judge names a workspace's solution from where it stands, which may be above a link.
  return path.basename(file) === source.state.file ? source.uri : vscode.Uri.file(path.resolve(source.folder, file));
}

function rangeOf(uri: vscode.Uri, line: number): vscode.Range {
  const document = vscode.workspace.textDocuments.find((it) => it.uri.toString() === uri.toString());
  const index = Math.max(line - 1, 0);
  const indent = document && index < document.lineCount ? document.lineAt(index).firstNonWhitespaceCharacterIndex : 0;
  return new vscode.Range(index, indent, index, LINE_END);
}
