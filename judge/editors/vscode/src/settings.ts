import * as vscode from "vscode";

import { type Language, WORDS, type Words } from "./words";

interface Settings {
  path: string;
  language: Language | "auto";
  suggestFixes: boolean;
  listenOnStart: boolean;
  port: number;
}

export function setting<Key extends keyof Settings>(key: Key): Settings[Key] {
  return vscode.workspace.getConfiguration("judge").get(key) as Settings[Key];
}

export function language(): Language {
  const chosen = setting("language");
  return (chosen === "auto" ? vscode.env.language : chosen).startsWith("zh") ? "zh" : "en";
}

export function words(): Words {
  return WORDS[language()];
}
