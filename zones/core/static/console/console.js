// On a phone a list has no header row, so each plain value carries its column's name.
addEventListener("DOMContentLoaded", () => {
  const names = [...document.querySelectorAll("#result_list thead .text")].map((head) => head.textContent.trim());
  for (const cell of document.querySelectorAll("#result_list tbody td")) {
    if (!cell.querySelector("input, button, .state, .note")) cell.dataset.label = names[cell.cellIndex];
  }
});
