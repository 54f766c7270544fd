// Lays out the page's cards again at each size, and returns what does not fit.
async (sizes) => {
  const SMALLEST_NAME = 11;
  const SMALLEST_PIP = 4;
  const SLACK_PIXELS = 1;
  const cards = [...document.querySelectorAll("main .card")];
  const faults = [];
  await document.fonts.load("700 12px Alegreya");

  const box = (element) => element.getBoundingClientRect();
  const isInside = (a, b) =>
    Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) <= SLACK_PIXELS;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK_PIXELS &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK_PIXELS;

  function faultsOf(card) {
    const part = (selector) => card.querySelector(selector);
    const found = [];
    const fontSize = Number.parseFloat(getComputedStyle(part(".name")).fontSize);
    if (fontSize < SMALLEST_NAME) found.push("has a small name");
    for (const text of [".name", ".power"]) {
      const range = document.createRange();
      range.selectNodeContents(part(text));
      if (box(range).width > box(part(text)).width + 0.01) found.push(`cuts its ${text}`);
    }
    const marks = [...card.querySelectorAll(".name, .fire, .tall .cost, .power, .pips i")];
    const boxes = marks.map(box);
    boxes.forEach((one, index) => {
      const name = marks[index].className || "pip";
      if (!isInside(one, box(card))) found.push(`spills its ${name}`);
      if (boxes.slice(index + 1).some((other) => overlap(one, other))) found.push(`hides ${name}`);
    });
    if (box(part(".pips i")).width < SMALLEST_PIP) found.push("has small markers");
    const ship = box(part(".art g"));
    if (ship.width < box(card).width / 5) found.push("has no ship");
    if (ship.width > box(card).width) found.push("has too large a ship");
    return found;
  }

  for (const [width, height] of sizes) {
    for (const card of cards) {
      card.classList.toggle("tall", !height);
      card.style.width = `${width}px`;
      card.style.height = height ? `${height}px` : "";
    }
    for (const card of cards) {
      const name = card.querySelector(".name").textContent;
      faults.push(...faultsOf(card).map((fault) => `${name} at ${width}x${height} ${fault}`));
    }
  }
  return { cards: cards.length, faults };
};
