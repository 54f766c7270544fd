const HEADINGS = ["north_south", "east_west"];

/** A cell's content and heading after a press of the pencil. A side and a heading add up. */
export function notesAfter([content, heading], note, isOn) {
  if (note === "eraser") return [];
  if (!isOn && note !== content && note !== heading) return [content, heading];
  if (note === "no_ship") return isOn ? [note] : [];
  let side = content !== "no_ship" && content !== "ship" && content;
  let lie = heading;
  if (HEADINGS.includes(note)) lie = isOn && note;
  else side = isOn && note;
  return [side || (lie && "ship"), lie];
}
