// Connects the editor's commands and events to the source that the panel shows. All judging is the `judge` command's.

import * as vscode from "vscode";

import { act, isProgram, pickCase } from "./actions";
import { withoutLinks } from "./command";
import { Companion } from "./companion";
import { Findings } from "./findings";
import { Panel, VIEW } from "./panel";
import { words } from "./settings";
import { Source } from "./source";
import type { FromPanel } from "./state";

async function tellingErrors(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    void vscode.window.showErrorMessage(withoutLinks(error instanceof Error ? error.message : String(error)));
  }
}

export function activate({ extensionUri, subscriptions }: vscode.ExtensionContext): void {
  const sources = new Map<string, Source>();
  const findings = new Findings();
  const perform = (source: Source, request: FromPanel) => act(source, request, panel, extensionUri);
  const panel: Panel = new Panel(extensionUri, (request) => {
    // What was typed belongs to the source that the panel showed then.
    const source = "uri" in request ? sources.get(request.uri) : panel.source;
    void tellingErrors(async () => source && perform(source, request));
  });

  const onChange = (source: Source) => {
    if (source === panel.source) {
      panel.changed();
      findings.show(source);
    }
  };
  const show = (uri: vscode.Uri): Source => {
    const source = sources.get(uri.toString()) ?? new Source(uri, onChange);
    sources.set(uri.toString(), source);
    if (source !== panel.source) {
      panel.show(source);
      findings.show(source);
    }
    return source;
  };
  const followEditor = (editor?: vscode.TextEditor) => {
    const uri = editor?.document.uri;
    if (uri?.scheme === "file" && isProgram(uri.path)) {
      show(uri);
    }
  };
  const forget = ({ uri }: vscode.TextDocument) => {
    const source = sources.get(uri.toString());
    source?.stop();
    sources.delete(uri.toString());
    if (source && source === panel.source) {
      panel.show(undefined);
      findings.show(undefined);
      followEditor(vscode.window.activeTextEditor);
    }
  };

  /** The open file, which is given a name first if it has none. Beside a header or a case, the source in the panel. */
  const meantSource = async (): Promise<Source | undefined> => {
    // A tab is in front a moment before its editor is.
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    let uri = tab instanceof vscode.TabInputText ? tab.uri : vscode.window.activeTextEditor?.document.uri;
    if (uri?.scheme === "untitled") {
      uri = await vscode.workspace.save(uri);
      if (!uri) {
        return undefined;
      }
    }
    if (uri?.scheme === "file" && (isProgram(uri.path) || !panel.source)) {
      return show(uri);
    }
    if (!panel.source) {
      throw new Error(words().noSource);
    }
    return panel.source;
  };
  const command = (name: string, takesFocus: boolean, work: (source: Source) => unknown) =>
    vscode.commands.registerCommand(`judge.${name}`, () =>
      tellingErrors(async () => {
        const source = await meantSource();
        await panel.reveal(takesFocus);
        await (source && work(source));
      }),
    );

  const companion = new Companion(async (uri) => {
    await vscode.window.showTextDocument(uri, { preview: false });
    await show(uri).list();
    await panel.reveal(false);
  });
  const startAfresh = () => {
    panel.show(panel.source);
    companion.startQuietly();
  };

  subscriptions.push(
    panel,
    findings,
    companion,
    { dispose: () => sources.forEach((it) => it.stop()) },
    vscode.window.registerWebviewViewProvider(VIEW, panel, { webviewOptions: { retainContextWhenHidden: true } }),
    vscode.languages.registerCodeActionsProvider({ scheme: "file" }, findings, { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] }),
    vscode.window.onDidChangeActiveTextEditor(followEditor),
    vscode.workspace.onDidCloseTextDocument(forget),
    vscode.workspace.onDidGrantWorkspaceTrust(startAfresh),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("judge") && startAfresh()),
    command("run", false, (source) => source.judge()),
    command("addCase", true, (source) => perform(source, { type: "addCase" })),
    command("stress", false, (source) => perform(source, { type: "stress" })),
    command("bundle", false, (source) => perform(source, { type: "bundle" })),
    command("thorough", true, () => panel.tell({ type: "focus", on: "constraints" })),
    command("debug", false, async (source) => {
      const name = await pickCase(source);
      await (name && perform(source, { type: "debug", case: name }));
    }),
    vscode.commands.registerCommand("judge.stop", () => sources.forEach((it) => it.stop())),
    vscode.commands.registerCommand("judge.listen", () => void tellingErrors(() => companion.start())),
  );
  followEditor(vscode.window.activeTextEditor);
  companion.startQuietly();
}
