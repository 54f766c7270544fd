// Dragging the pictures rewrites the list of numbers. Typing in the list puts them out of date.

const shelf = document.getElementById("shelf");
const numbers = document.getElementById("id_numbers");
let dragged = null;

if (shelf && numbers) {
  shelf.addEventListener("dragstart", ({ target }) => (dragged = target.closest("li")));
  shelf.addEventListener("dragover", (event) => event.preventDefault());
  shelf.addEventListener("dragenter", ({ target }) => {
    const items = [...shelf.children];
    const over = target.closest("li");
    if (!dragged || !over || over === dragged) return;
    over[items.indexOf(dragged) < items.indexOf(over) ? "after" : "before"](dragged);
    numbers.value = [...shelf.children].map(({ dataset }) => dataset.number).join(", ");
  });
  numbers.addEventListener("input", () => (shelf.parentElement.hidden = true));
}
