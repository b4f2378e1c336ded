// Opening a private link, copying one, and asking before a step that cannot be undone.

// The token leaves the address bar and the history, and is exchanged for a cookie that scripts cannot read.
function exchangeLink() {
  const form = document.getElementById("exchange");
  const token = location.hash.slice(1);
  if (!form || !token || document.getElementById(token)) return;
  history.replaceState(null, "", location.pathname);
  form.elements.link.value = token;
  form.submit();
}
addEventListener("hashchange", exchangeLink);
addEventListener("DOMContentLoaded", exchangeLink);

document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-select]")) target.select();
  if (!target.matches("[data-copy]")) return;
  const box = target.previousElementSibling;
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    // The clipboard's API needs HTTPS.
    if (!document.execCommand("copy")) return;
  }
  target.textContent = "Copied";
});

document.addEventListener("submit", (event) => {
  const question = event.target.getAttribute("data-confirm");
  if (question && !confirm(question)) event.preventDefault();
});
