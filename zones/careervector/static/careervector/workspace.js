// /w/search means "my latest search", so Back and Reload need this one's own address.
addEventListener("DOMContentLoaded", () => {
  const ownUrl = document.querySelector("[data-own-url]")?.dataset.ownUrl;
  if (ownUrl && !location.search) history.replaceState(history.state, "", ownUrl);
});
