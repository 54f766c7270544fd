// What every page shares: how answers are swapped in, the trouble notice, and copy buttons.

const trouble = document.getElementById("trouble");
let retry = null;

/** Say that a request failed. `again` is what the notice's button does; by default it reloads. */
export function showTrouble(again = () => location.reload()) {
  retry = again;
  trouble.hidden = false;
}

export function hideTrouble() {
  retry = null;
  trouble.hidden = true;
}

export const isPartial = (xhr) => Boolean(xhr.getResponseHeader("Crossfire-Partial"));

trouble.querySelector("button").addEventListener("click", () => retry?.());
window.addEventListener("online", () => retry?.());

// A refusal is a partial too. Any other failure is a whole error page, and is not swapped in.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap = isPartial(detail.xhr);
  detail.isError &&= !detail.shouldSwap;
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
