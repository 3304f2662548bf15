// Behaviour that every page has. Pages ask for it with data- attributes; none has inline scripts.
import "./access.js";
import "./dialog.js";
import "./forms.js";
import "./narrow.js";
import "./requests.js";
import "./selection.js";
import { on, onContent, toast } from "./dom.js";

const thisYear = new Date().getFullYear();

onContent("time[datetime]", (element) => {
  const moment = new Date(element.dateTime);
  const year = moment.getFullYear() === thisYear ? undefined : "numeric";
  element.textContent = moment.toLocaleString([], { year, month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" });
  element.title = moment.toLocaleString([], { dateStyle: "full", timeStyle: "long" });
});

onContent("[data-click-at-once]", (link) => link.click());

onContent("[data-linked]", (turn) => {
  if (turn.getBoundingClientRect().bottom > innerHeight) turn.scrollIntoView({ block: "start", behavior: "instant" });
});

// data-key="j": that key presses the control, unless someone is typing or a dialog is open.
document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input:not([type=checkbox], [type=radio]), select, textarea");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  control.click();
});

on("click", "[data-back]", () => history.back());

on("click", "[data-copy-link]", async (button) => {
  const link = new URL(button.dataset.copyLink, location).href;
  try {
    await navigator.clipboard.writeText(link);
    toast("Link copied.");
  } catch {
    prompt("Copy this link:", link); // browsers allow the clipboard only on https and localhost
  }
});

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.querySelector("summary").contains(event.target)) menu.open = false;
  }
});

on("keydown", "details.menu[open]", (menu, event) => {
  if (event.key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
