// The search form: filters apply as they change, and text boxes suggest as you type.

const KINDS = { title: "Job title", skill: "Skill", company: "Company", country: "Country", region: "Region", city: "City" };
const searchForm = () => document.getElementById("search");

function untick(name, value) {
  for (const box of searchForm().querySelectorAll(`input[name="${name}"]:checked`)) {
    if (value === undefined || box.value === value) box.checked = false;
  }
}

function addParameter(name, value) {
  searchForm().append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
}

document.addEventListener("change", ({ target }) => {
  if (target.form?.id !== "search" || !target.name || !target.matches("select, [type=checkbox], [type=radio]")) return;
  // A value is wanted or left out, never both.
  if (target.checked) untick(target.name.startsWith("not_") ? target.name.slice(4) : `not_${target.name}`, target.value);
  // Unticking a country lets go of the places inside it.
  if (target.name === "country" && !target.checked) {
    const branch = target.closest(".choice").nextElementSibling;
    if (branch?.matches(".branch")) branch.querySelectorAll(":checked").forEach((box) => (box.checked = false));
  }
  // These two mean nothing until there is a town to measure from.
  const hasTown = ["near", "new_near"].some((name) => new FormData(target.form).get(name));
  if (["km", "or_remote"].includes(target.name) && !hasTown) return;
  target.form.requestSubmit();
});

// A slow answer must not wipe out what was typed while it was on its way.
const typedSince = new Map();
document.addEventListener("htmx:beforeRequest", () => typedSince.clear());
document.addEventListener("input", ({ target }) => {
  if (target.form?.id === "search" && ["text", "search"].includes(target.type)) typedSince.set(target.id, target.value);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const [id, text] of typedSince) {
    const box = document.getElementById(id);
    if (box) box.value = text;
  }
});

// New results are read from their start, while the filter just used stays under the pointer.
let place = {};
document.addEventListener("htmx:beforeSwap", () => {
  const used = document.querySelector(".filters :focus");
  place = { scrolled: document.querySelector(".filters")?.scrollTop, id: used?.id, top: used?.getBoundingClientRect().top };
});
document.addEventListener("htmx:afterSwap", () => {
  const filters = document.querySelector(".filters");
  if (!filters) return;
  filters.scrollTop = place.scrolled;
  scrollBy(0, Math.min(0, document.getElementById("results").getBoundingClientRect().top));
  const used = document.getElementById(place.id);
  if (!used?.checkVisibility()) return;
  used.focus({ preventScroll: true });
  const scroller = getComputedStyle(filters).overflowY === "auto" ? filters : window;
  scroller.scrollBy(0, used.getBoundingClientRect().top - place.top);
});

class Typeahead {
  constructor(box) {
    this.box = box;
    this.list = Object.assign(document.createElement("ul"), { id: `${box.id}-suggestions`, className: "suggestions" });
    this.list.setAttribute("role", "listbox");
    this.list.setAttribute("aria-label", "Suggestions");
    box.after(this.list);
    box.setAttribute("role", "combobox");
    box.setAttribute("aria-autocomplete", "list");
    box.setAttribute("aria-controls", this.list.id);
    this.show([]);
    box.addEventListener("input", () => this.fetch());
    box.addEventListener("keydown", (event) => this.key(event));
    box.addEventListener("blur", () => this.close());
    // Keeps the focus in the box, whose blur would close the list before the click lands.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  async fetch() {
    const q = this.box.value.trim();
    if (!q || q.length > 200) return this.close();
    this.request?.abort();
    this.request = new AbortController();
    const query = new URLSearchParams({ q, kind: this.box.dataset.suggest, limit: 8 });
    // Not `form.dataset`, which is the filter of that name.
    const path = searchForm().getAttribute("data-suggest-url");
    try {
      const response = await fetch(`${path}?${query}`, { signal: this.request.signal });
      this.show(response.ok ? (await response.json()).suggestions : []);
    } catch {
      // Overtaken by the next letter, or offline. Searching does not depend on it.
    }
  }

  show(suggestions) {
    this.suggestions = suggestions;
    this.list.replaceChildren(...suggestions.map((suggestion, index) => this.option(suggestion, index)));
    this.list.hidden = !suggestions.length;
    this.box.setAttribute("aria-expanded", !this.list.hidden);
    this.highlight(-1);
  }

  close() {
    this.request?.abort();
    this.show([]);
  }

  option(suggestion, index) {
    const option = Object.assign(document.createElement("li"), { id: `${this.list.id}-${index}` });
    const kind = this.box.dataset.suggest in KINDS ? "" : `${KINDS[suggestion.kind]} · `;
    const note = Object.assign(document.createElement("small"), { textContent: kind + suggestion.count.toLocaleString("en") });
    option.setAttribute("role", "option");
    option.append(suggestion.label, note);
    option.addEventListener("click", () => this.choose(suggestion));
    return option;
  }

  highlight(index) {
    this.index = index;
    [...this.list.children].forEach((option, position) => option.setAttribute("aria-selected", position === index));
    if (index < 0) this.box.removeAttribute("aria-activedescendant");
    else this.box.setAttribute("aria-activedescendant", this.list.children[index].id);
  }

  key(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = this.suggestions.length + 1;
    if (event.isComposing) return;
    if (step && !this.list.hidden) {
      event.preventDefault();
      this.highlight(((this.index + 1 + step + stops) % stops) - 1);
    } else if (event.key === "Enter" && this.index >= 0) {
      event.preventDefault();
      this.choose(this.suggestions[this.index]);
    } else if (event.key === "Enter") {
      this.close();
    } else if (event.key === "Escape") {
      event.preventDefault();
      if (this.list.hidden) this.box.blur();
      this.close();
    }
  }

  choose({ kind, value }) {
    this.close();
    if (kind === "title") {
      this.box.value = value;
    } else if ("fill" in this.box.dataset) {
      this.box.value = "";
      addParameter(this.box.name, value);
    } else {
      this.box.value = "";
      untick(`not_${kind}`, value);
      addParameter(kind, value);
    }
    searchForm().requestSubmit();
  }
}

htmx.onLoad((content) => content.querySelectorAll("[data-suggest]").forEach((box) => new Typeahead(box)));
