// Keeps `judge listen` running, and opens the problems that it receives.

import { existsSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";

import { applyRemedy, Blocked, follow, printedBy, withoutLinks } from "./command";
import type { JudgeEvent } from "./events";
import { setting, words } from "./settings";

const LANGUAGES = ["cpp", "c", "python", "java", "rust", "go", "kotlin"];
/** A contest's problems come one after another. */
const PAUSE_BETWEEN_CONTESTS_MS = 1500;

function isWorkspace({ uri }: vscode.WorkspaceFolder): boolean {
  const has = (name: string) => existsSync(path.join(uri.fsPath, name));
  return has("judge.toml") || (has("cases") && has("solutions"));
}

export class Companion implements vscode.Disposable {
  private readonly status = vscode.window.createStatusBarItem("judge.listening", vscode.StatusBarAlignment.Left);
  private stopper = new AbortController();
  private listening: Promise<unknown> = Promise.resolve();
  private lastReceived = 0;

  constructor(private readonly open: (source: vscode.Uri) => Promise<void>) {
    this.status.command = "judge.listen";
  }

  /** Another window may have the port, so a failure is not worth a word. */
  startQuietly(): void {
    const folder = vscode.workspace.workspaceFolders?.find(isWorkspace);
    if (folder && setting("listenOnStart")) {
      this.listen(folder).catch(() => undefined);
    }
  }

  /** Lasts as long as the listening does. */
  async start(): Promise<void> {
    const folders = vscode.workspace.workspaceFolders ?? [];
    if (folders.length === 0) {
      throw new Error(words().needsFolder);
    }
    const folder = folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick();
    if (!folder) {
      return;
    }
    if (!isWorkspace(folder)) {
      const language = await vscode.window.showQuickPick(LANGUAGES, { title: words().askLanguage(folder.name) });
      if (!language) {
        return;
      }
      await printedBy(folder.uri.fsPath, ["init", "--language", language]);
    }
    await this.listen(folder).catch(async (error: unknown) => {
      if (!(error instanceof Blocked && typeof error.obstacle.remedy === "object")) {
        throw error;
      }
      if (await applyRemedy(error.obstacle)) {
        await this.listen(folder);
      }
    });
  }

  dispose(): void {
    this.stopper.abort();
    this.status.dispose();
  }

  private listen(folder: vscode.WorkspaceFolder): Promise<void> {
    this.stopper.abort();
    const { signal } = (this.stopper = new AbortController());
    const port = setting("port");
    let isListening = false;
    const hear = (event: JudgeEvent) => {
      if (event.event === "received" && event.source) {
        void this.receive(vscode.Uri.file(event.source));
      } else if (event.event === "notice" && isListening) {
        void vscode.window.showInformationMessage(withoutLinks(event.message));
      } else if (event.event === "notice") {
        isListening = true;
        Object.assign(this.status, { text: `$(radio-tower) ${words().listening}`, tooltip: words().listeningIn(folder.name, port) });
        this.status.show();
        // The browser runs on the user's own machine, so a remote window must forward the port.
        void vscode.env.asExternalUri(vscode.Uri.parse(`http://localhost:${port}`));
      }
    };
    const done = this.listening
      .then(() => follow(folder.uri.fsPath, ["listen", `--port=${port}`], hear, signal))
      .finally(() => this.status.hide());
    this.listening = done.catch(() => undefined);
    return done;
  }

  /** The first problem of a contest stays in front. */
  private async receive(source: vscode.Uri): Promise<void> {
    const isFirst = Date.now() - this.lastReceived > PAUSE_BETWEEN_CONTESTS_MS;
    this.lastReceived = Date.now();
    if (isFirst) {
      await this.open(source);
    } else {
      await vscode.commands.executeCommand("vscode.open", source, { background: true, preview: false });
    }
  }
}
