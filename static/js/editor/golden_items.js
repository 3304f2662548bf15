// The inputs and expectations that a golden's turn can have.
import { toast } from "../dom.js";
import { addMenu, changed, choice, field, fold, h, icon, iconButton, list, place, text, tick } from "./controls.js";
import { agentNames, setup, toolNames, variables } from "./setup.js";
import { anyValue, noRows, noValue, toolCall, valueRows } from "./values.js";

const IMAGE_MEGABYTES = 10;
const IMAGE_TYPES = "image/png,image/jpeg,image/webp,image/heic,image/heif";
const MATCHES = { semantic: "means the same as", equals: "equals", contains: "contains", pattern: "matches pattern" };

const toolName = (owner) => text(owner, "name", "Tool", { offers: toolNames, placeholder: "Tool name", main: true });
const side = (...controls) => h("div.side-by-side", {}, controls);

function image(input) {
  const preview = h("img.sent-image", { alt: "The image that the user sends" });
  function show() {
    preview.hidden = !input.image.data;
    if (input.image.data) preview.src = `data:${input.image.mime_type};base64,${input.image.data}`;
  }
  function read({ target }) {
    const [file] = target.files;
    if (!file) return;
    if (file.size > IMAGE_MEGABYTES * 2 ** 20) {
      target.value = "";
      toast(`That image is larger than ${IMAGE_MEGABYTES} MB. Choose a smaller one.`);
      return;
    }
    const reader = new FileReader();
    reader.onerror = () => toast("That file could not be read. Choose it again.");
    reader.onload = () => {
      input.image = { mime_type: file.type, data: reader.result.split(",")[1] ?? "" };
      show();
      changed();
    };
    reader.readAsDataURL(file);
  }
  show();
  return [preview, place(input, "image", h("input.form-control", { type: "file", accept: IMAGE_TYPES, "aria-label": "Image file", change: read }))];
}

const input = (kind, label, speaker, blank, draw) => [kind, { label, speaker, draw, blank: () => ({ type: "user", [kind]: blank() }) }];

export const INPUTS = Object.fromEntries([
  input("text", "Text", "User says", () => "", (one) => text(one, "text", "User message", { lines: true })),
  input("event", "Event", "Event", () => "", (one) => text(one, "event", "Event name", { placeholder: "such as welcome" })),
  input("dtmf", "Keypad (DTMF)", "Keypad", () => "", (one) => text(one, "dtmf", "Keys pressed", { placeholder: "such as 1234#" })),
  input("image", "Image", "Image", () => ({ mime_type: "", data: "" }), image),
  input("tool_result", "Tool response", "Answers tool", () => ({ name: "", result: noValue() }), (one) => [toolName(one.tool_result), anyValue(one.tool_result.result, "Response")]),
]);

function expectation(type, label, speaker, iconName, fields, draw) {
  return [type, { label, speaker, iconName, draw, blank: () => ({ type, note: "", context_only: false, ...fields() }) }];
}

const REPLY_LISTS = {
  points: ["Must make the point", "A point that it must make"],
  alternatives: ["Also acceptable", "Another acceptable answer"],
  must_not_contain: ["Must not contain", "A text that it must not contain"],
  must_not_match: ["Must not match", "A pattern that it must not match"],
};

function reply(one) {
  const hint = h("div.form-hint", {}, "With points, the reply above is an example: the rest of it may be left out, but not changed.");
  const showHint = () => (hint.hidden = !one.points.length);
  const lists = Object.entries(REPLY_LISTS).map(([key, [label, offer]]) => {
    one[key] ??= [];
    const items = one[key].map((value) => ({ value }));
    const write = () => {
      one[key] = items.map(({ value }) => value).filter((value) => value.trim());
      showHint();
    };
    const draw = (item, buttons) => h("div.reply-text", {}, h("span", {}, label), text(item, "value", label, { lines: true, then: write }), buttons);
    const all = list(items, label.toLowerCase(), draw, { movable: false });
    all.element.addEventListener("click", write); // a deleted row
    return { offer, element: place(one, key, all.element), add: () => all.add({ value: "" }) };
  });
  showHint();
  const first = side(choice(one, "match", "Comparison", MATCHES), text(one, "text", "Expected reply", { lines: true, main: true }));
  return [first, ...lists.map(({ element }) => element), hint, h("div", {}, addMenu("Say what matters", Object.fromEntries(lists.map(({ offer, add }) => [offer, add]))))];
}

function call(one) {
  const { name, args } = toolCall(one, setup.declared.tools, toolNames);
  const hint = h("div.form-hint", {}, "Never checked. Later turns see it, and it answers the call when tool fakes are on.");
  return [name, args, fold(one.response.type === "null" ? "Response (optional)" : "Response", () => [anyValue(one.response, "Response"), hint])];
}

export const EXPECTATIONS = Object.fromEntries([
  expectation("message", "Reply", "Agent replies", "robot", () => ({ text: "", match: "semantic", agent: null }), reply),
  expectation("tool_call", "Tool call", "Calls tool", "tool", () => ({ name: "", args: noRows(), no_other_args: false, response: noValue() }), call),
  expectation("handoff", "Hand-off", "Hands over to", "arrow-forward-up", () => ({ target: "" }), (one) =>
    text(one, "target", "Hand-off target", { offers: agentNames, placeholder: "A sub-agent, or human" })),
  expectation("variables", "Variable values", "Variables", "variable", () => ({ values: noRows(), always_checked: true }), (one) => [
    valueRows(one.values, "variable", { declared: variables, matchers: true }).element,
    tick(one, "always_checked", "Check these values. Unticked, they are context for later turns."),
  ]),
  expectation("no_tool_calls", "No tool calls", "No tool calls", "ban", () => ({}), () => h("div.statement", {}, "The agent calls no tool in this turn.")),
  expectation("flow", "Active flow", "Active flow", "flag", () => ({ name: "" }), (one) => text(one, "name", "Flow name")),
  expectation("intent", "Matched intent", "Matched intent", "flag", () => ({ name: "" }), (one) => text(one, "name", "Intent name")),
  expectation("tool_response", "Tool response (not checked)", "Tool responds", "tool", () => ({ name: "", response: noValue() }), (one) => [toolName(one), anyValue(one.response, "Response")]),
]);

function item(speaker, iconName, body, buttons) {
  return h("div.edit-item", { role: "group", "aria-label": speaker }, h("span.speaker", {}, icon(iconName), speaker), body, buttons);
}

export function drawInput(one, buttons) {
  const { speaker, draw } = Object.entries(INPUTS).find(([kind]) => (one[kind] ?? null) !== null)[1];
  const element = item(speaker, "user", h("div.item-body", { "data-remarks": true }, draw(one)), buttons);
  element.classList.add("from-user");
  return element;
}

export function drawExpectation(one, buttons) {
  const { speaker, iconName, draw } = EXPECTATIONS[one.type];
  const options = h("div.item-options", { hidden: true });
  function toggle() {
    if (!options.children.length) {
      options.append(field(text(one, "note", "Note", { lines: true })));
      if (one.type === "message") options.append(field(text(one, "agent", "Spoken by", { offers: agentNames, empty: null, placeholder: "Context, not a check" })));
      if (one.type === "tool_call") options.append(tick(one, "optional", "Optional: the agent need not make this call"));
      options.append(tick(one, "context_only", "Context only: later turns see it, but it is not checked"));
    }
    options.hidden = !options.hidden;
    more.ariaExpanded = !options.hidden;
  }
  const more = iconButton("note", "Note and options", toggle);
  more.ariaExpanded = false;
  buttons.prepend(more);
  if (one.note || one.context_only || one.optional) toggle();
  return item(speaker, iconName, h("div.item-body", { "data-remarks": true }, draw(one), options), buttons);
}
