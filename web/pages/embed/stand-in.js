// Shows the photo until the element runs. A classic script, unlike a module, also loads in a
// sandboxed frame whose server sends no CORS headers.
const options = new URLSearchParams(location.hash.slice(1));
const standIn = document.querySelector("figure");
const [photo, caption] = [options.get("photo"), standIn?.querySelector("figcaption")];

if (photo) {
  const image = Object.assign(new Image(), { alt: "", src: photo });
  image.onload = () => standIn?.querySelector("svg")?.replaceWith(image);
}
if (caption && /^ja\b/i.test(options.get("lang") ?? navigator.language)) {
  Object.assign(caption, { lang: "ja", textContent: "ライブ実験を読み込めていません。" });
}

export {};
