// An event stream that reconnects, says when it is down, and rests while its tab is hidden:
// a browser allows only six connections to a site.

const RETRY_MILLISECONDS = 2000;

/** A stream does not say why it failed, so this asks. */
async function isRefused(url) {
  const answer = await fetch(url).catch(() => null);
  answer?.body?.cancel();
  return [403, 404].includes(answer?.status);
}

/**
 * A refused stream counts as a change past every version: what the page shows is gone, or no
 * longer this visitor's. It returns a function to call on finding the link dead, which a stream
 * may be slow to notice.
 */
export function listen(url, onVersion) {
  const notice = document.getElementById("offline") ?? {};
  let stream = null;
  let timer = null;
  let wasRefused = false;

  function connect() {
    clearTimeout(timer);
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(url);
    stream.addEventListener("change", ({ data }) => {
      notice.hidden = true;
      wasRefused = false;
      onVersion(JSON.parse(data).version);
    });
    stream.addEventListener("error", async () => {
      const wasAnswered = stream.readyState === EventSource.CLOSED;
      stream.close();
      timer = setTimeout(lost, RETRY_MILLISECONDS);
      if (wasAnswered && !wasRefused && (await isRefused(url))) {
        wasRefused = true;
        onVersion(Infinity);
      }
    });
  }

  function lost() {
    notice.hidden = false;
    connect();
  }

  document.addEventListener("visibilitychange", connect);
  window.addEventListener("offline", lost);
  connect();
  return lost;
}
