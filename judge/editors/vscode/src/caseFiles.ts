// Changes the files that `judge run --list` names. They are the only store of cases.

import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";

import type { Listed, ListedCase } from "./events";
import { words } from "./settings";
import { canType, type Part } from "./state";

export type Place = NonNullable<Listed["new_case"]>;

/** Replaces nothing. The input goes last, since it is what makes a case. */
export async function addCase(place: Place, input: string | Buffer, expected?: string | Buffer): Promise<void> {
  await fs.mkdir(path.dirname(place.input), { recursive: true });
  if (expected !== undefined) {
    await fs.writeFile(place.expected, expected, { flag: "wx" });
  }
  await fs.writeFile(place.input, input, { flag: "wx" });
}

export async function copyCase(place: Place, { input, expected, has_expected }: ListedCase): Promise<void> {
  const answer = has_expected && expected.path ? await fs.readFile(expected.path) : undefined;
  await addCase(place, await fs.readFile(input.path ?? ""), answer);
}

/** Returns false, and writes nothing, if the file is no longer what the panel showed. */
export async function typeInto(stored: ListedCase, part: Part, typed: string): Promise<boolean> {
  const shown = stored[part];
  if (shown.path === null || !canType(stored, part)) {
    return false;
  }
  const onDisk = await fs.readFile(shown.path, "utf8").catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") {
      throw error;
    }
    return "";
  });
  if (onDisk !== shown.text) {
    return false;
  }

  const whole = typed === "" || typed.endsWith("\n") ? typed : `${typed}\n`;
  const text = onDisk.includes("\r\n") ? whole.replaceAll("\n", "\r\n") : whole;
  // An empty box means that the answer is not known.
  if (part === "expected" && text === "") {
    await fs.rm(shown.path, { force: true });
  } else {
    await fs.mkdir(path.dirname(shown.path), { recursive: true });
    await fs.writeFile(shown.path, text);
  }
  shown.text = text;
  return true;
}

export async function deleteCase({ name, input, expected, editable }: ListedCase): Promise<void> {
  const paths = [input.path, expected.path].filter((it) => it !== null);
  const question = words().askDelete(name);
  if (editable && (await vscode.window.showWarningMessage(question, { modal: true, detail: paths.join("\n") }, words().delete))) {
    await Promise.all(paths.map((it) => fs.rm(it, { force: true })));
  }
}
