// Typed values: variables, arguments with their matchers, and tools' responses. Every value stays text here; the
// server reads it as the type that is chosen beside it.
import { addButton, choice, datalist, h, list, offer, place, text, tick } from "./controls.js";

const TYPES = { string: "Text", number: "Number", boolean: "True or false", null: "Null", json: "JSON" };
const MATCHERS = { exact: "equals", contains: "contains", regexp: "matches pattern", semantic: "means the same as", ignore: "is anything" };
const WANTED = { contains: "Part of the value", regexp: "Regular expression", semantic: "Meaning" };
const PLACEHOLDERS = { string: "Value", number: "Number", json: '["a", "b"] or {"city": "Oslo"}' };

export const noRows = () => ({ rows: [] });
export const noValue = () => ({ type: "null", text: "" });

function valueBox(cell, label, { choices = [], placeholder } = {}) {
  if (cell.type === "null") return [];
  if (cell.type === "boolean") {
    if (cell.text !== "false") cell.text = "true";
    return [choice(cell, "text", label, { true: "true", false: "false" })];
  }
  const offers = choices.length && !/[\r\n]/.test(cell.text) ? datalist(choices) : undefined;
  const box = text(cell, "text", label, { lines: !offers && cell.type !== "number", offers, placeholder: placeholder ?? PLACEHOLDERS[cell.type] });
  box.classList.toggle("mono", cell.type === "json");
  return offers ? [box, offers] : [box];
}

/**
 * Named values. `declared()` gives the names to offer, each with its type. With `matchers`, each row also says how it
 * is compared. `add()` appends an empty row, and `suggest()` replaces the untouched rows by the required ones.
 */
export function valueRows(object, noun, { declared = () => [], matchers = false, blankIsAny = false, fallback } = {}) {
  const names = datalist();
  const untouched = new WeakSet();
  const declaration = (row) => declared().find(({ name }) => name === row.name);
  const blank = ({ name = "", type = "string" } = {}) => ({ name, type, text: "", new: true, ...(matchers && { match: blankIsAny && type === "boolean" ? "ignore" : "exact", wanted: "" }) });

  function draw(row, buttons) {
    const value = h("div.row-value");
    const example = h("div.row-example", { title: "In a golden, later turns see it as what was sent." });
    const type = choice(row, "type", "Type", TYPES, drawValue);

    function drawValue() {
      const wanted = WANTED[row.match];
      const isExample = matchers && row.match !== "exact";
      const options = { choices: declaration(row)?.choices, placeholder: isExample ? "Optional" : blankIsAny && row.new ? "Any value" : undefined };
      const boxes = valueBox(row, isExample ? "Example" : "Value", options);
      value.replaceChildren(...(wanted ? [text(row, "wanted", wanted, { lines: true, placeholder: wanted })] : isExample ? [] : boxes));
      example.replaceChildren(...(isExample && boxes.length ? [h("span", {}, "Example, not compared"), ...boxes] : []));
    }

    function named() {
      name.title = declaration(row)?.description ?? "";
      if (row.text || !declaration(row)) return;
      type.value = row.type = declaration(row).type;
      drawValue();
    }

    function compared() {
      if (WANTED[row.match]) row.wanted ||= row.text;
      drawValue();
    }

    const name = text(row, "name", `${noun[0].toUpperCase()}${noun.slice(1)} name`, { offers: names, placeholder: "Name", then: named });
    name.title = declaration(row)?.description ?? "";
    name.addEventListener("focus", () => offer(names, declared().map((one) => one.name).filter((one) => !object.rows.some((other) => other !== row && other.name === one))));
    drawValue();
    const attributes = { role: "group", "aria-label": noun, "data-remarks": true, input: () => untouched.delete(row) };
    return h("div.value-row", attributes, name, matchers && choice(row, "match", "Comparison", MATCHERS, compared), value, type, buttons, example);
  }

  const rows = list(object.rows, noun, draw, { movable: false, fallback: fallback ?? (() => element) });
  const add = () => rows.add(blank());
  const element = place(object, "", h("div.value-rows", { "data-remarks": true }, rows.element, names, !fallback && addButton(`Add ${noun}`, add)));

  function suggest() {
    object.rows.filter((row) => untouched.has(row)).forEach(rows.drop);
    for (const one of declared().filter(({ name, required }) => required && !object.rows.some((row) => row.name === name))) {
      const row = blank(one);
      untouched.add(row);
      rows.add(row, { focus: false });
    }
  }

  return { element, add, suggest };
}

/** Any one value, such as a tool's response. An object is edited field by field. */
export function anyValue(cell, label) {
  const value = h("div.grow");
  function draw() {
    cell.rows ??= [];
    value.replaceChildren(...(cell.type === "fields" ? [valueRows(cell, "field").element] : valueBox(cell, label)));
  }
  draw();
  const types = { null: "None", fields: "Fields", string: "Text", number: "Number", boolean: "True or false", json: "JSON" };
  return h("div.any-value", { "data-remarks": true }, choice(cell, "type", `${label} type`, types, draw), value);
}

/** A tool's name, and its arguments as its schema offers them. */
export function toolCall(call, tools, toolNames) {
  const declared = () => tools.find(({ name }) => name === call.name)?.arguments ?? [];
  const args = valueRows(call.args, "argument", { declared, matchers: true, blankIsAny: true });
  const name = text(call, "name", "Tool", { offers: toolNames, placeholder: "Tool name", main: true, then: args.suggest });
  return { name, args: h("div", {}, args.element, tick(call, "no_other_args", "No other arguments")) };
}
