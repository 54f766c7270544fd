// When a room's match ends under a player's eyes, they see the result and then go back to the room.

const WAIT_MILLISECONDS = 15000; // a battle takes some of it to play out

const notice = document.getElementById("returning");
const isOver = () => document.getElementById("table").dataset.status === "over";
let wasOver = isOver();
let timer = null;

document.addEventListener("htmx:afterSwap", () => {
  if (wasOver || !isOver()) return;
  wasOver = true;
  notice.hidden = false;
  timer = setTimeout(() => location.assign(notice.dataset.url), WAIT_MILLISECONDS);
});

notice.querySelector("button").addEventListener("click", () => {
  clearTimeout(timer);
  notice.hidden = true;
});
