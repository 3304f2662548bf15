// The inputs and expectations that a golden's turn can have.
import { toast } from "../dom.js";
import { changed, choice, field, fold, h, icon, iconButton, place, text, tick } from "./controls.js";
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

function call(one) {
  const { name, args } = toolCall(one, setup.declared.tools, toolNames);
  const hint = h("div.form-hint", {}, "Never checked. Later turns see it, and it answers the call when tool fakes are on.");
  return [name, args, fold(one.response.type === "null" ? "Response (optional)" : "Response", () => [anyValue(one.response, "Response"), hint])];
}

export const EXPECTATIONS = Object.fromEntries([
  expectation("message", "Reply", "Agent replies", "robot", () => ({ text: "", match: "semantic", agent: null }), (one) =>
    side(choice(one, "match", "Comparison", MATCHES), text(one, "text", "Expected reply", { lines: true, main: true }))),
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
      options.append(tick(one, "context_only", "Context only: later turns see it, but it is not checked"));
    }
    options.hidden = !options.hidden;
    more.ariaExpanded = !options.hidden;
  }
  const more = iconButton("note", "Note and options", toggle);
  more.ariaExpanded = false;
  buttons.prepend(more);
  if (one.note || one.context_only) toggle();
  return item(speaker, iconName, h("div.item-body", { "data-remarks": true }, draw(one), options), buttons);
}
