// A résumé is sent as soon as it is chosen, dropped anywhere on the page, or pasted as a file.

const uploadForm = () => document.getElementById("resume-upload");
const carriesFiles = (event) => uploadForm() && event.dataTransfer.types.includes("Files");

function upload(files) {
  const form = uploadForm();
  if (!form || !files.length) return;
  const tooLarge = files[0].size > Number(form.dataset.maxBytes);
  document.getElementById("resume-too-large").hidden = !tooLarge;
  if (tooLarge) return;
  const first = new DataTransfer();
  first.items.add(files[0]);
  form.elements.file.files = first.files;
  form.ariaBusy = "true";
  form.submit();
}

document.addEventListener("change", (event) => {
  if (event.target.matches("#resume-upload input")) upload(event.target.files);
});
document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dragging");
  if (!carriesFiles(event)) return;
  event.preventDefault();
  upload(event.dataTransfer.files);
});

// Text that is pasted outside a field goes into the box, to be looked at before it is sent.
document.addEventListener("paste", (event) => {
  const box = document.querySelector("#resume-paste textarea");
  if (!box || event.target.closest?.("input:not([type=file]), textarea")) return;
  event.preventDefault();
  const text = event.clipboardData.getData("text/plain");
  if (!text) return upload(event.clipboardData.files);
  box.closest("details").open = true;
  box.value = text;
  box.focus();
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !event.target.closest?.(".add-skill")) return;
  event.preventDefault();
  const stops = [...document.querySelectorAll("#typed, #completions button")];
  stops[stops.indexOf(event.target) + step]?.focus();
});

addEventListener("pageshow", () => uploadForm()?.removeAttribute("aria-busy"));
