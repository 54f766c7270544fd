// The focus stays put through a swap. If its element has gone, it goes to the part of the page
// that held it: the nearest with `data-holds-focus`, or the one that this names.

let before = null;

function remember() {
  const element = document.activeElement;
  const holders = [];
  for (let at = element; (at = at.closest("[data-holds-focus]")); at = at.parentElement) {
    holders.push(at.dataset.holdsFocus || at.id);
  }
  before = element === document.body ? null : { element, ids: [element.id, ...holders] };
}

document.addEventListener("htmx:beforeSwap", remember);
document.addEventListener("redrawing", remember);

function restore() {
  if (!before) return;
  const { element, ids } = before;
  before = null;
  const same = ids[0] ? [] : [element];
  for (const next of [...same, ...ids.map((id) => document.getElementById(id))]) {
    if (!next || next.disabled) continue;
    next.focus({ preventScroll: next === element || next.id === ids[0] });
    if (document.activeElement === next) return;
  }
}

document.addEventListener("htmx:afterSwap", restore);
document.addEventListener("drawn", restore);
