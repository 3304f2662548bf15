// A test case's data table, pasted or uploaded. It stays text here; the server reads it.
import { toast } from "../dom.js";
import { card, changed, fold, h, text, tick } from "./controls.js";

const HELP = "Each row is run as a test of its own. {{name}} in an input or an expectation takes that column, or a variable. {{today}} and {{today+3:%d %B}} take the run’s date.";

/** `read(file)` has the server turn an uploaded file into text. */
export function dataTable(draft, read) {
  function body() {
    const box = text(draft, "table", "Rows, with headings in the first", { lines: true, placeholder: "name,booking\nDana Reyes,48213" });
    box.classList.add("mono", "data-table");
    async function upload({ target }) {
      const [file] = target.files;
      const answer = file && (await read(file));
      target.value = "";
      if (!answer) return;
      if (answer.table === undefined) return toast(answer.refusal ?? answer.remarks[0].message);
      box.value = draft.table = answer.table;
      changed();
    }
    const picker = h("input.form-control", { type: "file", accept: ".csv,.tsv,.txt,.xlsx", "aria-label": "Upload the table", change: upload });
    return [
      h("div", { "data-remarks": true }, box),
      h("div.table-upload", {}, h("span.form-hint", {}, "Paste from a spreadsheet, or upload a CSV or Excel file:"), picker),
      tick(draft, "placeholders", "Fill in placeholders. Unticked, double braces are sent as they are."),
    ];
  }
  return card("Data table", h("p.form-hint", {}, HELP), fold("Paste or upload rows", body, Boolean(draft.table) || !draft.placeholders));
}
