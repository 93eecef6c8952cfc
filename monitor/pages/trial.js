// The page of `kgtrain serve`: one input, and the model's text for it.

const model = JSON.parse(document.getElementById("data").textContent);
const input = element("textarea", {
  id: "input",
  rows: model.triples ? 6 : 2,
  required: "",
  placeholder: model.triples ? "Tern Rock Light | location | Halden Bay\nTern Rock Light | yearLit | 1902" : "dog ball catch",
});
const constrained = element("input", { id: "constrained", type: "checkbox" });
constrained.checked = model.constrained;
const token = element("input", { id: "token", type: "password", autocomplete: "off" });
const button = element("button", {}, "Write");
const answer = element("div", { id: "answer", "aria-live": "polite" });

function showOutput(output) {
  const [best] = output.candidates;
  const flagged = (title, values) => (values?.length ? element("p", { class: "warning" }, `${title}: ${values.join(", ")}`) : null);
  answer.replaceChildren(
    card("Text", prose(best.text), flagged("Left out", best.missing), flagged("Not in the facts", best.invented)),
    card("What the model read", prose(output.source)),
  );
}

async function write(event) {
  event.preventDefault();
  button.disabled = true;
  try {
    const response = await fetch("generate", {
      method: "POST",
      headers: model.token ? { Authorization: `Bearer ${token.value}` } : {},
      body: JSON.stringify({ inputs: [input.value], constrained: constrained.checked }),
    });
    const body = await response.json();
    if (!response.ok) throw new Error(body.error);
    showOutput(body.outputs[0]);
  } catch (error) {
    answer.replaceChildren(element("p", { class: "error" }, error.message));
  }
  button.disabled = false;
}

const form = element(
  "form",
  {},
  element("label", { for: "input" }, model.triples ? "Triples, one on each line" : "Concepts"),
  input,
  element("label", {}, constrained, " Leave nothing out"),
  model.token ? element("label", {}, "Token ", token) : null,
  button,
);
form.addEventListener("submit", write);
document.querySelector("main").append(element("h1", {}, "kgtrain"), element("section", {}, form), answer);
