// Richer inputs over plain form fields, the live reading of answers, and drafts.
"use strict";

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(text, ariaLabel, onclick) {
  return element("button", { type: "button", ariaLabel, onclick }, text);
}

function write(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// The grid can grow, because a matrix's size is part of the answer.
function matrix(part, field) {
  const grid = element("div", { className: "grid" });
  const tools = element("div", { className: "actions tools" });
  const how = part.querySelector(".how");
  let cells = field.value.trim() ? field.value.split("\n").map((row) => row.split("\t")) : [["", ""], ["", ""]];
  const isGrid = cells.every((row) => row.length === cells[0].length) && !/[[;]|\d[ ,]+-?\d/.test(cells[0][1] ? "" : field.value);
  if (!isGrid) return;

  function store() {
    const filled = (cell) => cell.trim() !== "";
    const rows = cells.slice(0, cells.findLastIndex((row) => row.some(filled)) + 1);
    const width = Math.max(0, ...rows.map((row) => row.findLastIndex(filled) + 1));
    const text = rows.map((row) => row.slice(0, width).map((cell) => cell.trim() || "?").join("\t")).join("\n");
    // With no tab to part the entries, a decimal comma would be read as parting them.
    write(field, width === 1 ? text.replace(/(\d),(?!\d{3}\b)/g, "$1.") : text);
  }
  function asText(text) {
    grid.remove();
    tools.remove();
    field.hidden = how.hidden = false;
    write(field, text);
    field.focus();
  }
  function draw() {
    grid.style.gridTemplateColumns = `repeat(${cells[0].length}, auto)`;
    grid.replaceChildren(...cells.flatMap((row, i) => row.map((value, j) => element("input", {
      type: "text",
      value: value === "?" ? "" : value,
      ariaLabel: `Row ${i + 1}, column ${j + 1}`,
      oninput: (event) => { row[j] = event.target.value; store(); },
      onpaste: (event) => {
        const text = event.clipboardData.getData("text");
        if (/[\n\t;]/.test(text.trim())) { event.preventDefault(); asText(text); }
      },
    }))));
  }
  const resize = (rows, columns) => () => {
    const length = (now, change) => ({ length: Math.min(Math.max(now + change, 1), 12) });
    cells = Array.from(length(cells.length, rows), (_, i) =>
      Array.from(length(cells[0].length, columns), (_, j) => cells[i]?.[j] ?? ""));
    draw();
    store();
  };
  tools.append(
    button("+ row", "Add a row", resize(1, 0)), button("− row", "Remove a row", resize(-1, 0)),
    button("+ column", "Add a column", resize(0, 1)), button("− column", "Remove a column", resize(0, -1)),
    button("Type as text", null, () => asText(field.value)));
  field.hidden = how.hidden = true;
  field.after(grid, tools);
  draw();
}

function derivation(part, field) {
  const gutter = element("div", { className: "gutter", ariaHidden: "true" });
  const editor = element("div", { className: "editor" }, gutter);
  field.before(editor);
  editor.append(field);
  field.wrap = "off";
  function number(wrong) {
    field.rows = Math.max(field.value.split("\n").length + 1, 6);
    gutter.replaceChildren(...Array.from({ length: field.rows }, (_, i) =>
      element("div", { className: i + 1 === wrong ? "wrong" : "" }, i + 1)));
  }
  field.addEventListener("input", () => number(0));
  number(Number(part.dataset.line));
}

function order(part, field) {
  const list = part.querySelector(".options");
  const steps = new Map([...list.children].map((step) => [step.dataset.label, step]));
  const chosen = field.value.split(/[\s,]+/).filter(Boolean);
  if (!chosen.every((label) => steps.has(label))) return;
  const used = () => [...list.querySelectorAll("li:has(:checked)")].map((step) => step.dataset.label);
  const store = () => write(field, used().join(", "));
  for (const [label, step] of steps) {
    // The neighbour moves and not the step, so that the keyboard's focus stays where it is.
    const move = (side, neighbour) => () => { if (step[neighbour]) step[side](step[neighbour]); store(); };
    step.prepend(element("input", { type: "checkbox", checked: chosen.includes(label), ariaLabel: `Use step ${label}`, oninput: store }));
    step.append(
      button("↑", `Move step ${label} up`, move("after", "previousElementSibling")),
      button("↓", `Move step ${label} down`, move("before", "nextElementSibling")));
  }
  list.prepend(...chosen.map((label) => steps.get(label)));
  field.hidden = true;
  part.querySelector(".how").textContent = "Tick the steps that belong, and put them in order.";
}

function showReading(part, { status, read_as: readAs, message }) {
  const box = part.querySelector(".reading");
  box.className = `reading ${status}`;
  box.replaceChildren();
  if (status === "blank" || part.querySelector(".choices")) return;
  if (readAs) box.append(readAs.includes("\n") ? "Read as:" : "Read as ", element(readAs.includes("\n") ? "pre" : "code", {}, readAs), " ");
  box.append(element("span", {}, message));
}

// One request is out at a time, so that an older draft never lands on a newer one.
function keepRead(form) {
  const parts = new Map([...form.querySelectorAll(".part")].map((part) => [part.dataset.label, part]));
  const changed = new Set();
  const saved = form.querySelector("#saved");
  let timer, busy = false, leaving = false;

  function say(text, failed) {
    if (saved) Object.assign(saved, { textContent: text, className: failed ? "failed" : "quiet" });
  }
  function post(labels) {
    const fields = [...new FormData(form)].filter(([name]) => !name.startsWith("a:") || labels.includes(name.slice(2)));
    const body = new URLSearchParams(fields);
    return fetch(form.dataset.preview, { method: "POST", body, headers: { accept: "application/json" }, keepalive: `${body}`.length < 30000 });
  }
  async function send() {
    if (busy || !changed.size) return;
    const labels = [...changed];
    changed.clear();
    busy = true;
    let wait = 300, problem = "The server cannot be reached; trying again.";
    try {
      const reply = await (await post(labels)).json();
      if (reply.error) throw new Error(problem = reply.error);
      for (const reading of reply) showReading(parts.get(reading.id), reading);
      if (!changed.size) say("Draft saved. It is not marked until you hand it in.");
    } catch {
      labels.forEach((label) => changed.add(label));
      say(`Not saved. ${problem}`, true);
      wait = 5000;
    }
    busy = false;
    timer = setTimeout(send, wait);
  }
  form.addEventListener("input", (event) => {
    const part = event.target.closest(".part");
    changed.add(part.dataset.label);
    part.querySelector(".mark")?.classList.add("stale");
    clearTimeout(timer);
    timer = setTimeout(send, 300);
  });
  if (!saved) return;
  form.addEventListener("submit", (event) => {
    const data = new FormData(form);
    const blank = [...parts.keys()].filter((label) => !data.getAll(`a:${label}`).join("").trim()).length;
    if (event.submitter?.id === "hand-in" && blank && !confirm(`${blank} of ${parts.size} answers are blank. Hand in anyway?`)) {
      event.preventDefault();
    } else {
      leaving = true;
    }
  });
  // Enter in a field has nothing to do, since the draft saves itself.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  addEventListener("beforeunload", (event) => {
    if (leaving || !changed.size) return;
    post([...changed]);
    event.preventDefault();
  });
}

for (const part of document.querySelectorAll(".part")) {
  ({ matrix, derivation, order })[part.dataset.kind]?.(part, part.querySelector("textarea, input[type=text]"));
  part.querySelector("details")?.addEventListener("toggle", () => { part.querySelector(".helped").value = "yes"; });
}
document.querySelectorAll("form[data-preview]").forEach(keepRead);

// A phone shows no scroll bar, and a student who misses a column of data gets everything wrong.
const widths = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const isCut = target.scrollWidth > target.clientWidth + 2;
    target.classList.toggle("cut", isCut);
    if (isCut) target.tabIndex = 0;
  }
});
document.querySelectorAll(".text, .display").forEach((box) => widths.observe(box));

const login = document.querySelector("#login");
function signInByLink() {
  if (!login || !/^#[0-9a-f]{20,}$/.test(location.hash)) return;
  login.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  login.submit();
}
addEventListener("hashchange", signInByLink);
signInByLink();
