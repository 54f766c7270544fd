// Counts the running clock down between answers. The server alone says when a flag falls.

let drawnAt = performance.now();

function format(seconds) {
  const whole = Math.max(Math.ceil(seconds), 0);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

function tick() {
  const clock = document.querySelector(".clock.running[data-seconds]");
  if (!clock) return;
  const left = clock.dataset.seconds - (performance.now() - drawnAt) / 1000;
  clock.textContent = (left < 20 ? "! " : "") + format(left);
  clock.classList.toggle("low", left < 20);
}

document.addEventListener("htmx:afterSwap", () => (drawnAt = performance.now()));
setInterval(tick, 250);
