// An event stream that reconnects, says when it is down, and rests while its tab is hidden:
// a browser allows only six connections to a site.

const RETRY_MILLISECONDS = 2000;

export function listen(url, onVersion) {
  const notice = document.getElementById("offline");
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
      timer = setTimeout(() => {
        notice.hidden = false;
        connect();
      }, RETRY_MILLISECONDS);
    });
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}
