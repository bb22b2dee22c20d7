// The browser's own store for what is too large for localStorage. Nothing here leaves the device.

const DATABASE = "furiko-studio";
/** @typedef {"pictures" | "hand-over"} Table */
/** @typedef {{ bytes: ArrayBuffer, type: string, name: string }} StoredFile */

/**
 * Runs one transaction, and gives the result of the request that `act` returns.
 * @param {Table} table
 * @param {(store: IDBObjectStore) => IDBRequest | void} act
 * @returns {Promise<any>}
 */
export function transact(table, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("pictures");
      opening.result.createObjectStore("hand-over");
    };
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(table, "readwrite");
      const request = act(transaction.objectStore(table));
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/**
 * As bytes, since Safari's private windows refuse to store a Blob.
 * @param {Table} table
 * @param {string} key
 * @param {Blob & { name?: string }} file
 */
export async function putFile(table, key, file) {
  /** @type {StoredFile} */
  const stored = { bytes: await file.arrayBuffer(), type: file.type, name: file.name ?? "" };
  await transact(table, (store) => store.put(stored, key));
}

/**
 * @param {Table} table
 * @param {string} key
 */
export async function getFile(table, key) {
  /** @type {StoredFile | undefined} */
  const stored = await transact(table, (store) => store.get(key));
  return stored && new File([stored.bytes], stored.name, { type: stored.type });
}
