// A room's board looks again when the room ends or is run again, or when its terms change.

import { listen } from "../stream.js";
import "./clocks.js";

const { events, version: known, sequel } = document.getElementById("room-news").dataset;
const lookAgain = () => location.replace(`?recheck=${sequel}`);

document.addEventListener("run-out", lookAgain);
listen(events, (version) => version > Number(known) && lookAgain());
