import { on, onContent } from "./dom.js";

const EXAMPLE_MODELS = {
  "openai-compatible": "qwen3:8b",
  openai: "gpt-6.1-sol",
  anthropic: "claude-sonnet-5-5",
  gemini: "gemini-flash-latest",
  vertex: "gemini-flash-latest",
};

function suggestModel(form) {
  const { model, provider, url } = form.elements;
  const onAzure = provider.value === "openai-compatible" && url.value.includes(".azure.com");
  model.placeholder = onAzure ? "The deployment's name" : EXAMPLE_MODELS[provider.value];
}

// A result says nothing about values that it was not made with.
function forgetTrial(form) {
  htmx.trigger(form.querySelector("[hx-target='#trial']"), "htmx:abort");
  form.querySelector("#trial").replaceChildren();
}

onContent("#connection", (form) => {
  suggestModel(form);
  form.querySelector("[aria-invalid=true]")?.focus();
});

on("input", "#connection", (form, { target }) => {
  suggestModel(form);
  if (!["name", "concurrency", "input_price", "output_price"].includes(target.name)) forgetTrial(form);
});

on("htmx:beforeRequest", "[hx-target='#trial']", ({ form }) => form.querySelector("#trial").replaceChildren());

on("click", "#connection [data-address]", ({ form, dataset }) => {
  const { url, key_header: keyHeader } = form.elements;
  url.value = dataset.address;
  keyHeader.value = dataset.keyHeader ?? "authorization";
  suggestModel(form);
  url.focus();
  const blank = url.value.match(/[A-Z]+/);
  if (blank) url.setSelectionRange(blank.index, blank.index + blank[0].length);
  forgetTrial(form);
});
