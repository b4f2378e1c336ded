// Triage in place, by button, key or swipe; and noticing a newer list without moving the one being read.

const DONE = { saved: "Saved", dismissed: "Dismissed" };
const SWIPE = 90; // pixels
const answered = []; // rows, the latest last
let radar;
let sending = Promise.resolve(); // one at a time, so that an undo never overtakes its action
let touched = false;
let eagerUntil = 0;

const openRows = () => [...radar.querySelectorAll("[data-role]:not([data-answer])")];

function show(row, kind) {
  if (answered.includes(row)) answered.splice(answered.indexOf(row), 1);
  if (kind) {
    row.dataset.answer = kind;
    answered.push(row);
  } else delete row.dataset.answer;
  row.querySelector(".role").hidden = !!kind;
  row.querySelector(".answered").hidden = !kind;
  row.querySelector(".answered b").textContent = DONE[kind] ?? "";
  // The shared j and k keys go by this attribute, and must pass over an answered row.
  row.querySelector("h2 a").toggleAttribute("data-row", !kind);
  row.querySelector(".notice")?.remove();
}

function send(row, kind, undone) {
  touched = true;
  eagerUntil = Date.now() + 15_000;
  show(row, undone ? null : kind);
  const title = row.querySelector("h2 a").textContent;
  document.getElementById("announcer").textContent = `${undone ? "Undone" : DONE[kind]}: ${title}`;
  sending = sending.then(async () => {
    const path = `/w/radar/${row.dataset.role}/${kind}${undone ? "/undo" : ""}`;
    const options = { method: "POST", headers: { Accept: "text/plain" }, keepalive: true };
    const response = await fetch(path, options).catch(() => null);
    if (response?.status === 204) return;
    show(row, undone ? kind : null);
    const explained = response?.headers.get("Content-Type")?.startsWith("text/plain");
    const notice = Object.assign(document.createElement("p"), { className: "notice danger", role: "alert" });
    notice.textContent = explained ? await response.text() : "That did not get through. Try again.";
    (undone ? row : row.querySelector(".role")).append(notice);
  });
}

function answer(row, kind) {
  const rows = openRows();
  const at = rows.indexOf(row);
  if (at < 0) return;
  send(row, kind, false);
  const next = rows[at + 1] ?? rows[at - 1];
  (next?.querySelector("h2 a") ?? row.querySelector("[data-undo]")).focus();
}

function undo(row) {
  if (!row?.dataset.answer) return;
  send(row, row.dataset.answer, true);
  row.querySelector("h2 a").focus();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.matches("input, textarea")) return;
  const kind = { s: "saved", x: "dismissed" }[event.key];
  const row = document.activeElement.closest("[data-role]");
  if (kind && row) answer(row, kind);
  else if (kind) openRows()[0]?.querySelector("h2 a").focus();
  if (event.key === "u") undo(answered.at(-1));
}

function onTouch(down) {
  const card = down.target.closest(".role");
  if (!card || down.pointerType !== "touch") return;
  const row = card.parentElement;
  const over = new AbortController();
  const on = (type, listener) => card.addEventListener(type, listener, { signal: over.signal });
  const end = () => {
    over.abort();
    card.style.translate = "";
    delete row.dataset.swipe;
  };
  on("pointermove", ({ clientX }) => {
    card.style.translate = `${clientX - down.clientX}px`;
    row.dataset.swipe = clientX > down.clientX ? "saved" : "dismissed";
  });
  on("pointercancel", end);
  on("pointerup", ({ clientX }) => {
    const kind = row.dataset.swipe;
    end();
    if (kind && Math.abs(clientX - down.clientX) > SWIPE) answer(row, kind);
  });
}

async function watch() {
  const started = Date.now();
  const awaited = ["waiting", "updating"].includes(radar.dataset.stamp);
  for (let asked = started; ; ) {
    await new Promise((resolve) => setTimeout(resolve, 1_000));
    const eager = Date.now() < eagerUntil || (awaited && Date.now() - started < 60_000);
    if (document.hidden || (!eager && Date.now() - asked < 15_000)) continue;
    asked = Date.now();
    if (asked - started > 20_000) radar.querySelector("[data-slow]")?.removeAttribute("hidden");
    const response = await fetch("/w/radar/stamp", { redirect: "error" }).catch(() => null);
    if (!response?.ok || (await response.text()) === radar.dataset.stamp) continue;
    const fresh = radar.querySelector(".fresh");
    if (!fresh || (awaited && !touched && !scrollY)) return location.reload();
    fresh.hidden = false;
    return;
  }
}

addEventListener("DOMContentLoaded", () => {
  radar = document.querySelector(".radar[data-stamp]");
  if (!radar) return;
  radar.addEventListener("submit", (event) => {
    if (!event.target.dataset.kind) return;
    event.preventDefault();
    answer(event.target.closest("[data-role]"), event.target.dataset.kind);
  });
  radar.addEventListener("click", ({ target }) => target.matches("[data-undo]") && undo(target.closest("[data-role]")));
  radar.addEventListener("pointerdown", onTouch);
  document.addEventListener("keydown", onKey);
  watch();
});
