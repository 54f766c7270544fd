// Measures a challenge's board and tray. The tests run it in every browser.
async () => {
  await document.fonts.ready;
  await new Promise(requestAnimationFrame);
  const SLACK_PIXELS = 1;
  const box = (element) => element.getBoundingClientRect();
  const isWithin = (a, b) =>
    Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) < SLACK_PIXELS;

  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const board = document.getElementById("board");
  const tray = document.querySelector(".tray");
  const slots = [...tray.querySelectorAll(".slot")];
  const faults = [];
  for (const part of [board, tray, document.getElementById("tile-tools")]) {
    if (!isWithin(box(part), screen)) faults.push(`${part.classList} is off the screen`);
  }
  for (const slot of slots) {
    const [art, letter] = [...slot.children].map(box);
    if (!isWithin(box(slot), box(tray))) faults.push(`${slot.ariaLabel} is out of the tray`);
    if (letter.top < art.bottom - SLACK_PIXELS) faults.push(`${slot.ariaLabel} is under its letter`);
  }
  return {
    faults,
    scale: slots[0].querySelector("svg").getScreenCTM().a / board.getScreenCTM().a,
    boxes: [board, ...slots].map((part) => box(part).toJSON()),
  };
};
