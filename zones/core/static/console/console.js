// On a phone a list has no header row, so each plain value carries its column's name, and empty ones go.
addEventListener("DOMContentLoaded", () => {
  const names = [...document.querySelectorAll("#result_list thead .text")].map((head) => head.textContent.trim());
  for (const cell of document.querySelectorAll("#result_list tbody td")) {
    cell.toggleAttribute("data-empty", cell.textContent === "-");
    if (!cell.querySelector("input, button, .state, .note")) cell.dataset.label = names[cell.cellIndex];
  }
});
