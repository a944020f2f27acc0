// Finds and starts the `judge` command.

import { type ChildProcessByStdio, spawn } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import * as vscode from "vscode";

import type { JudgeEvent } from "./events";
import { language, setting, words } from "./settings";
import type { Obstacle } from "./state";

const USAGE_ERROR = 2;
const MOST_STDERR = 16_000;
/** The judge ends within a second of its pipe being closed. */
const PATIENCE_MS = 3000;

export class Blocked extends Error {
  constructor(readonly obstacle: Obstacle) {
    super(obstacle.message);
  }
}

/** Only absolute folders are searched. Windows would look in the current one first, where a download may keep a `judge.exe`. */
function findJudge(): string {
  const name = process.platform === "win32" ? "judge.exe" : "judge";
  // An editor that was started from the desktop may lack the installers' folders in its PATH.
  const installed = [".cargo", ".local"].map((it) => path.join(homedir(), it, "bin"));
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), ...installed];
  const candidates = setting("path") ? [setting("path")] : folders.map((folder) => path.join(folder, name));
  const found = candidates.find((it) => path.isAbsolute(it) && existsSync(it) && statSync(it).isFile());
  if (found === undefined) {
    throw new Blocked({ message: `${words().missing(setting("path"))}\n${words().howToInstall}`, remedy: "install" });
  }
  return found;
}

interface Ending {
  code: number | null;
  stderr: string;
}

function start(folder: string, args: string[]): [ChildProcessByStdio<null, Readable, Readable>, Promise<Ending>] {
  if (!vscode.workspace.isTrusted) {
    throw new Blocked({ message: words().windowUntrusted, remedy: "trustWindow" });
  }
  if (!existsSync(folder)) {
    throw new Blocked({ message: words().folderGone(folder) });
  }
  const child = spawn(findJudge(), [...args, "--locale", language(), "--color", "never"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
  });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-MOST_STDERR)));
  const ending = new Promise<Ending>((resolve, reject) => {
    child.on("error", (error) => reject(new Blocked({ message: words().cannotStart(error.message), remedy: "install" })));
    child.on("close", (code) => resolve({ code, stderr: stderr.trim() }));
  });
  return [child, ending];
}

/** Resolves once the judge has gone, and throws `Blocked` if it could not do its work. */
export async function follow(folder: string, args: string[], hear: (event: JudgeEvent) => void, stop?: AbortSignal): Promise<void> {
  if (stop?.aborted) {
    return;
  }
  const [child, ending] = start(folder, [...args, "--format", "events"]);
  const heard: { any?: true; obstacle?: Obstacle } = {};
  createInterface({ input: child.stdout }).on("line", (line) => {
    const event = parse(line);
    if (event === undefined || stop?.aborted) {
      return;
    }
    heard.any = true;
    if (event.event === "error") {
      heard.obstacle = { message: event.message, remedy: event.needs_trust ? { trust: event.needs_trust } : undefined };
    }
    hear(event);
  });
  stop?.addEventListener("abort", () => {
    child.stdout.destroy();
    setTimeout(() => child.kill("SIGKILL"), PATIENCE_MS).unref();
  });

  const { code, stderr } = await ending;
  if (stop?.aborted) {
    return;
  }
  if (heard.obstacle) {
    throw new Blocked(heard.obstacle);
  }
  // Only a command line that does not parse gives no event, so this judge lacks a flag.
  if (!heard.any && code === USAGE_ERROR) {
    throw new Blocked({ message: `${words().tooOld}\n${words().howToInstall}`, remedy: "install" });
  }
  if (!heard.any || code === null || code > USAGE_ERROR + 1) {
    throw new Blocked({ message: `${words().brokeOff}\n${stderr}` });
  }
}

function parse(line: string): JudgeEvent | undefined {
  try {
    return JSON.parse(line) as JudgeEvent;
  } catch {
    // A judge that was killed leaves half a line, and its exit code tells of that.
    return undefined;
  }
}

/** For a command that prints text and no events. */
export async function printedBy(folder: string, args: string[]): Promise<string> {
  const [child, ending] = start(folder, args);
  let stdout = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => (stdout += text));
  const { code, stderr } = await ending;
  if (code !== 0) {
    throw new Blocked({ message: stderr || words().brokeOff });
  }
  return stdout;
}

/** Returns whether the obstacle is gone. */
export async function applyRemedy({ message, remedy }: Obstacle): Promise<boolean> {
  if (remedy === "install") {
    await vscode.commands.executeCommand("workbench.action.openSettings", "judge.path");
  } else if (remedy === "trustWindow") {
    await vscode.commands.executeCommand("workbench.trust.manage");
  } else if (remedy) {
    const question = words().askTrust(remedy.trust);
    if (await vscode.window.showWarningMessage(question, { modal: true, detail: message }, words().trust)) {
      await printedBy(remedy.trust, ["trust", remedy.trust]);
      return true;
    }
  }
  return false;
}

/** A notification takes `[text](command:…)` for a link, and messages may quote a file's name or a program. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200B(");
}
