// What every page shares: how answers are swapped in, the trouble notice, and copy buttons.

import "./focus.js";

document.documentElement.classList.add("js");

/** Have a screen reader say this. */
export function announce(text) {
  const announcer = document.getElementById("announcer");
  if (!announcer || !text) return;
  announcer.appendChild(document.createElement("p")).textContent = text;
  if (announcer.childElementCount > 20) announcer.firstElementChild.remove();
}

const trouble = document.getElementById("trouble");
let retry = null;

/** Say that a request failed. If trying again could help, the notice's button calls `again`. */
export function showTrouble(xhr, again) {
  const mayPass = xhr.status === 0 || xhr.status === 429 || xhr.status >= 500;
  retry = mayPass ? again : () => location.reload();
  const { lost, busy, stale } = trouble.dataset;
  trouble.firstElementChild.textContent = mayPass ? (xhr.status ? busy : lost) : stale;
  trouble.hidden = false;
}

export function hideTrouble() {
  retry = null;
  trouble.hidden = true;
}

export const isPartial = (xhr) => Boolean(xhr.getResponseHeader("Crossfire-Partial"));

trouble.querySelector("button").addEventListener("click", () => retry?.());
window.addEventListener("online", () => retry?.());

// Signing in from another tab changes the token, and the cookie always has the current one.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token;
});

// A refusal is a partial too. Any other failure is a whole error page, and is not swapped in.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap = isPartial(detail.xhr);
  detail.isError &&= !detail.shouldSwap;
});

// A request outside a game's queue is simply sent again.
document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig, target, elt } }) => {
  if (elt.dataset.queued !== undefined || isAborted.has(xhr)) return;
  const again = () => htmx.ajax("GET", requestConfig.path, { source: elt, target, swap: "morph" }).catch(() => {});
  if (isPartial(xhr)) hideTrouble();
  else showTrouble(xhr, again);
});
const isAborted = new WeakSet();
document.addEventListener("htmx:beforeRequest", ({ detail: { xhr } }) => {
  xhr.addEventListener("abort", () => isAborted.add(xhr), true);
});

// What the visitor has opened stays open through a swap.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

// A page that the back button brings out of memory may be out of date.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

document.addEventListener("click", async (event) => {
  const opener = event.target.closest("[data-opens]");
  if (opener) {
    event.preventDefault();
    document.getElementById(opener.dataset.opens).showModal();
  }
  const copier = event.target.closest("[data-copied]");
  if (copier) {
    const input = copier.previousElementSibling;
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
    } catch {
      if (!document.execCommand("copy")) return; // plain HTTP has no clipboard API
    }
    copier.textContent = copier.dataset.copied;
  }
});
