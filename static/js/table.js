// Keeps Armada's table up to date. An event only says that something changed; the page then
// fetches its own view of the table.

import { hideTrouble, isPartial, showTrouble } from "./site.js";

const RETRY_MILLISECONDS = 2000;

const game = document.getElementById("game");
const table = () => document.getElementById("table");
const plainTitle = document.title;

let latest = 0;
let requests = 0;
let stream = null;
let timer = null;
let failed = false;
let shown = { ...table().dataset };

function refresh() {
  htmx.ajax("GET", game.dataset.url, { source: game, target: "#table", swap: "morph" }).catch(() => {});
}

function catchUp() {
  if (!requests && latest > Number(table().dataset.version)) refresh();
}

function listen() {
  clearTimeout(timer);
  stream?.close();
  // A browser allows only six connections to a site, so a hidden tab gives its own up.
  if (document.hidden) return;
  stream = new EventSource(`${game.dataset.url}events`);
  stream.addEventListener("change", ({ data }) => {
    latest = JSON.parse(data).version;
    document.getElementById("offline").hidden = true;
    if (failed) refresh();
    else catchUp();
  });
  stream.addEventListener("error", () => {
    stream.close();
    timer = setTimeout(() => {
      document.getElementById("offline").hidden = false;
      listen();
    }, RETRY_MILLISECONDS);
  });
}

function showTitle() {
  const { news } = table().dataset;
  document.title = news ? `${news} · ${plainTitle}` : plainTitle;
}

game.addEventListener("htmx:beforeRequest", ({ detail: { xhr } }) => {
  requests++;
  xhr.addEventListener("loadend", () => {
    requests--;
    if (!isPartial(xhr)) {
      showTrouble(xhr, refresh);
      failed = true;
      setTimeout(catchUp, RETRY_MILLISECONDS);
      return;
    }
    hideTrouble();
    failed = false;
    showTitle();
    const { status, rematch } = table().dataset;
    if (status === "over" && shown.status !== "over") scrollTo({ top: 0 }); // to the battle
    if (rematch && !shown.rematch) location.assign(rematch);
    shown = { status, rematch };
    setTimeout(catchUp);
  });
});

// The second half of a double click would undo a choice, or send whatever step has taken the
// button's place. Any other press shows at once, until the answer redraws it.
game.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button[form]");
    if (event.detail > 1 && button?.matches("[form=send], .chosen, .pressed")) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      button?.classList.add("pressed");
    }
  },
  true,
);

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.getElementById("button-cancel")?.click();
});

document.addEventListener("visibilitychange", listen);
listen();
showTitle();
