// What the editors of all types of test case share: the two tabs, checking as one types, and saving.
import { card, elementAt, field, focusIn, h, icon, place, text, tick } from "./controls.js";
import { pickExpectations } from "./judged.js";
import { setup } from "./setup.js";
import { dataTable } from "./table.js";
import { goToLine, markLines, setYaml, source } from "./yaml.js";

const PAUSE_MS = 400;
const form = document.getElementById("editor");
const panels = { ui: document.getElementById("panel-ui"), yaml: document.getElementById("panel-yaml") };
const tabs = { ui: document.getElementById("tab-ui"), yaml: document.getElementById("tab-yaml") };
const notice = document.getElementById("editor-notice");
const status = document.getElementById("editor-status");

let { draft } = setup;
let record = { case: setup.case, revision: setup.revision };
let tab = "ui";
let drawForm, timer, typedYaml, shownYaml, noticeIsOfMistake;
let [edits, unsaved, busy, strict] = [0, false, false, false];

/** Show the editor. `draw(draft)` returns the form's sections. */
export function startEditor(draw) {
  drawForm = () => panels.ui.replaceChildren(...draw(draft), dataTable(draft, readTable));
  drawForm();
  for (const button of form.querySelectorAll(".editor-bar button")) button.disabled = false;
  if (record.case) check();
  else focusIn(panels.ui.firstChild);
}

/** The fields that every test case has. */
export function details(draft, { nameHint } = {}) {
  const withCommas = draft.tags.filter((tag) => tag.includes(",")); // a file can give a tag one
  const typed = { tags: draft.tags.join(", ") };
  function readTags() {
    const kept = withCommas.filter((tag) => typed.tags.includes(tag));
    const rest = kept.reduce((left, tag) => left.replace(tag, ""), typed.tags).split(",");
    draft.tags = [...new Set([...kept, ...rest.map((tag) => tag.trim()).filter(Boolean)])];
  }
  const tags = place(draft, "tags", text(typed, "tags", "Tags", { placeholder: "smoke, billing", then: readTags }));
  const language = text(draft, "language", "Language", { placeholder: "such as en-GB" });
  const firstRow = h("div.details-row", {}, field(text(draft, "name", "Name"), nameHint), field(tags), field(language));
  return card("Details", firstRow, field(text(draft, "notes", "Notes", { lines: true })), environmentTicks(draft));
}

function environmentTicks(draft) {
  const names = [...new Set([...setup.environments, ...draft.environments])];
  if (names.length === 1 && !draft.environments.length) return [];
  const ticked = names.map((name) => draft.environments.includes(name));
  const read = () => (draft.environments = names.filter((_, index) => ticked[index]));
  const ticks = names.map((name, index) => tick(ticked, index, setup.environments.includes(name) ? name : `${name} (no such environment)`, read));
  return h("fieldset.environment-ticks", {}, h("legend.form-label", {}, "Run only in"), ticks, h("span.form-hint", {}, "With none ticked, it runs in every environment."));
}

async function post(action, more = {}) {
  const response = await fetch(setup.url, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": document.querySelector("[data-csrf-token]").dataset.csrfToken },
    body: JSON.stringify({ action, ...record, ...more, ...(tab === "ui" ? { content: draft } : { content: source.value, base: draft }) }),
  }).catch(() => null);
  if (!response) return { refusal: "The console cannot be reached. Your input is kept: try again once its server is running." };
  if (response.headers.get("Content-Type") === "application/json") return response.json();
  const cause = response.redirected || response.status === 403 ? "You have been signed out." : `The console failed (HTTP ${response.status}).`;
  return { refusal: `${cause} Your input is kept: copy it from here before you reload the page.` };
}

async function readTable(file) {
  const address = await new Promise((done) => {
    const reader = new FileReader();
    reader.onloadend = () => done(reader.result ?? "");
    reader.readAsDataURL(file);
  });
  return post("table", { upload: { name: file.name, data: address.split(",")[1] ?? "" } });
}

function showNotice(message, ...more) {
  notice.replaceChildren(...(message ? [h("div.notice.notice-error", {}, icon("alert-triangle"), h("div", { dir: "auto" }, message, " ", more))] : []));
}

const isBlank = (element) => element?.value === "";

const FIXES = {
  declare: ({ subject, type }) => ["Declare it", () => {
    setup.declared.variables.push({ name: subject, type: { integer: "number", object: "json", array: "json" }[type] ?? type });
    check({ declare: { name: subject, type } });
  }],
  add_expectation: ({ subject }) => ["Add expectations", () => pickExpectations(draft, { prompt: subject })],
};

function fixButton(fix) {
  const [label, click] = fix ? FIXES[fix.action](fix) : [];
  return fix && h("button.fix", { type: "button", click }, label);
}

function markControls(remarks) {
  for (const old of panels.ui.querySelectorAll(".remark")) old.remove();
  for (const control of panels.ui.querySelectorAll("[aria-describedby^=remark-]")) {
    for (const name of ["aria-describedby", "aria-invalid"]) control.removeAttribute(name);
  }
  remarks.forEach(({ path, level, message, fix }, index) => {
    const element = elementAt(draft, path);
    const remark = h("div.remark", { id: `remark-${index}`, "data-level": level }, icon("alert-triangle"), h("span", { dir: "auto" }, message, " ", fixButton(fix)));
    (element?.closest("[data-remarks]") ?? panels.ui).append(remark);
    if (element?.matches("input, textarea, select")) {
      element.setAttribute("aria-describedby", remark.id);
      if (level === "error") element.setAttribute("aria-invalid", "true");
    }
    for (let fold = element?.closest("details"); fold && level === "error"; fold = fold.parentNode.closest("details")) fold.open = true;
  });
}

function showRemarks(all) {
  // What has simply not been filled in yet is no mistake until one tries to save.
  const early = ({ path }) => (!record.case && !path.length) || isBlank(elementAt(draft, path)) || elementAt(draft, path)?.matches(".card");
  const remarks = strict || tab === "yaml" ? all : all.filter((remark) => !early(remark));
  (tab === "ui" ? markControls : markLines)(remarks, fixButton);
  const counted = (level, noun) => {
    const count = remarks.filter((remark) => remark.level === level).length;
    return count && `${count} ${noun}${count === 1 ? "" : "s"}`;
  };
  status.textContent = [counted("error", "mistake"), counted("warning", "warning"), unsaved && "Unsaved changes"].filter(Boolean).join(" · ");
}

function whereIs({ path, line }) {
  const where = tab === "yaml" ? line && `Line ${line}` : elementAt(draft, path)?.labels?.[0]?.textContent;
  return where ? `${where}: ` : "";
}

function goTo({ path, line }) {
  if (tab === "yaml") return line && goToLine(line);
  const element = elementAt(draft, path);
  if (!element) return;
  element.scrollIntoView({ block: "center" });
  if (element.matches("input, textarea, select")) element.focus({ preventScroll: true });
  else focusIn(element);
}

// Remarks move the page, which must not happen between pressing a button and letting it go.
let released = Promise.resolve();
form.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("button, summary, label")) return;
  released = new Promise((done) => ["pointerup", "pointercancel"].forEach((type) => addEventListener(type, () => setTimeout(done), { once: true })));
});

async function check(more) {
  const asked = more ? ++edits : edits;
  const { remarks } = await post("check", more);
  await released;
  if (!remarks || asked !== edits) return;
  showRemarks(remarks);
  if (noticeIsOfMistake && !remarks.some(({ level }) => level === "error")) showNotice();
}

/** Post and wait. If the answer is a refusal, show it and return nothing. */
async function attempt(action, failure) {
  if (busy) return undefined;
  clearTimeout(timer);
  edits += 1;
  busy = panels[tab].inert = true;
  form.setAttribute("aria-busy", "true");
  const answer = await post(action);
  busy = panels[tab].inert = false;
  form.removeAttribute("aria-busy");
  showNotice();
  if (answer.saved || answer.content !== undefined) return answer;
  strict = true;
  if (answer.remarks) showRemarks(answer.remarks);
  const mistake = answer.remarks?.find(({ level }) => level === "error");
  const theirs = answer.next?.revision && h("a", { href: form.dataset.caseUrl, target: "_blank" }, "See theirs in a new tab");
  showNotice(answer.refusal ?? `${failure} ${whereIs(mistake)}${mistake.message}`, theirs);
  noticeIsOfMistake = !answer.refusal;
  record = { ...record, ...answer.next };
  if (mistake) goTo(mistake);
  return undefined;
}

async function switchTo(wanted) {
  // YAML that nobody touched may well be unfinished, and the form still holds all of it.
  const untouched = tab === "yaml" && shownYaml === source.value;
  const answer = wanted !== tab && (untouched ? { content: draft } : await attempt("switch", "Correct this before you switch tabs."));
  if (!answer) return;
  edits += 1;
  showNotice();
  if (wanted === "ui") {
    draft = answer.content;
    drawForm();
    typedYaml = { text: source.value, draft: JSON.stringify(draft) };
  } else {
    setYaml(typedYaml?.draft === JSON.stringify(draft) ? typedYaml.text : answer.content); // with its comments, if it still holds
    shownYaml = source.value;
  }
  tab = wanted;
  for (const name of Object.keys(tabs)) {
    panels[name].hidden = name !== tab;
    tabs[name].setAttribute("aria-selected", name === tab);
  }
  showRemarks([]);
  check();
}

async function save() {
  const answer = await attempt("save", "Not saved.");
  if (!answer) return;
  [unsaved, busy] = [false, true];
  location.assign(answer.saved);
}

document.addEventListener("editor:changed", () => {
  edits += 1;
  unsaved = true;
  clearTimeout(timer);
  timer = setTimeout(() => check(), PAUSE_MS);
});

for (const [name, button] of Object.entries(tabs).filter(([, button]) => button)) {
  button.addEventListener("click", () => switchTo(name));
  button.addEventListener("keydown", ({ key }) => key.match(/^Arrow(Left|Right)$/) && tabs[name === "ui" ? "yaml" : "ui"].focus());
}

document.getElementById("editor-save").addEventListener("click", save);
document.addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  save();
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
addEventListener("pageshow", ({ persisted }) => persisted && !unsaved && location.reload());
