// One case in the panel: a row with its verdict, which opens to its texts.

import type { Excerpt } from "../src/events";
import { canType, COUNTEREXAMPLE, isFailure, type Part, type ShownCase, type State } from "../src/state";
import type { Words } from "../src/words";
import { badge, button, type Child, fill, make, send } from "./page";
import * as texts from "./texts";

const MOST_ROWS = 12;

export class CaseView {
  private readonly toggle = make("button", "toggle");
  private readonly head = make("div", "head");
  private readonly blocks = make("div", "blocks");
  private readonly body = make("div", "body");
  readonly element = make("section", "case");
  private readonly boxes: Partial<Record<Part, { area: HTMLTextAreaElement; block: HTMLElement }>> = {};
  /** The user's choice, which holds until the verdict changes. */
  private chosen?: boolean;
  private isOpen = false;
  private verdict?: string;
  private redraw?: () => void;

  constructor(
    private readonly uri: string,
    private readonly words: Words,
  ) {
    this.toggle.addEventListener("click", () => this.choose(!this.isOpen));
  }

  show(shown: ShownCase, state: State, opensByItself: boolean): void {
    const { name, stored, result, progress } = shown;
    this.redraw = () => this.show(shown, state, opensByItself);
    if (result && result.verdict !== this.verdict) {
      this.verdict = result.verdict;
      this.chosen = undefined;
    }
    const hasFocus = document.hasFocus() && this.body.contains(document.activeElement);
    this.isOpen = this.chosen ?? (hasFocus || (progress === "waiting" ? this.isOpen : opensByItself));

    const isCounterexample = !stored && name === COUNTEREXAMPLE;
    const title = make("span", "name", isCounterexample ? this.words.counterexample : name);
    this.element.dataset.name = name;
    this.toggle.ariaExpanded = String(this.isOpen);
    fill(this.toggle, badge(result?.verdict), title, make("span", "usage", progress ? this.words[progress] : usage(shown)));
    const run = Object.assign(button("", { type: "run", case: name }, "run"), { title: this.words.run(name), ariaLabel: this.words.run(name) });
    fill(this.head, this.toggle, stored && run);
    fill(this.element, this.head, this.isOpen && this.body);
    if (this.isOpen) {
      this.showBody(shown, state, isCounterexample);
    }
  }

  startTyping(): void {
    this.choose(true);
    this.boxes.input?.area.focus();
  }

  stopTyping(): void {
    Object.values(this.boxes).forEach(({ area }) => area.blur());
    this.redraw?.();
  }

  private choose(isOpen: boolean): void {
    this.chosen = isOpen;
    this.redraw?.();
  }

  private showBody(shown: ShownCase, state: State, isCounterexample: boolean): void {
    const { name, stored, result } = shown;
    const { words } = this;
    const details = result?.details;
    const { stdout, stderr } = details?.printed ?? {};
    const wrongRows = details?.diff?.filter((it) => it.side === "output") ?? [];
    const open = (part: Part | "output") => ({ type: "open", case: name, part }) as const;
    const hasWholeInput = !stored && details?.input_path;
    fill(
      this.blocks,
      ...(stored
        ? [this.part(shown, "input", stored.input), this.part(shown, "expected", stored.expected)]
        : [texts.block(words.input, texts.text(details?.input.join("\n")), hasWholeInput && button(words.openWhole, open("input"), "link"))]),
      stdout ? !details?.dialogue && texts.excerpt(words.output, stdout, wrongRows, open("output"), words) : texts.lines(words.output, details?.output),
      texts.lines(words.interaction, details?.dialogue),
      stderr?.text ? texts.excerpt(words.stderr, stderr, [], undefined, words) : texts.lines(words.stderr, details?.stderr),
    );

    // A short output shows its own marks, beside the expected one.
    const isMarkedInSight = stdout && wrongRows.length > 0 && wrongRows.every((it) => it.line <= MOST_ROWS);
    const told = (message: string | undefined) => message && make("p", "", ...texts.withCode(message));
    fill(
      this.body,
      result?.message && make("p", isFailure(result.verdict) ? "reason" : "", result.message),
      texts.cause(shown.cause, name, words),
      texts.failingTest(shown.test, words),
      this.blocks,
      !isMarkedInSight && texts.difference(details?.diff, words),
      // The end of a long stderr says why the program crashed.
      stderr?.clipped && isFailure(result?.verdict) && texts.lines(`${words.stderr} …`, details?.stderr),
      ...(details?.hints ?? []).map(told),
      isCounterexample && told(state.stress?.leaves_ranges),
      texts.fix(shown, words),
      make(
        "div",
        "buttons",
        isCounterexample && state.newCase && button(words.saveCounterexample, { type: "saveCounterexample" }, "primary"),
        stored && button(words.debug, { type: "debug", case: name }),
        stored?.editable && button(words.delete, { type: "delete", case: name }),
        stored?.editable === false && state.newCase && button(words.copy, { type: "copy", case: name }),
      ),
    );
  }

  private part({ name, stored }: ShownCase, part: Part, shown: Excerpt): Child {
    if (!stored || !canType(stored, part)) {
      const open = { type: "open", case: name, part } as const;
      // A file in another encoding is edited in the editor.
      return texts.excerpt(this.words[part], { ...shown, clipped: shown.clipped || Boolean(stored?.editable) }, [], open, this.words);
    }
    const { area, block } = (this.boxes[part] ??= this.box(name, part));
    if (document.activeElement !== area || !document.hasFocus()) {
      area.value = shown.text.replace(/([^\r\n])\r?\n$/, "$1");
      fitRows(area);
    }
    return block;
  }

  private box(name: string, part: Part) {
    const placeholder = part === "expected" ? this.words.notKnown : "";
    const area = Object.assign(make("textarea", part), { spellcheck: false, wrap: "off", placeholder, ariaLabel: `${this.words[part]}, ${name}` });
    area.addEventListener("input", () => {
      fitRows(area);
      send({ type: "edit", uri: this.uri, case: name, part, text: area.value });
    });
    return { area, block: texts.block(this.words[part], area) };
  }
}

function fitRows(area: HTMLTextAreaElement): void {
  area.rows = area.value.split("\n", MOST_ROWS).length;
}

function usage({ result }: ShownCase): string {
  const { cpu_ms, memory_kib } = result ?? {};
  return cpu_ms === undefined || !memory_kib ? "" : `${cpu_ms.toFixed(cpu_ms < 10 ? 1 : 0)} ms · ${(memory_kib / 1024).toFixed(1)} MiB`;
}
