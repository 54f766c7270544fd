// Nobody scrolls a projector, so a list that is longer than the screen turns its own pages.

const PAGE_MILLISECONDS = 7000;
const SHARE_OF_HEIGHT = 0.8; // so that a line which was cut off comes whole

function turnPage() {
  const list = document.querySelector(".leaders, .roll");
  if (!list || list.matches(":focus")) return;
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = list;
  const gap = Number.parseFloat(getComputedStyle(list).columnGap) || 0;
  if (scrollLeft + clientWidth < list.scrollWidth - 1) list.scrollLeft += clientWidth + gap;
  else if (scrollTop + clientHeight < list.scrollHeight - 1) {
    list.scrollTop += clientHeight * SHARE_OF_HEIGHT;
  } else list.scrollTo(0, 0);
}

setInterval(turnPage, PAGE_MILLISECONDS);
