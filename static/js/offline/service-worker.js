// Keeps empty boards, the page that lists them, and the files that those need. A kept page is given
// only when the site cannot be reached. None of them holds anything of a player's.

const BUILD = "Crossfire-Build";
const LIST = "/puzzles/offline/";
const PATIENCE_MILLISECONDS = 1500;
const PROBE_MILLISECONDS = { puzzle: 3000, other: 12000 };

const HASHED = /\.[0-9a-f]{12}\.\w+$/;
// A static file that a page, a script or a style sheet names.
const REFERENCE = /(?:="(?=\/static\/)|(?:from|import) ?\(?"(?=\.)|url\(")([\w./-]+)["#]/g;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const isPage = request.mode === "navigate";
  const isUpload = request.headers.get("Content-Type")?.includes("multipart");
  if (pathname.startsWith("/static/")) {
    if (!isPage) event.respondWith(file(request, HASHED.test(pathname)));
  } else if (isPage && !isUpload && !pathname.startsWith("/admin/")) {
    event.respondWith(request.method === "GET" ? page(request, pathname) : form(request));
  }
});

const stored = (url) =>
  caches.match(url, { ignoreSearch: true, ignoreVary: true }).catch(() => undefined);

/** A file with no hash in its name may have changed, as in development. */
async function file(request, isHashed) {
  if (isHashed) return (await stored(request.url)) ?? fetch(request);
  return fetch(request).catch(async () => (await stored(request.url)) ?? Response.error());
}

const isSites = (answer) => answer?.type === "opaqueredirect" || answer?.headers.has(BUILD);

/** A slow page is waited for, as long as the site answers something else. */
async function unlessHung(answer, probeMilliseconds) {
  const pause = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, "slow"));
  if ((await Promise.race([answer, pause])) !== "slow") return answer;
  const probe = fetch("/healthz", { signal: AbortSignal.timeout(probeMilliseconds) });
  const verdict = probe.then((got) => (isSites(got) ? answer : null)).catch(() => null);
  return Promise.race([answer, verdict]);
}

/** The host has gone back to a version with no such script, or another site has the address. */
async function hasGone() {
  const signal = AbortSignal.timeout(PROBE_MILLISECONDS.puzzle);
  const script = await fetch(location.href, { signal }).catch(() => null);
  return script?.status === 404 && self.registration.unregister().then(() => true);
}

async function page(request, path) {
  const answer = fetch(request).catch(() => null);
  const isPuzzles = path === "/" || path.startsWith("/puzzles/");
  const got = await unlessHung(answer, PROBE_MILLISECONDS[isPuzzles ? "puzzle" : "other"]);
  if (isSites(got) && got.status < 500) return got;
  if (got && (await hasGone())) return got;
  const standIn = (await stored(`${path}kept/`)) ?? (isSites(got) ? got : await stored(LIST));
  return standIn ?? (await answer) ?? Response.error();
}

const form = (request) =>
  fetch(request).catch(async () => {
    const from = new URL(request.url).pathname;
    return (await stored(LIST)) ? Response.redirect(`${LIST}?for=${from}`, 303) : Response.error();
  });

/** A page or a file goes in only after all that it refers to, so that what is there works. */
async function add(cache, url, build, seen) {
  if (seen.has(url)) return;
  seen.add(url);
  if (await cache.match(url, { ignoreVary: true })) return;
  const answer = await fetch(url, { signal: AbortSignal.timeout(30000) });
  const isFile = new URL(url).pathname.startsWith("/static/");
  const type = answer.headers.get("Content-Type") ?? "";
  const isRight = isFile ? !type.includes("html") : answer.headers.get(BUILD) === build;
  if (!isRight || (isFile && !answer.ok)) throw new Error(`${url} is not from this build`);
  if (!answer.ok) return; // the board has just been retired
  if (/html|css|javascript/.test(type)) {
    for (const [, name] of (await answer.clone().text()).matchAll(REFERENCE)) {
      await add(cache, new URL(name, url).href, build, seen);
    }
  }
  await cache.put(url, answer);
}

/** The last build's cache answers first, and goes once this one is whole. */
async function keep({ cache: name, pages }) {
  const cache = await caches.open(name);
  const wanted = pages.map((path) => new URL(path, location).href);
  const seen = new Set();
  for (const url of wanted) await add(cache, url, name.split(" ")[0], seen);
  for (const { url } of await cache.keys()) {
    if (!wanted.includes(url) && !url.includes("/static/")) {
      await cache.delete(url, { ignoreVary: true });
    }
  }
  for (const other of await caches.keys()) if (other !== name) await caches.delete(other);
}

let last = Promise.resolve();

self.addEventListener("message", (event) => {
  last = last.then(() => keep(event.data)).catch(() => {}); // the next page asks again
  event.waitUntil(last);
});
