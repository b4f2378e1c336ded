// The tracker's conveniences. Its forms work without them.

document.addEventListener("change", (event) => {
  if (event.target.matches("[data-submits]")) event.target.form.requestSubmit();
});
document.addEventListener("focusin", (event) => {
  if (event.target.matches("[data-selects]")) event.target.select();
});

// Another form on the page would reload it, and lose notes that were typed but not saved.
let submitted = null;
document.addEventListener("submit", (event) => {
  submitted = event.target;
});
addEventListener("beforeunload", (event) => {
  const notes = document.querySelector("[data-guarded]");
  if (notes && notes.value !== notes.defaultValue && submitted !== notes.form) event.preventDefault();
});
