// The part of `judge --format events` that the extension reads. docs/events.md describes all of it.

export interface Excerpt {
  text: string;
  clipped: boolean;
  path: string | null;
}

export interface ListedCase {
  name: string;
  editable: boolean;
  input: Excerpt;
  expected: Excerpt;
  has_expected: boolean;
}

export interface Listed {
  problem: string;
  constraints: string | null;
  new_case: { input: string; expected: string } | null;
  cases: ListedCase[];
}

export interface DiffRow {
  side: "both" | "expected" | "output";
  line: number;
  /** Unchanged and changed text in turn. */
  parts: string[];
}

export interface Details {
  input_path: string;
  input: string[];
  diff?: DiffRow[];
  output?: string[];
  dialogue?: string[];
  stderr?: string[];
  hints?: string[];
  printed?: { stdout: Excerpt; stderr: Excerpt };
}

export interface CaseResult {
  name: string;
  verdict: string;
  message: string;
  cpu_ms?: number;
  memory_kib?: number;
  details?: Details;
}

export interface Cause {
  file: string;
  line?: number;
  message: string;
}

export interface FailingTest {
  index: number;
  count: number;
  input: string[];
  expected: string[];
  output: string[];
  passes_alone: boolean;
}

export interface Fix {
  file: string;
  line: number;
  before: string;
  after: string;
}

export interface Stress {
  found: boolean;
  runs: number;
  verdict: string;
  message: string;
  input: string;
  expected?: string;
  leaves_ranges?: string;
  details?: Details;
}

export interface Built {
  language: string | null;
  command: string[];
  input_file: string | null;
}

export interface Failure {
  message: string;
  needs_trust?: string;
}

export type JudgeEvent =
  | ({ event: "listed" } & Listed)
  | { event: "stage"; stage: string; steps?: number }
  | { event: "step" }
  | ({ event: "case" } & CaseResult)
  | { event: "result"; verdict: string; message: string; warnings?: string[]; cases: CaseResult[]; details?: { cause?: Cause } }
  | ({ event: "cause"; case?: string } & Cause)
  | ({ event: "test"; case: string } & FailingTest)
  | ({ event: "suggestion"; case: string } & (Fix | { message: string }))
  | ({ event: "stress" } & Stress)
  | ({ event: "built" } & Built)
  | { event: "received"; problem: string; source: string | null }
  | { event: "notice" | "finding"; message: string }
  | ({ event: "error" } & Failure);
