// An editor's board has its state in the form, so each move goes with that, and every answer shows.

import { sendBy } from "../puzzle/moves.js";
import { enqueue, game, queue } from "../queue.js";

const target = "#puzzle";

function send(action, values, { isTrayTurn, shown }) {
  // Whatever next happens to a tile carries its turn, so a turn that still waits need not go.
  const last = queue.length > 1 && queue.at(-1);
  if (last?.isTrayTurn && last.values.tile === values.tile && "turn" in values) queue.pop();
  const url = `${game.dataset.url}${action}/`;
  enqueue({ verb: "POST", url, values, target, isTrayTurn, shown });
}

sendBy(send, (url) => enqueue({ verb: "GET", url, values: {}, target }));

// An answer knows nothing of the moves that still wait, so they are drawn over it again.
game.addEventListener("htmx:afterSwap", () => {
  for (const { shown } of queue.slice(1)) if (shown?.piece) shown.show();
});
