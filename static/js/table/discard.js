// The discard pile opens over the table, so a press anywhere else closes it.

import { byId } from "./places.js";

const close = () => byId("discard")?.removeAttribute("open");

document.addEventListener("pointerdown", ({ target }) => target.closest("#discard") || close());
document.addEventListener("focusin", ({ target }) => target.closest("#discard") || close());
document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
