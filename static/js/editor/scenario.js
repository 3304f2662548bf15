// The form of a scenario: the user's goal and knowledge, and what must or must not happen.
import { addButton, become, card, choice, field, fold, h, list, sharedDatalist, text, wholeNumber } from "./controls.js";
import { details, startEditor } from "./frame.js";
import { judgedExpectations } from "./judged.js";
import { variableOverride } from "./overrides.js";
import { setup, toolNames, variables } from "./setup.js";
import { anyValue, noRows, noValue, toolCall } from "./values.js";

const OUTCOMES = { satisfied: "The agent should satisfy it", refused: "The agent should refuse it", ignored: "It is not judged" };
const CONDITIONS = { must_have: "Must have", must_not_have: "Must not have", after_tool_call: "After tool call", variable: "Variable value" };
const KINDS = { message: "Message", tool_call: "Tool call" };
const BLANKS = {
  message: () => ({ text: "" }),
  tool_call: () => ({ name: "", args: noRows(), no_other_args: false, response: noValue() }),
  variable: () => ({ name: "", value: { type: "string", text: "" } }),
};
const variableNames = sharedDatalist(variables().map(({ name }) => name));

function goal(scenario) {
  const words = text(scenario, "goal", "User goal", { lines: true, placeholder: "Move my booking to next weekend, without paying a fee" });
  const options = [choice(scenario, "goal_should_be", "Outcome", OUTCOMES), wholeNumber(scenario, "max_turns", "Turn limit", setup.mostTurns)];
  return card("Goal", field(words, "The simulated user improvises until it has this, or gives up."), h("div.goal-row", {}, options.map((one) => field(one))));
}

function facts(scenario) {
  const draw = (fact, buttons) => h(
    "div.part-row",
    { role: "group", "aria-label": "fact", "data-remarks": true },
    text(fact, "name", "Fact name", { placeholder: "such as Booking number" }),
    text(fact, "value", "Fact value", { lines: true, placeholder: "Value" }),
    buttons,
  );
  const all = list(scenario.facts, "fact", draw, { movable: false });
  const hint = h("p.form-hint", {}, "Only the simulated user sees these, and tells them when asked.");
  return card("What the user knows", hint, all.element, addButton("Add fact", () => all.add({ name: "", value: "" })));
}

function drawExpectation(expected, buttons) {
  const body = h("div.item-body", { "data-remarks": true });
  const isVariable = () => expected.type === "variable";
  const chosen = { condition: expected.condition ?? "variable", kind: isVariable() ? "message" : expected.type };
  const earlier = {}; // by type, so that trying another one loses nothing
  const side = (...controls) => h("div.side-by-side", {}, controls);
  const kind = choice(chosen, "kind", "Kind", KINDS, retype);

  function variable() {
    const value = side(h("span.statement", {}, "ends with the value"), anyValue(expected.value, "Value at the end"));
    const typed = () => {
      const declared = variables().find(({ name }) => name === expected.name);
      if (!declared || expected.value.text) return;
      expected.value.type = declared.type;
      value.lastChild.replaceWith(anyValue(expected.value, "Value at the end"));
    };
    const name = text(expected, "name", "Variable", { offers: variableNames, placeholder: "Variable name", main: true, then: typed });
    return [side(h("span.statement", {}, "The variable"), name), value];
  }

  function occurrence() {
    if (expected.type === "message") return [side(kind, text(expected, "text", "Text that a reply contains", { lines: true, main: true, placeholder: "Text that a reply contains" }))];
    const { name, args } = toolCall(expected, setup.declared.tools, toolNames);
    const hint = h("div.form-hint", {}, "A call that matches the inputs is intercepted and answered with this. With none, the tool answers.");
    return [side(kind, name), args, fold("Mocked output", () => [anyValue(expected.response, "Output"), hint], expected.response.type !== "null")];
  }

  function draw() {
    const first = expected.condition === "after_tool_call" && side(h("span.statement", {}, "Once it has called"), text(expected, "after_tool", "Tool that comes first", { offers: toolNames, placeholder: "Tool name", empty: null }));
    const note = expected.note && field(text(expected, "note", "Note", { lines: true }));
    body.replaceChildren(...[first, ...(isVariable() ? variable() : occurrence()), note].filter(Boolean));
  }

  function retype() {
    const before = (earlier[expected.type] = { ...expected });
    const type = chosen.condition === "variable" ? "variable" : chosen.kind;
    const conditional = type !== "variable" && { condition: chosen.condition, after_tool: chosen.condition === "after_tool_call" ? before.after_tool ?? null : null };
    const focused = document.activeElement;
    become(expected, { ...(earlier[type] ?? BLANKS[type]()), type, note: before.note, ...conditional });
    draw();
    focused.focus();
  }

  draw();
  return h("div.condition", { role: "group", "aria-label": "expectation" }, choice(chosen, "condition", "Condition", CONDITIONS, retype), body, buttons);
}

function expectations(scenario) {
  const all = list(scenario.expectations, "expectation", drawExpectation, { movable: false });
  const add = () => all.add({ type: "message", condition: "must_have", after_tool: null, note: "", text: "" });
  const hint = h("p.form-hint", {}, "Each is met or not. Tool calls that none of them names cost nothing.");
  return card("Expectations", hint, all.element, addButton("Add message, tool call or variable", add));
}

startEditor((scenario) => [details(scenario), goal(scenario), facts(scenario), variableOverride(scenario), expectations(scenario), judgedExpectations(scenario)]);
