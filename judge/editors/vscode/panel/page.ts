// Building blocks of the panel. Strings only ever become text nodes.

import { type FromPanel, isFailure } from "../src/state";

declare function acquireVsCodeApi(): { postMessage(message: FromPanel): void };
const editor = acquireVsCodeApi();

export type Child = Node | string | false | null | undefined;

export function send(message: FromPanel): void {
  editor.postMessage(message);
}

export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, ...children: Child[]): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...present(children));
  return element;
}

function present(children: Child[]): (Node | string)[] {
  return children.filter((it): it is Node | string => Boolean(it));
}

export function button(label: string, message: FromPanel, className = ""): HTMLButtonElement {
  const element = make("button", className, label);
  element.addEventListener("click", () => send(message));
  return element;
}

export function badge(verdict: string | undefined): Child {
  const kind = isFailure(verdict) ? "failed" : verdict === "AC" ? "passed" : "";
  return verdict && make("span", `verdict ${kind}`, verdict);
}

/** Leaves alone what has not changed, so that the keyboard's focus, a selection and a screen reader are not disturbed. */
export function fill(parent: HTMLElement, ...children: Child[]): void {
  const wanted = present(children).map((it) => (typeof it === "string" ? new Text(it) : it));
  const spare = new Set<Node>([...parent.childNodes].filter((it) => !wanted.includes(it)));
  const nodes = wanted.map((node) => {
    const twin = node.parentNode === parent ? undefined : [...spare].find((it) => it.isEqualNode(node));
    return twin && spare.delete(twin) ? twin : node;
  });
  arrange(parent, nodes);
}

/** Moves no child that is already in its place. */
export function arrange(parent: HTMLElement, nodes: Node[]): void {
  const wanted = new Set(nodes);
  [...parent.childNodes].filter((it) => !wanted.has(it)).forEach((it) => it.remove());
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) {
      next = next.nextSibling;
    } else {
      parent.insertBefore(node, next);
    }
  }
}
