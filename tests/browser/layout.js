// Returns what is wrong with the layout of the page. The tests run it in every browser.
() => {
  const SLACK_PIXELS = 1.5;
  const LONGEST_WORD = 20;
  const faults = new Set();
  const box = (element) => element.getBoundingClientRect();
  const shown = (selector, root = document) =>
    [...root.querySelectorAll(selector)].filter((element) => element.getClientRects().length);
  const name = (element) => [element.localName, ...element.classList].join(".");

  function spills(inner, outer) {
    const [a, b] = [box(inner), box(outer)];
    const beyond = Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom);
    return beyond > SLACK_PIXELS;
  }

  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) {
    const beyond = shown("body *").filter((element) => box(element).right > page.clientWidth);
    faults.add(`scrolls sideways: ${beyond.slice(-4).map(name).join(" ")}`);
  }

  // Offsets, unlike boxes, are as they were before a card was turned. An SVG has only its size.
  for (const face of shown(".card .face")) {
    const [art] = shown(".art", face);
    const rows = shown(".name, .power, .brief, .tall .fire, .tall .pips", face);
    const room = rows.reduce((left, row) => left - row.offsetHeight, face.offsetHeight);
    if (art?.clientHeight > Math.max(room, 0) + SLACK_PIXELS) faults.add("art covers a card's text");
  }

  for (const picture of shown("img, svg:not(.card svg, svg svg)")) {
    const parent = picture.parentElement;
    const { display, overflow } = getComputedStyle(parent);
    const isFramed = !["inline", "contents"].includes(display) && overflow === "visible";
    // The voyage pins its badges over an isle's edge, and the medal overshoots as it is awarded.
    const isLoose = picture.matches(".isle > svg, .firing .fanfare > svg");
    if (isFramed && !isLoose && spills(picture, parent)) {
      faults.add(`${name(picture)} spills out of ${name(parent)}`);
    }
  }
  for (const shape of shown("svg *")) {
    const isFiltered = getComputedStyle(shape).filter !== "none";
    if (isFiltered) faults.add(`${name(shape)} has a CSS filter, which WebKit does not draw`);
  }
  // Only a long name may be broken, and not a word that a neighbour has squeezed.
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.data.trim() || text.parentElement.closest(".unseen, svg")) continue;
    range.selectNodeContents(text);
    if (range.getClientRects().length < 2) continue;
    // A line that ends in an ellipsis has two boxes too.
    if (getComputedStyle(text.parentElement).whiteSpace === "nowrap") continue;
    for (const { 0: word, index } of text.data.matchAll(/\p{L}+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = [...range.getClientRects()].filter(({ width }) => width > 1);
      if (word.length <= LONGEST_WORD && lines.length > 1) faults.add(`"${word}" is broken in two`);
    }
  }
  return [...faults];
};
