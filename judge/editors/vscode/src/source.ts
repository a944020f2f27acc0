// One source file: its cases, and the run of the judge that is in progress for it.

import * as path from "node:path";
import * as vscode from "vscode";

import * as caseFiles from "./caseFiles";
import { applyRemedy, Blocked, follow } from "./command";
import type { Built, JudgeEvent, ListedCase } from "./events";
import { setting, words } from "./settings";
import { begin, end, type Part, type State, takeEvent, takeListing } from "./state";

export class Source {
  readonly state: State;
  readonly folder: string;
  /** Listing and changing the cases take turns, so that no listing is older than a change. */
  private turns: Promise<unknown> = Promise.resolve();
  private stopper = new AbortController();
  private running: Promise<unknown> = Promise.resolve();

  constructor(
    readonly uri: vscode.Uri,
    private readonly onChange: (source: Source) => void,
  ) {
    this.folder = path.dirname(uri.fsPath);
    this.state = { file: path.basename(uri.fsPath), notices: [], cases: [] };
  }

  stored(name: string): ListedCase | undefined {
    return this.state.cases.find((it) => it.name === name)?.stored;
  }

  /** Returns whether the cases could be read. */
  list(): Promise<boolean> {
    return this.inTurn(() => this.listNow());
  }

  /** Without a name, every case. */
  judge(name?: string): Promise<void> {
    // One case is too little to support a fix.
    const flags = name === undefined ? this.suggesting() : [`--case=${name}`];
    return this.run(["run", "--verbose", ...flags], (it) => name === undefined || it === name);
  }

  checkThoroughly(constraints: string): Promise<void> {
    const stated = constraints.trim() ? [`--constraints=${constraints}`] : [];
    return this.run(["run", "--verbose", "--thorough", ...stated], () => true);
  }

  stressTest(flags: string[]): Promise<void> {
    return this.run(["stress", ...flags, ...this.suggesting()], () => false);
  }

  async buildForDebugger(): Promise<Built | undefined> {
    let built: Built | undefined;
    await this.run(["try", "--for-debugger"], () => false, (event) => (built = event.event === "built" ? event : built));
    return built;
  }

  stop(): void {
    this.stopper.abort();
  }

  /** Returns the new case's name. */
  addCase(write: (place: caseFiles.Place) => Promise<void>): Promise<string | undefined> {
    return this.inTurn(async () => {
      if (!(await this.listNow())) {
        return undefined;
      }
      const place = this.state.newCase;
      if (!place) {
        throw new Error(words().takesNoCases);
      }
      await write(place);
      await this.listNow();
      return this.state.cases.find((it) => it.stored?.input.path === place.input)?.name;
    });
  }

  /** Returns false if something else had changed the file. */
  typeInto(name: string, part: Part, text: string): Promise<boolean> {
    return this.inTurn(async () => {
      const stored = this.stored(name);
      if (!stored || !(await caseFiles.typeInto(stored, part, text))) {
        await this.listNow();
        return false;
      }
      this.state.cases = this.state.cases.map((it) => (it.stored === stored ? { name, stored, progress: it.progress } : it));
      this.state.verdict = undefined;
      this.onChange(this);
      return true;
    });
  }

  private suggesting(): string[] {
    return setting("suggestFixes") ? ["--suggest"] : [];
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.turns.then(work);
    this.turns = done.catch(() => undefined);
    return done;
  }

  private async listNow(): Promise<boolean> {
    const isListed = await this.tell(["run", "--list"], (event) => {
      if (event.event === "listed") {
        // An obstacle of the last run stays in sight, unless it was one to listing too.
        this.state.obstacle = this.state.problem === undefined ? undefined : this.state.obstacle;
        takeListing(this.state, event);
      }
    });
    if (!isListed) {
      Object.assign(this.state, { problem: undefined, verdict: undefined, cases: [] });
    }
    this.onChange(this);
    return isListed;
  }

  /** It takes the place of the run in progress. */
  private run(args: string[], isToRun: (name: string) => boolean, hear?: (event: JudgeEvent) => void): Promise<void> {
    this.stop();
    const { signal } = (this.stopper = new AbortController());
    const attempt = async (): Promise<void> => {
      if (signal.aborted) {
        return;
      }
      // A header or a case may be unsaved too.
      await vscode.workspace.saveAll(false);
      if (vscode.workspace.textDocuments.some((it) => it.isDirty && it.uri.toString() === this.uri.toString())) {
        throw new Error(words().notSaved(this.state.file));
      }
      if (await this.list()) {
        begin(this.state, isToRun);
        this.onChange(this);
        const take = (event: JudgeEvent) => {
          takeEvent(this.state, event);
          hear?.(event);
          this.onChange(this);
        };
        await this.tell(args, take, signal).finally(() => end(this.state));
        this.onChange(this);
      }
      const { obstacle } = this.state;
      if (typeof obstacle?.remedy === "object" && (await applyRemedy(obstacle))) {
        await attempt();
      }
    };
    const done = this.running.then(attempt);
    this.running = done.catch(() => undefined);
    return done;
  }

  private async tell(args: string[], hear: (event: JudgeEvent) => void, stop?: AbortSignal): Promise<boolean> {
    try {
      await follow(this.folder, [...args, `.${path.sep}${this.state.file}`], hear, stop);
      return true;
    } catch (error) {
      if (!(error instanceof Blocked)) {
        throw error;
      }
      this.state.obstacle = error.obstacle;
      return false;
    }
  }
}
