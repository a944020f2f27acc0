// The editor's side of the panel: it shows one source, and follows the files of that source's cases.

import { randomUUID } from "node:crypto";
import * as path from "node:path";
import * as vscode from "vscode";

import { language } from "./settings";
import type { Source } from "./source";
import type { FromPanel, ToPanel } from "./state";

export const VIEW = "judge.cases";
const PAUSE_BETWEEN_UPDATES_MS = 60;
const PAUSE_BEFORE_LISTING_MS = 300;
const MOST_WATCHED_FOLDERS = 16;

export class Panel implements vscode.WebviewViewProvider, vscode.Disposable {
  source?: Source;
  private view?: vscode.WebviewView;
  private isReady = false;
  private waiting: ToPanel[] = [];
  private update?: NodeJS.Timeout;
  private listing?: NodeJS.Timeout;
  private readonly watchers = new Map<string, vscode.Disposable>();

  constructor(
    private readonly extension: vscode.Uri,
    private readonly hear: (message: FromPanel) => void,
  ) {}

  resolveWebviewView(view: vscode.WebviewView): void {
    const { webview } = (this.view = view);
    const address = (file: string) => webview.asWebviewUri(vscode.Uri.joinPath(this.extension, file)).toString();
    const nonce = randomUUID();
    webview.options = { enableScripts: true, localResourceRoots: [this.extension] };
    webview.html = `<!doctype html><html><head><meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
      <link rel="stylesheet" href="${address("media/panel.css")}">
      </head><body><script nonce="${nonce}" src="${address("out/panel.js")}"></script></body></html>`;
    webview.onDidReceiveMessage((message: FromPanel) => {
      if (message.type === "ready") {
        this.isReady = true;
        this.changed();
        this.listSoon(0);
      } else {
        this.hear(message);
      }
    });
    view.onDidChangeVisibility(() => this.listSoon(0));
    view.onDidDispose(() => Object.assign(this, { view: undefined, isReady: false }));
  }

  show(source: Source | undefined): void {
    this.source = source;
    this.changed();
    this.listSoon(0);
  }

  async reveal(takesFocus: boolean): Promise<void> {
    await vscode.commands.executeCommand(`${VIEW}.focus`, { preserveFocus: !takesFocus });
  }

  /** It follows the state that it refers to. */
  tell(message: ToPanel): void {
    this.waiting.push(message);
    this.changed();
  }

  changed(): void {
    this.update ??= setTimeout(() => {
      this.update = undefined;
      if (this.isReady) {
        const state: ToPanel = { type: "state", language: language(), uri: this.source?.uri.toString(), state: this.source?.state };
        for (const message of [state, ...this.waiting.splice(0)]) {
          void this.view?.webview.postMessage(message);
        }
        this.watchCases();
      }
    }, PAUSE_BETWEEN_UPDATES_MS);
  }

  /** Nothing is started for a panel that nobody sees. */
  listSoon(pause = PAUSE_BEFORE_LISTING_MS): void {
    clearTimeout(this.listing);
    this.listing = setTimeout(() => this.view?.visible && void this.source?.list(), pause);
  }

  dispose(): void {
    clearTimeout(this.update);
    clearTimeout(this.listing);
    this.watchers.forEach((it) => void it.dispose());
  }

  private watchCases(): void {
    const { uri, state } = this.source ?? {};
    const own = state?.cases.flatMap(({ stored }) => (stored?.editable ? [stored.input.path, stored.expected.path] : []));
    const files = [uri?.fsPath, state?.newCase?.input, ...(own ?? [])];
    const folders = [...new Set(files.flatMap((it) => (it ? path.dirname(it) : [])))].slice(0, MOST_WATCHED_FOLDERS);
    for (const [folder, watcher] of this.watchers) {
      if (!folders.includes(folder)) {
        watcher.dispose();
        this.watchers.delete(folder);
      }
    }
    for (const folder of folders.filter((it) => !this.watchers.has(it))) {
      const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, "*"));
      for (const on of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) {
        on(() => this.listSoon());
      }
      this.watchers.set(folder, watcher);
    }
  }
}
