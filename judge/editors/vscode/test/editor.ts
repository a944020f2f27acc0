// Starts code-server with the packaged extension, and drives it in Chromium as a user would.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type FrameLocator, type Locator, type Page } from "playwright-core";

const JUDGE = path.resolve(process.env.JUDGE ?? "../../../target/quick/judge");
export const TOOLS = path.resolve("../../../target/ci-tools");
const CODE_SERVER = path.join(TOOLS, "code-server/bin/code-server");
const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium";
const PATIENCE_MS = 60_000;

export async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (Date.now() > deadline) {
      throw new Error(`it never happened that ${what}`);
    }
    await sleep(100);
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export class Editor {
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "judge-editor-")));
  companionPort = 0;
  page!: Page;
  private server?: ChildProcess;
  private browser?: Browser;

  path(name: string): string {
    return path.join(this.root, name);
  }

  write(files: Record<string, string>): void {
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), text);
    }
  }

  read(name: string): string | undefined {
    return fs.existsSync(this.path(name)) ? fs.readFileSync(this.path(name), "utf8") : undefined;
  }

  configure(changed: object = {}): void {
    const settings = {
      "judge.path": JUDGE,
      "judge.port": this.companionPort,
      "workbench.startupEditor": "none",
      "workbench.secondarySideBar.defaultVisibility": "hidden",
      "security.workspace.trust.startupPrompt": "never",
      "chat.disableAIFeatures": true,
      "files.autoSave": "off",
      "editor.minimap.enabled": false,
      ...changed,
    };
    this.write({ "data/User/settings.json": JSON.stringify(settings), "data/Machine/settings.json": JSON.stringify(settings) });
  }

  async start(folders: string[]): Promise<void> {
    this.companionPort = await freePort();
    this.configure();
    this.write({ "all.code-workspace": JSON.stringify({ folders: folders.map((it) => ({ path: it })) }) });
    const homes = { XDG_CONFIG_HOME: this.path("config"), XDG_DATA_HOME: this.path("share"), JUDGE_CACHE: this.path("cache") };
    // code-server needs the Node that came with it.
    const PATH = [path.dirname(CODE_SERVER), process.env.PATH].join(path.delimiter);
    const env = { ...process.env, ...homes, PATH, JUDGE_TRUST: undefined, EXTENSIONS_GALLERY: "{}" };
    const places = ["--user-data-dir", this.path("data"), "--extensions-dir", this.path("extensions")];
    execFileSync(CODE_SERVER, [...places, "--install-extension", path.resolve("local-online-judge.vsix")], { env });

    const quiet = ["--disable-telemetry", "--disable-update-check"];
    const server = spawn(CODE_SERVER, [...places, ...quiet, "--auth", "none", "--bind-addr", "127.0.0.1:0"], { env, detached: true });
    this.server = server;
    server.stderr.resume();
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.once(signal, () => void this.stop().finally(() => process.exit(1)));
    }
    const address = await new Promise<string>((resolve, reject) => {
      server.on("exit", () => reject(new Error("code-server ended")));
      createInterface({ input: server.stdout }).on("line", (line) => /http:\S+/.exec(line)?.forEach(resolve));
    });

    this.browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
    this.page = await this.browser.newPage({ viewport: { width: 1200, height: 800 }, permissions: ["clipboard-read", "clipboard-write"] });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.goto(`${address}?workspace=${encodeURIComponent(this.path("all.code-workspace"))}`);
    await this.page.locator(".activitybar [aria-label^=Judge]").first().waitFor();
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (this.server?.pid) {
      const ended = once(this.server, "exit");
      process.kill(-this.server.pid, "SIGTERM");
      await ended;
    }
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 10 });
  }

  get panel(): FrameLocator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  case(name: string): Locator {
    return this.panel.locator(`.case[data-name="${name}"]`);
  }

  async shows(text: string | RegExp, within = this.panel.locator("body")): Promise<void> {
    await within.getByText(text).first().waitFor();
  }

  /** Takes the entry of the open list that has this text. */
  async pick(entry: string): Promise<void> {
    await this.page.locator(".quick-input-list .monaco-list-row:visible", { hasText: entry }).first().click();
  }

  async command(title: string): Promise<void> {
    await this.ask(`>${title}`);
    await this.pick(title);
  }

  async open(name: string): Promise<void> {
    await this.ask(this.path(name));
    await this.pick(path.basename(name));
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name.split("/").slice(-2).join("/")}"]`).waitFor();
  }

  async judge(name: string): Promise<void> {
    await this.open(name);
    await this.page.keyboard.press("Control+Alt+j");
    await this.shows(path.basename(name), this.panel.locator(".status"));
  }

  private async ask(typed: string): Promise<void> {
    await this.page.locator(".command-center-center").click();
    await this.page.locator(".quick-input-box input").fill(typed);
  }
}
