const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last" };

document.addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.altKey) return;
  event.preventDefault();
  document.getElementById(KEYS[event.key]).click();
});
