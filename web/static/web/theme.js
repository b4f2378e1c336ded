// Runs before the first paint, so that a chosen theme never flashes the other one.
document.documentElement.classList.add("js");
try {
  if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
} catch {
  // Storage is blocked: the system's theme holds.
}
