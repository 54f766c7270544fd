// The battle counter. Presses are queued, so a quick thumb loses none. The server does the counting.

import { enqueue, game as form } from "./queue.js";
import { announce } from "./site.js";

const fields = () => Object.fromEntries(new FormData(form));

// A press belongs to the place that was chosen when it was made, however late it is sent.
function send(press = {}) {
  const { at } = fields();
  enqueue(() => {
    const values = { ...fields(), at, ...press };
    return { verb: "GET", url: form.action, values, target: "#count" };
  });
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  event.preventDefault();
  // Two like ships may be added in quick succession, but nobody means to lose two unseen.
  if (button.name === "remove" && event.detail > 1) return;
  send(button.name ? { [button.name]: button.value } : {});
});

form.elements["tie-break"].addEventListener("change", () => send());

// A full column is no longer the news once another is chosen.
form.addEventListener("change", ({ target }) => {
  if (target.name === "at" && form.querySelector(".fault")) send();
});

// An answer must not take back a choice of place that was made while it was on its way.
let chosen = null;
form.addEventListener("htmx:beforeSwap", () => {
  chosen = fields().at;
});
form.addEventListener("htmx:afterSwap", () => {
  form.elements.at.value = chosen;
});

// The address keeps the ships through a reload, or a change of language.
form.addEventListener("settled", () => {
  const address = `${location.pathname}?${new URLSearchParams(fields())}`;
  history.replaceState(null, "", address);
  document.querySelector(".masthead [name=next]").value = address;
  announce(document.getElementById("verdict").textContent);
});
