// Whether the service worker has all that the page has asked it to keep, and nothing older.
async () => {
  const key = Object.keys(localStorage).find((one) => one.endsWith(":kept"));
  const list = key && JSON.parse(localStorage[key]);
  const names = await caches.keys();
  if (!list?.cache?.startsWith(document.documentElement.dataset.build)) return false;
  if (names.join() !== list.cache || !navigator.serviceWorker.controller) return false;
  const found = list.boards.map(({ page }) => caches.match(page, { ignoreVary: true }));
  return (await Promise.all(found)).every(Boolean);
};
