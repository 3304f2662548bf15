import { on, onContent } from "./dom.js";

// data-shown-when="name=a|b": visible only while the form's field of that name has one of those values.
function showIfChosen(part) {
  const [name, values] = part.dataset.shownWhen.split("=");
  const field = part.closest("form").elements[name];
  part.hidden = !values.split("|").includes(field.type === "checkbox" ? String(field.checked) : field.value);
}

onContent("[data-shown-when]", showIfChosen);
on("change", "form", (form) => form.querySelectorAll("[data-shown-when]").forEach(showIfChosen));

onContent("select[data-own-time-zone]", (select) => {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const option = [...select.options].find(({ value }) => value === timeZone);
  if (option) option.selected = true;
});

// Shows that a plain form is on its way, and guards against a double click.
on("submit", "form", (form, event) => {
  if (!event.defaultPrevented) form.setAttribute("aria-busy", "true");
});
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
});

on("dragover", ".drop-zone", (zone, event) => {
  event.preventDefault();
  zone.classList.add("dragging");
});
on("dragleave", ".drop-zone", (zone) => zone.classList.remove("dragging"));
on("drop", ".drop-zone", (zone, event) => {
  event.preventDefault();
  zone.classList.remove("dragging");
  zone.querySelector("input").files = event.dataTransfer.files;
});
