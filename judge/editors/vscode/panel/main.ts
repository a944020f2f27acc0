// The page in the panel. It draws the state that the extension sends, and sends back what the user asks for.

import type { Obstacle, State, ToPanel } from "../src/state";
import { type Language, WORDS, type Words } from "../src/words";
import { CaseView } from "./case";
import { arrange, badge, button, type Child, fill, make, send } from "./page";
import * as texts from "./texts";

const MOST_OPEN = 3;

class SourceView {
  readonly cases = new Map<string, CaseView>();
  private readonly words: Words;
  private readonly status = Object.assign(make("p", "status"), { role: "status" });
  private readonly main = make("button", "primary");
  private readonly toolbar: HTMLElement;
  private readonly list = make("div", "cases");
  private readonly constraints = Object.assign(make("textarea", "constraints"), { rows: 3, spellcheck: false });
  private readonly thorough: HTMLDetailsElement;
  private isWorking = false;
  private remembered?: string;

  constructor(
    readonly uri: string,
    readonly language: Language,
  ) {
    const words = (this.words = WORDS[language]);
    // One button for both, so that the focus stays on it.
    this.main.addEventListener("click", () => send({ type: this.isWorking ? "stop" : "runAll" }));
    const others = (["addCase", "stress", "bundle"] as const).map((type) => button(words[type], { type }));
    this.toolbar = make("div", "buttons", this.main, ...others);

    const check = make("button", "primary", words.check);
    check.addEventListener("click", () => send({ type: "thorough", constraints: this.constraints.value }));
    Object.assign(this.constraints, { placeholder: `${words.constraints}\n1 ≤ n ≤ 2·10^5, 1 ≤ a_i ≤ 10^9`, ariaLabel: words.constraints });
    this.thorough = make("details", "thorough", make("summary", "", words.thorough), this.constraints, check);
  }

  show(state: State): void {
    const { words } = this;
    this.isWorking = state.work !== undefined;
    fill(this.main, this.isWorking ? words.stop : words.runAll);
    fill(this.status, badge(state.verdict), make("strong", "", state.file), make("span", "usage", this.progress(state)));
    if (state.constraints !== this.remembered) {
      this.constraints.value = (this.remembered = state.constraints) ?? "";
    }
    this.showCases(state);

    const { stress, obstacle } = state;
    const isEmpty = state.problem !== undefined && state.cases.length === 0;
    fill(
      document.body,
      this.status,
      this.toolbar,
      this.thorough,
      obstacle && this.obstacle(obstacle),
      texts.cause(state.cause, undefined, words),
      state.message && texts.text(state.message),
      ...state.notices.map((it) => make("p", "notice", it)),
      stress?.found === false && make("p", "notice", stress.message || words.noCounterexample(stress.runs)),
      isEmpty && make("p", "", words.noCases),
      this.list,
    );
  }

  askForConstraints(): void {
    this.thorough.open = true;
    this.constraints.focus();
  }

  private showCases(state: State): void {
    const earlier = new Map(this.cases);
    this.cases.clear();
    let open = 0;
    for (const shown of state.cases) {
      const view = earlier.get(shown.name) ?? new CaseView(this.uri, this.words);
      const isWorthReading = shown.result ? shown.result.verdict !== "AC" && shown.result.details : !state.verdict;
      view.show(shown, state, Boolean(isWorthReading) && open++ < MOST_OPEN);
      this.cases.set(shown.name, view);
    }
    arrange(this.list, [...this.cases.values()].map((it) => it.element));
  }

  private progress({ work, cases }: State): string {
    if (work) {
      const count = work.steps ? ` ${Math.min(work.done, work.steps)}/${work.steps}` : "";
      return `${this.words.stages[work.stage] ?? this.words.working}…${count}`;
    }
    const stored = cases.filter((it) => it.stored);
    const accepted = stored.filter((it) => it.result?.verdict === "AC");
    return stored.some((it) => it.result) ? this.words.accepted(accepted.length, stored.length) : "";
  }

  private obstacle({ message, remedy }: Obstacle): Child {
    const { setPath, trustWindow, reviewTrust } = this.words;
    const label = typeof remedy === "object" ? reviewTrust : remedy && { install: setPath, trustWindow }[remedy];
    return Object.assign(make("div", "obstacle", make("p", "", message), label && button(label, { type: "remedy" })), { role: "alert" });
  }
}

let view: SourceView | undefined;

window.addEventListener("message", ({ data: message }: MessageEvent<ToPanel>) => {
  if (message.type === "discardTyping") {
    view?.cases.forEach((it) => it.stopTyping());
  } else if (message.type === "focus") {
    if (message.on === "constraints") {
      view?.askForConstraints();
    } else {
      view?.cases.get(message.on.case)?.startTyping();
    }
  } else if (message.state && message.uri) {
    document.documentElement.lang = message.language;
    if (view?.uri !== message.uri || view.language !== message.language) {
      view = new SourceView(message.uri, message.language);
      document.body.replaceChildren();
    }
    view.show(message.state);
  } else {
    view = undefined;
    fill(document.body, make("p", "", WORDS[message.language].noSource));
  }
});
send({ type: "ready" });
