// What every page shares: how answers are swapped in, the trouble notice, and copy buttons.

import "./focus.js";
import "./presses.js";

document.documentElement.classList.add("js");

// A player's days go by their own time zone. Today's daily may have been chosen without it.
const zoneCookie = `timezone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
const hasZoneCookie = () => document.cookie.split("; ").includes(zoneCookie);
if (!hasZoneCookie()) {
  document.cookie = `${zoneCookie}; path=/; max-age=${400 * 24 * 60 * 60}; samesite=lax`;
  const chosenFor = document.querySelector("[data-today]")?.dataset.today;
  const today = new Date().toLocaleDateString("sv"); // as 2027-03-31
  if (chosenFor && chosenFor !== today && hasZoneCookie()) location.reload();
}

/** Have a screen reader say this. */
export function announce(text) {
  const announcer = document.getElementById("announcer");
  if (!announcer || !text) return;
  announcer.appendChild(document.createElement("p")).textContent = text;
  if (announcer.childElementCount > 20) announcer.firstElementChild.remove();
}

const trouble = document.getElementById("trouble");
const signInLink = trouble.querySelector("a");
let retry = null;
let hasRenewedToken = false;

/** Say that a request failed. If trying again could help, the notice's button calls `again`. */
export function showTrouble(xhr, again) {
  const isTokenStale = xhr.status === 403 && Boolean(xhr.getResponseHeader("Crossfire-Stale-Token"));
  if (isTokenStale && !hasRenewedToken) {
    hasRenewedToken = true; // the refusal brought a new one
    setTimeout(again);
    return;
  }
  const isSignedOut = xhr.status === 200 && /\/(login|sign-in)\/\?next=/.test(xhr.responseURL);
  const mayPass = isTokenStale || xhr.status === 0 || xhr.status === 429 || xhr.status >= 500;
  const { lost, busy, stale, signedOut } = trouble.dataset;
  let text = stale;
  if (isSignedOut) text = signedOut;
  else if (mayPass) text = xhr.status ? busy : lost;
  retry = isSignedOut || mayPass ? again : () => location.reload();
  trouble.firstElementChild.textContent = text;
  signInLink.hidden = !isSignedOut;
  trouble.hidden = false;
}

export function hideTrouble() {
  retry = null;
  hasRenewedToken = false;
  trouble.hidden = true;
}

/** The body of a fetch's answer. Nothing, if it failed or was cut short. */
export const jsonOf = async (answer) => (answer?.ok ? answer.json().catch(() => null) : null);

export const isPartial = (xhr) => Boolean(xhr.getResponseHeader("Crossfire-Partial"));

trouble.querySelector("button").addEventListener("click", () => retry?.());
window.addEventListener("online", () => retry?.());
window.addEventListener("focus", () => signInLink.hidden || retry?.()); // back from signing in

// Signing in from another tab changes the token, and the cookie always has the current one.
const currentToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

// With it, the server refuses what this page sends once someone else has the device.
const sitting = document.querySelector("[name=sitting]");

/** What each of a script's posts carries. */
export const credentials = () => ({
  ...(currentToken() && { csrfmiddlewaretoken: currentToken() }),
  ...(sitting && { sitting: sitting.value }),
});
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post") Object.assign(detail.parameters, credentials());
});
document.addEventListener("submit", ({ target }) => {
  const field = target.querySelector("[name=csrfmiddlewaretoken]");
  if (field) field.value = currentToken() ?? field.value;
});

let isOutdated = () => false;

/** A game says when an answer would only undo, for a moment, what the player has done since. */
export function skipAnswersWhile(test) {
  isOutdated = test;
}

// A refusal is a partial too. Any other failure is a whole error page, and is not swapped in.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap = isPartial(detail.xhr) && !isOutdated();
  detail.isError &&= !isPartial(detail.xhr);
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

window.htmx?.defineExtension("morph", {
  isInlineSwap: () => true,
  handleSwap: (style, target, fragment) => style === "morph" && Idiomorph.morph(target, fragment.children),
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
