// The form that opens a room.

// A last day ends at the organiser's own midnight, so the form is told this browser's time zone.
const field = document.querySelector("[name=timezone]");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

if (field && !field.value && timeZone) {
  field.value = timeZone;
  document.getElementById("zone").textContent = timeZone;
}

document.getElementById("untick")?.addEventListener("click", () => {
  for (const box of document.querySelectorAll("[type=checkbox][name=pupils]")) box.checked = false;
});
