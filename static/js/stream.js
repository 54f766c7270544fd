// An event stream that reconnects, says when it is down, and rests while its tab is hidden:
// a browser allows only six connections to a site.

const RETRY_MILLISECONDS = 2000;

/** It returns a function to call on finding the link dead, which a stream may be slow to notice. */
export function listen(url, onVersion) {
  const notice = document.getElementById("offline") ?? {};
  let stream = null;
  let timer = null;

  function connect() {
    clearTimeout(timer);
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(url);
    stream.addEventListener("change", ({ data }) => {
      notice.hidden = true;
      onVersion(JSON.parse(data).version);
    });
    stream.addEventListener("error", () => {
      stream.close();
      timer = setTimeout(lost, RETRY_MILLISECONDS);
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
