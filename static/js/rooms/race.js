// A racer's board looks again when the race ends, or when its terms change.

import { listen } from "../stream.js";
import "./clocks.js";

const { events, version: known } = document.getElementById("race").dataset;
const lookAgain = () => location.replace("?recheck");

document.addEventListener("run-out", lookAgain);
listen(events, (version) => version > Number(known) && lookAgain());
