// Ticking rows in a list. The ticks outlast a refresh of the list, but "all that match" does not outlast its filter.
import { on, onContent } from "./dom.js";

let ticked = new Set();
let all = null; // the filter and count that "all" was ticked for, and the rows unticked since

const rowBoxes = (list) => [...list.querySelectorAll("input[name=id]")];
const allBox = (list) => list.querySelector("input[name=all]");

function filterOf(list) {
  const query = new URLSearchParams(list.querySelector("input[name=filter]")?.value);
  for (const name of ["page", "sort"]) query.delete(name);
  return query.toString();
}

function update(list) {
  const boxes = rowBoxes(list);
  const count = boxes.filter((box) => box.checked).length;
  ticked = new Set(boxes.filter((box) => box.checked).map((box) => box.value));
  for (const box of all ? boxes : []) all.except[box.checked ? "delete" : "add"](box.value);
  const total = all ? all.total - all.except.size : count;

  for (const field of list.querySelectorAll("[data-of-all]")) field.remove();
  for (const [name, value] of all ? [["total", total], ...[...all.except].map((id) => ["except", id])] : []) {
    const field = Object.assign(document.createElement("input"), { type: "hidden", name, value });
    field.toggleAttribute("data-of-all");
    allBox(list).after(field);
  }
  for (const box of list.querySelectorAll("[data-select-page]")) {
    box.checked = count > 0 && count === boxes.length;
    box.indeterminate = count > 0 && count < boxes.length;
  }
  for (const button of list.querySelectorAll("[data-needs-selection]")) button.disabled = !total;
  for (const part of list.querySelectorAll("[data-with-selection]")) part.hidden = !total;
  for (const part of list.querySelectorAll("[data-without-selection]")) part.hidden = total > 0;
  for (const label of list.querySelectorAll("[data-selection-count]")) {
    label.textContent = total ? `${total.toLocaleString()} selected` : "";
  }
}

on("change", "[data-selectable]", (list, { target }) => {
  const whole = allBox(list);
  if (target.matches("[data-select-page]") && !target.checked && whole) whole.checked = false;
  if (target === whole && target.checked) all = { filter: filterOf(list), total: Number(whole.dataset.total), except: new Set() };
  if (!whole?.checked) all = null;
  if (target.matches("[data-select-page]") || (target === whole && target.checked)) {
    for (const box of rowBoxes(list)) box.checked = target.checked;
  }
  update(list);
});

onContent("[data-selectable]", (list) => {
  const whole = allBox(list);
  if (all && !(whole && all.filter === filterOf(list))) [all, ticked] = [null, new Set()];
  if (whole) whole.checked = Boolean(all);
  for (const box of rowBoxes(list)) box.checked = all ? !all.except.has(box.value) : ticked.has(box.value);
  update(list);
});
