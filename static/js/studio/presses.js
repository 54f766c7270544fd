// One press, one action: a double click or a held key presses a button once.

const ONCE = "[type=submit], form button:not([type]), [data-send]";

document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest(ONCE)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener(
  "keydown",
  (event) => {
    // Enter in a text field presses the form's first button.
    const presses = event.key === "Enter" && event.target.closest(`${ONCE}, input`);
    if (presses && event.repeat) event.preventDefault();
  },
  true,
);
