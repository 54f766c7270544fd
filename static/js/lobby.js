import { listen } from "./stream.js";

listen(document.getElementById("lists").dataset.events, (version) => {
  const lists = document.getElementById("lists");
  if (version > Number(lists.dataset.version)) htmx.trigger(lists, "changed");
});
