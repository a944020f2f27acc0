// What the panel shows, and how each event changes that. Both sides of the panel import it, so it uses no editor API.

import type { CaseResult, Cause, FailingTest, Fix, JudgeEvent, Listed, ListedCase, Stress } from "./events";
import type { Language } from "./words";

export interface ShownCase {
  name: string;
  /** Absent for an input that a check made up. */
  stored?: ListedCase;
  progress?: "waiting" | "stopped";
  result?: CaseResult;
  cause?: Cause;
  test?: FailingTest;
  fix?: Fix;
}

/** Why nothing can be judged, and what the user can do about it. */
export interface Obstacle {
  message: string;
  remedy?: "install" | "trustWindow" | { trust: string };
}

export interface State {
  file: string;
  problem?: string;
  constraints?: string;
  newCase?: Listed["new_case"];
  obstacle?: Obstacle;
  /** Present while the judge runs. */
  work?: { stage: string; done: number; steps?: number };
  verdict?: string;
  /** Why no case ran, such as the compiler's errors. */
  message?: string;
  cause?: Cause;
  notices: string[];
  cases: ShownCase[];
  stress?: Stress;
}

export type Part = "input" | "expected";

export type ToPanel =
  | { type: "state"; language: Language; uri?: string; state?: State }
  | { type: "focus"; on: "constraints" | { case: string } }
  | { type: "discardTyping" };

export type FromPanel =
  | { type: "ready" | "runAll" | "stop" | "addCase" | "stress" | "bundle" | "saveCounterexample" | "remedy" }
  | { type: "run" | "debug" | "delete" | "copy" | "applyFix"; case: string }
  | { type: "edit"; uri: string; case: string; part: Part; text: string }
  | { type: "open"; case: string; part: Part | "output" }
  | { type: "reveal"; case?: string }
  | { type: "thorough"; constraints: string };

/** The name that the judge gives to a stress test's input. */
export const COUNTEREXAMPLE = "stress";

export function isFailure(verdict: string | undefined): boolean {
  return verdict !== undefined && verdict !== "AC" && verdict !== "SKIP";
}

/** A text box would damage what is clipped or is not UTF-8. */
export function canType(stored: ListedCase, part: Part): boolean {
  const { clipped, text } = stored[part];
  return stored.editable && !clipped && !text.includes("\uFFFD") && !text.includes("\0");
}

/** A result stays only while its case is unchanged. */
export function takeListing(state: State, listed: Listed): void {
  const earlier = new Map(state.cases.map((it) => [it.name, it]));
  const madeUp = state.cases.filter((it) => !it.stored && !listed.cases.some(({ name }) => name === it.name));
  state.problem = listed.problem;
  state.constraints = listed.constraints ?? undefined;
  state.newCase = listed.new_case;
  state.cases = listed.cases.map((stored) => {
    const known = earlier.get(stored.name);
    const isSame = known?.stored?.input.text === stored.input.text && known.stored.expected.text === stored.expected.text;
    return { ...(isSame || state.work ? known : {}), name: stored.name, stored };
  });
  state.cases.unshift(...madeUp);
}

export function begin(state: State, isToRun: (name: string) => boolean): void {
  state.work = { stage: "building", done: 0 };
  state.obstacle = state.verdict = state.message = state.cause = state.stress = undefined;
  state.notices = [];
  const stored = state.cases.filter((it) => it.stored);
  state.cases = stored.map((it) => (isToRun(it.name) ? { name: it.name, stored: it.stored, progress: "waiting" } : it));
}

/** However the judge ended, no case is left waiting. */
export function end(state: State): void {
  state.work = undefined;
  for (const shown of state.cases) {
    shown.progress &&= "stopped";
  }
}

export function takeEvent(state: State, event: JudgeEvent): void {
  const called = (name?: string) => state.cases.find((it) => it.name === name);
  switch (event.event) {
    case "stage":
      state.work = { stage: event.stage, steps: event.steps, done: 0 };
      break;
    case "step":
      countStep(state);
      break;
    case "case":
      countStep(state);
      takeResults(state, [event]);
      break;
    case "result":
      state.verdict = event.verdict;
      state.message = event.message;
      state.cause = event.details?.cause;
      state.notices.push(...(event.warnings ?? []));
      takeResults(state, event.cases);
      break;
    case "stress":
      state.stress = event;
      if (event.found) {
        takeResults(state, [{ ...event, name: COUNTEREXAMPLE }]);
      }
      break;
    case "cause":
      (called(event.case) ?? state).cause = event;
      break;
    case "test":
      Object.assign(called(event.case) ?? {}, { test: event });
      break;
    case "suggestion":
      Object.assign(called(event.case) ?? {}, "after" in event ? { fix: event } : {});
      break;
    case "notice":
    case "finding":
      state.notices.push(event.message.trimEnd());
      break;
  }
}

function countStep(state: State): void {
  if (state.work) {
    state.work.done++;
  }
}

function takeResults(state: State, results: CaseResult[]): void {
  const known = new Map(state.cases.map((it) => [it.name, it]));
  for (const result of results) {
    const shown = known.get(result.name);
    if (shown) {
      Object.assign(shown, { result, progress: undefined });
    } else {
      state.cases.unshift({ name: result.name, result });
    }
  }
}
