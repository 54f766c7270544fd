// The browser's localStorage. What that refuses, or has no room for, lasts as long as the page.

const unstored = new Map();

function attempt(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const load = (key) => unstored.get(key) ?? attempt((storage) => storage.getItem(key));

export function store(key, text) {
  unstored.set(key, text);
  attempt((storage) => {
    storage.setItem(key, text);
    unstored.delete(key);
  });
}

export function erase(key) {
  unstored.delete(key);
  attempt((storage) => storage.removeItem(key));
}

export const storedKeys = () => [...new Set([...unstored.keys(), ...(attempt(Object.keys) ?? [])])];
export const willLast = (key) => !unstored.has(key);
