// What every htmx request needs, and what people see when one fails.
import { on, toast } from "./dom.js";

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.querySelector("[data-csrf-token]").dataset.csrfToken;
  if (!detail.elt.matches("[data-omit-empty]")) return;
  for (const [name, value] of [...detail.formData]) {
    if (!value) detail.formData.delete(name);
  }
});

let pointerIsDown = false;
document.addEventListener("pointerdown", () => (pointerIsDown = true));
for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => (pointerIsDown = false));

/** The folds of a part, each under a key that outlasts a refresh. */
function folds(part) {
  const seen = {};
  return [...part.querySelectorAll("details:not(.menu)")].map((fold) => {
    const title = fold.querySelector("summary").textContent.trim().slice(0, 12);
    return [`${title} ${(seen[title] = (seen[title] ?? 0) + 1)}`, fold];
  });
}

// A part that refreshes itself waits while someone is clicking or selecting in it, and what they unfolded stays so.
on("htmx:beforeSwap", "[data-poll]", (part, { detail }) => {
  if (detail.requestConfig.elt !== part) return;
  const selection = getSelection();
  const reading = part.querySelector("details.menu[open]") || (!selection.isCollapsed && part.contains(selection.anchorNode));
  const choosing = CSS.supports("selector(:open)") && part.querySelector("select:open");
  if (pointerIsDown || reading || choosing) detail.shouldSwap = false;
  const open = new Set(folds(part).filter(([, fold]) => fold.open).map(([key]) => key));
  if (!detail.shouldSwap || !open.size) return;
  const fresh = Object.assign(document.createElement("template"), { innerHTML: detail.serverResponse });
  for (const [key, fold] of folds(fresh.content)) fold.open ||= open.has(key);
  detail.serverResponse = fresh.innerHTML;
});

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const reasons = {
    403: xhr.getResponseHeader("Content-Type").startsWith("text/plain") ? xhr.responseText : "That was refused. Reload the page and try again.",
    404: "That no longer exists. Reload the page.",
    409: xhr.responseText,
    507: xhr.responseText,
  };
  toast(reasons[xhr.status] ?? `The console failed (HTTP ${xhr.status}). Its log has the details.`);
});

document.addEventListener("htmx:sendError", () => toast("The console cannot be reached. Is its server running?"));
