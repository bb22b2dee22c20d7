// The browser's storage, which a visitor may have blocked or filled.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @type {(key: string, area?: Area) => string | undefined} */
export function recall(key, area = "localStorage") {
  try {
    return window[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {(key: string, text: string, area?: Area) => boolean} Whether it was stored. */
export function remember(key, text, area = "localStorage") {
  try {
    window[area].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
