// What css/narrow.css needs on a small screen.
import { on, onContent } from "./dom.js";

on("click", "[data-menu-switch]", (button) => {
  button.ariaExpanded = String(button.ariaExpanded !== "true");
});

const columnsOf = (row) => [...(row?.cells ?? [])].flatMap((cell) => Array(cell.colSpan).fill(cell));

// A table whose rows have titles is a list. There its headings are hidden, so each cell repeats its own.
onContent("table.table > tbody > tr:has(.row-title)", (row) => {
  const table = row.closest("table");
  const headings = columnsOf(table.tHead?.rows[0]);
  const cells = columnsOf(row);
  table.dataset.list = "";
  for (const cell of row.cells) {
    const heading = headings[cells.indexOf(cell)];
    const explainsItself = cell.querySelector(".row-title, :scope > .state:first-child, .status-icons, .tally, .menu, .btn, input");
    if (!explainsItself && /^(--)?$/.test(cell.textContent.trim()) && !cell.querySelector("svg, img")) {
      cell.dataset.blank = "";
    } else if (!explainsItself && heading && !heading.querySelector(":scope > .visually-hidden:only-child")) {
      cell.dataset.heading = heading.textContent.trim();
    }
  }
});
