// Windows writes a zip's file names in the code page of its own language, and does not say which.
// The platform has no decoder for code page 850.
import { CP850, CP932 } from "iconv-tiny";
import { chardet } from "jschardet";

const CODE_PAGES = { cp850: CP850, cp932: CP932 };
const OPTIONS = {
  includeEncodings: Object.keys(CODE_PAGES),
  noMatchEncoding: "cp850",
  emptyInputEncoding: "cp850",
  compatNames: false,
};

/** @param {Uint8Array[]} names */
export function decodeTogether(names) {
  const bytes = Uint8Array.from(names.flatMap((name) => [...name, 0x0a]));
  const codePage = Reflect.get(CODE_PAGES, `${chardet.detect(bytes, OPTIONS).encoding}`).create();
  return names.map((name) => /** @type {string} */ (codePage.decode(name)));
}
