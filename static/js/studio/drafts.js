// Keeps an editor's form in this tab, for a reload, for Back, and for a return to unsaved work.

import { form } from "./form.js";

const MAX_DRAFTS = 20;
const NEVER_KEPT = ["csrfmiddlewaretoken", "form_key", "as_member", "sitting"];

const owners = document.getElementById("draft").dataset.owners.split(" ");
const seen = form.elements.seen.value;
// A refused save is shown at an address that does not say what was being edited.
const page = document.querySelector(".errornote") ? null : `${location.href} ${seen}`;

const stored = () => JSON.parse(sessionStorage.getItem("drafts")) ?? [];
const own = stored().filter(({ owner }) => owners.includes(owner));
// Once a save has changed what is stored, the page shows that.
const isCurrent = (draft) => !draft.isSent || draft.seen === seen;

const left =
  own.find((draft) => draft.id === history.state?.draft && isCurrent(draft)) ??
  own.find((draft) => page && draft.page === page && !draft.isSent);
const id = left?.id ?? Math.random().toString(36);
history.replaceState({ draft: id }, "");

function store(...drafts) {
  const others = stored().filter((draft) => draft.id !== id);
  sessionStorage.setItem("drafts", JSON.stringify([...drafts, ...others].slice(0, MAX_DRAFTS)));
}

export function keepDraft({ isSent }) {
  const fields = [...new FormData(form)].filter(([name]) => !NEVER_KEPT.includes(name));
  store({ id, owner: owners[0], page, seen, isSent, fields });
}

export function discardDraft() {
  store();
}

/** Put the draft back in the form's fields, and return it, if there is one. */
export function restoreDraft() {
  if (!left) return null;
  const values = new URLSearchParams(left.fields);
  for (const field of form.elements) {
    const isChoice = field.type === "checkbox" || field.type === "radio";
    if (isChoice) field.checked = values.getAll(field.name).includes(field.value);
    else if (values.has(field.name)) field.value = values.get(field.name);
  }
  return { values, isSent: left.isSent };
}
