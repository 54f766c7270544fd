// Before a step is sent, shows what the server said that it would do.

import { draft, node } from "./draft.js";
import { byId, cardNamed, copyOf, create } from "./places.js";

let undo = [];

/** Change an element until the preview ends. */
function borrow(element) {
  const children = [...element.childNodes].map((child) => child.cloneNode(true));
  const { className } = element;
  undo.push(() => {
    element.replaceChildren(...children);
    element.className = className;
  });
  return element;
}

function lend(parent, child) {
  parent.append(child);
  undo.push(() => child.remove());
}

export function endPreview() {
  for (const restore of undo.reverse()) restore();
  undo = [];
}

function showChange({ letter, side, leader, after: [total, ships, bonus] }) {
  const column = borrow(byId(`column-${letter}`));
  column.classList.replace(column.dataset.leader, leader);
  const line = column.querySelector(`.${side}`);
  const mark = line.querySelector("i");
  mark.textContent = bonus;
  mark.dataset.bonus = bonus;
  line.querySelector(".sum").textContent = ships;
  line.querySelector("b").textContent = total;
  line.classList.add("foreseen");
}

function showStrengths({ changes, score }) {
  changes.forEach(showChange);
  const board = borrow(byId("score"));
  for (const [index, side] of ["ours", "theirs"].entries()) {
    const figure = board.querySelector(`.${side}`);
    figure.classList.toggle("foreseen", figure.textContent !== String(score[index]));
    figure.textContent = score[index];
  }
}

function showShips({ flights }) {
  for (const [card, from, to] of flights) {
    const face = cardNamed(card);
    if (to === "discard") {
      lend(byId(from), create("span", "doomed", draft.choices.labels.scrapped));
    } else if (face && !byId(to).querySelector(".card")) {
      const shadow = copyOf(face);
      shadow.classList.remove("tall");
      shadow.classList.add("shadow");
      lend(byId(to), shadow);
    }
  }
}

/** Show the step that choosing `name` would aim. With no name, show the one that is aimed. */
export function preview(name) {
  endPreview();
  const line = byId("outlook");
  if (!line) return;
  const aimed = node()?.next?.[name] ?? node();
  const outlook = aimed?.outlook;
  const isPeek = Boolean(outlook) && aimed !== node();
  // Once the step is aimed, its question gives the warning.
  const text = isPeek ? `${outlook.text} ${outlook.warning}`.trim() : (outlook?.text ?? "");
  if (line.textContent !== text) line.textContent = text;
  line.classList.toggle("peek", isPeek);
  if (!outlook) return;
  showStrengths(outlook);
  showShips(aimed.motion);
}

/** A step that is sent keeps its strengths on the board, until the answer redraws them. */
export function keepStrengths(outlook) {
  if (outlook) showStrengths(outlook);
  undo = [];
}

/** A finger cannot hover, so each cell that a ship may come to or leave says what its column would come to. */
export function showPromises() {
  for (const promise of document.querySelectorAll(".promise")) promise.remove();
  const aims = node()?.step ? [node()] : Object.values(node()?.next ?? {});
  const changes = aims.flatMap(({ outlook }) => outlook?.changes ?? []);
  for (const change of new Map(changes.map((one) => [one.square, one])).values()) {
    const promise = create("span", `promise ${change.leader}`);
    promise.append(create("b", "", `${change.before} → ${change.after[0]}`));
    promise.append(create("small", "", change.note));
    byId(change.square).append(promise);
  }
}
