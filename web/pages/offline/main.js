// Unpacks one page of the single-file copy (scripts/build/offline.js), and starts it.
import { CONTENTS } from "./contents.js";
import { PAGES } from "./site.js";

const asked = new URLSearchParams(location.search).get("page");
const isLessonLink = /^#lesson=/i.test(location.hash);
const name = PAGES.find((page) => page === asked) ?? (isLessonLink ? "lessons" : "index");

const { html, css } = CONTENTS.pages[name];
const source = new DOMParser().parseFromString(html, "text/html");
// The page's script makes the rest anew.
for (const part of source.querySelectorAll("noscript, main")) part.remove();
document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
document.body = source.body;

await (name === "lessons" ? import("../lessons/main.js") : import("../home/main.js"));
