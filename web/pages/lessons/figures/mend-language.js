// On loading, uPlot hands `navigator.language` to Intl, which throws on what Linux browsers report
// under a POSIX locale ("C", "en-US@posix"). Import this first.
try {
  Intl.getCanonicalLocales(navigator.language);
} catch {
  Object.defineProperty(navigator, "language", { value: "en" });
}
