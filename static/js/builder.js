// The Build page: lists of rows, references in instructions, and edits that are not saved yet.
import { on, onContent } from "./dom.js";

const CONTROL = "input:not([type=hidden]), select, textarea";

const changed = (element) => element.dispatchEvent(new Event("change", { bubbles: true }));

let rowsAdded = 0;

on("click", "[data-add-row]", (button) => {
  const rows = button.closest("[data-rows]");
  const [list, template] = rows.children;
  const key = `n${Date.now().toString(36)}${rowsAdded++}`;
  list.insertAdjacentHTML("beforeend", template.innerHTML.replaceAll(rows.dataset.rows, key));
  const row = list.lastElementChild;
  const argument = row.querySelector("[list=parameter-names]");
  if (argument) {
    const used = [...list.querySelectorAll("[list=parameter-names]")].map((input) => input.value);
    argument.value = parameterNames().find((name) => !used.includes(name)) ?? "";
  }
  changed(row);
  row.querySelector(`${CONTROL}, [data-add-row]`).focus();
});

on("click", "[data-remove-row]", (button) => {
  const rows = button.closest("[data-rows]");
  button.closest("[data-row]").remove();
  rows.lastElementChild.focus();
  changed(rows);
});

on("click", "[data-move-row]", (button) => {
  const row = button.closest("[data-row]");
  if (button.dataset.moveRow === "up") row.previousElementSibling?.before(row);
  else row.nextElementSibling?.after(row);
  button.focus();
  changed(row);
});

function parameterNames() {
  const json = document.querySelector("[name=parameters-json]");
  if (!json) return [...document.querySelectorAll("#parameters [name$=-name]")].map((input) => input.value.trim()).filter(Boolean);
  try {
    return Object.keys(JSON.parse(json.value).properties);
  } catch {
    return []; // it is being typed
  }
}

on("focusin", "[list=parameter-names]", (input) => input.list.replaceChildren(...parameterNames().map((name) => new Option(name))));

on("click", "[data-insert]", (button) => {
  const box = document.getElementById(button.closest("[data-inserts-into]").dataset.insertsInto);
  box.setRangeText(button.dataset.insert, box.selectionStart, box.selectionEnd, "end");
  box.focus();
  changed(box);
});

on("keydown", ".asking input", (box, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  box.nextElementSibling.click();
});

// The dialog moves the focus to its first field whenever it is drawn again.
on("change", "#dialog [data-keeps-focus]", (_, { target }) => {
  const refocus = () => document.getElementById(target.id)?.focus();
  document.addEventListener("htmx:afterSettle", refocus, { once: true });
});

onContent("#editor[data-answered]", (form) => {
  const invalid = [...form.querySelectorAll("[aria-invalid=true]")].find((field) => field.checkVisibility());
  const news = invalid ?? form.querySelector("[data-outcome]") ?? form.querySelector(".notice-error");
  news?.scrollIntoView({ block: news.dataset.outcome || "center" });
  news?.focus({ preventScroll: true });
});

let unsaved = false;

for (const type of ["input", "change"]) on(type, "#editor", () => (unsaved = true));
on("click", "#editor [name=pick]", () => (unsaved = true));
on("click", "[data-discards]", () => (unsaved = false));
on("htmx:beforeOnLoad", "#editor", (_, { detail }) => (unsaved &&= !detail.xhr.getResponseHeader("HX-Redirect")));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

// A version is made of what is saved, so edits are saved first. That reloads the page, and then the dialog opens.
on("htmx:confirm", "[data-saves-first]", (_, event) => {
  if (!unsaved) return;
  event.preventDefault();
  const form = document.getElementById("editor");
  form.addEventListener("htmx:beforeOnLoad", ({ detail }) => detail.xhr.getResponseHeader("HX-Redirect") && sessionStorage.setItem("save-version", "1"), { once: true });
  form.requestSubmit();
});

addEventListener("load", () => {
  if (sessionStorage.getItem("save-version")) document.querySelector("[data-saves-first]")?.click();
  sessionStorage.removeItem("save-version");
});
