// Starts one of the user's debuggers on a case.

import * as fs from "node:fs/promises";
import { tmpdir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

import type { Built } from "./events";
import { words } from "./settings";
import type { Source } from "./source";

interface Launch {
  /** The executable, or Python. */
  program: string;
  source: string;
  /** A plain name in the folder where the program starts, so no shell needs it quoted. */
  input: string;
  folder: string;
  extension: vscode.Uri;
}

type Debuggers = Record<string, (launch: Launch) => object>;

/** By their types, the most widely used first. */
const NATIVE: Debuggers = {
  cppdbg: ({ program, input }) => ({ program, args: ["<", input], MIMode: process.platform === "darwin" ? "lldb" : "gdb" }),
  lldb: ({ program, input, folder }) => ({ program, stdio: [path.join(folder, input), null, null] }),
  "lldb-dap": ({ program, input, folder }) => ({
    program,
    preRunCommands: [`settings set target.input-path ${JSON.stringify(path.join(folder, input))}`],
  }),
};

const PYTHON: Debuggers = {
  debugpy: ({ source, input, extension }) => ({
    program: vscode.Uri.joinPath(extension, "media", "with_input.py").fsPath,
    args: [source, input],
    console: "internalConsole",
  }),
};

function debuggersFor({ language }: Built): Debuggers {
  const debuggers = { c: NATIVE, cpp: NATIVE, python: PYTHON, pypy: PYTHON }[language ?? ""];
  if (!debuggers) {
    throw new Error(words().cannotDebug);
  }
  return debuggers;
}

function installedTypes(): string[] {
  return vscode.extensions.all.flatMap((it) => {
    const manifest = it.packageJSON as { contributes?: { debuggers?: { type: string }[] } };
    return manifest.contributes?.debuggers?.map(({ type }) => type) ?? [];
  });
}

export async function debugCase(source: Source, name: string, extension: vscode.Uri): Promise<void> {
  const built = await source.buildForDebugger();
  const stored = source.stored(name)?.input.path;
  if (!built || !stored) {
    return;
  }
  const debuggers = debuggersFor(built);
  const found = Object.entries(debuggers).find(([type]) => installedTypes().includes(type));
  if (!found) {
    throw new Error(debuggers === PYTHON ? words().needsPythonDebugger : words().needsNativeDebugger);
  }

  const folder = await fs.mkdtemp(path.join(tmpdir(), "judge-debugging-"));
  const launch = { program: built.command[0] ?? "", source: source.uri.fsPath, input: built.input_file ?? "input.txt", folder, extension };
  const cleanUp = async () => {
    listener.dispose();
    await fs.rm(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const listener = vscode.debug.onDidTerminateDebugSession((session) => session.configuration.cwd === folder && cleanUp());
  await fs.copyFile(stored, path.join(folder, launch.input));
  const [type, settings] = found;
  const configuration = { type, request: "launch", name: `${source.state.file} ${name}`, cwd: folder, ...settings(launch) };
  if (!(await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(source.uri), configuration))) {
    await cleanUp();
  }
}
