// What every page shares: the theme switch, keys, and keeping the reader's place when htmx swaps content.

function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  if (root.dataset.theme === system) localStorage.removeItem("theme");
  else localStorage.theme = root.dataset.theme;
}

function moveToRow(step) {
  const rows = [...document.querySelectorAll("[data-row]")];
  const current = rows.findIndex((row) => row.closest("li, tr")?.contains(document.activeElement));
  rows[current < 0 ? 0 : current + step]?.focus();
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const box = document.getElementById("q");
  if (event.key === "/" && box) {
    event.preventDefault();
    box.focus();
    box.select();
  }
  if (event.key === "j" || event.key === "k") moveToRow(event.key === "j" ? 1 : -1);
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-theme-switch]")) switchTheme();
  // Back to the very list that was left, at the same scroll position.
  const back = event.target.closest("[data-back]");
  if (back && history.length > 1 && document.referrer.split("?")[0] === back.href) {
    event.preventDefault();
    history.back();
  }
});

let unfolded = [];
document.addEventListener("htmx:beforeSwap", () => {
  unfolded = [...document.querySelectorAll("details[id], [data-keep]")].map((el) => [el.id, el.open ?? el.checked]);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const [id, state] of unfolded) {
    const element = document.getElementById(id);
    if (element) element["open" in element ? "open" : "checked"] = state;
  }
  document.getElementById("offline").hidden = true;
  document.getElementById("announcer").textContent = document.querySelector("[data-announce]")?.textContent ?? "";
});
document.addEventListener("htmx:sendError", () => {
  document.getElementById("offline").hidden = false;
});

// A page that the browser kept for Back shows its form as last touched, which may not be what it searched for.
addEventListener("pageshow", (event) => {
  if (event.persisted) document.getElementById("search")?.reset();
});
