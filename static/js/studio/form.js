// What every form of the studio does: it survives Back, and drops a fault once that is out of date.

const key = document.querySelector("[name=form_key]");
export const form = key?.form ?? document.getElementById("game").closest("form");

// On Back, a browser would fill the fields in again over an editor that has started afresh.
form.setAttribute("autocomplete", "off");

// Back then asks for this address, and the server leads from it to what was saved.
form.addEventListener("submit", () => {
  const address = new URL(location);
  if (!key || !address.pathname.endsWith("/add/")) return;
  address.searchParams.set(key.name, key.value);
  history.replaceState(history.state, "", address);
});

/** Take away what the last save said of this part of the form. */
export function dropFaults(part) {
  const faults = part?.querySelectorAll(".errorlist") ?? [];
  if (!faults.length) return;
  for (const list of faults) list.remove();
  for (const marked of [part, ...part.querySelectorAll(".errors, [aria-invalid]")]) {
    marked.classList.remove("errors");
    marked.removeAttribute("aria-invalid");
  }
  if (!form.querySelector(".errorlist")) form.querySelector(".errornote")?.remove();
}

form.addEventListener("input", ({ target }) => dropFaults(target.closest(".form-row")));
