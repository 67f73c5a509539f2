// The homework's worksheet: shows a student's variant, keeps what they type, and saves it as a file.

const byId = (id) => document.getElementById(id);
const { format, version, homework, file, headings, limits, owners, variants, words } = JSON.parse(byId("homework").textContent);
const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_field, name) => values[name]);

// Only a warning. The marking decides what can be read.
const SIDE = String.raw`[-+−–]?[.,。]?\d[\d.,。]*(e[-+]?\d+)?%?`;
const LIKE_A_NUMBER = new RegExp(`^[=≈]?${SIDE}([/÷]${SIDE})?$`, "i");
const tidy = (text) => text.normalize("NFKC").replace(/\s/g, "");

let attempt;
let isSaved = false;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// As `fingerprint` in core/practice/homework/formats.py.
function fingerprint(number) {
  const bytes = new TextEncoder().encode(number + homework);
  return bytes.reduce((value, byte) => BigInt.asUintN(64, (value ^ BigInt(byte)) * 0x100000001b3n), 0xcbf29ce484222325n);
}

function variantOf(number) {
  const owner = fingerprint(number);
  return variants[owners.length ? owners.indexOf(String(owner)) : Number(owner % BigInt(variants.length))];
}

// A private window may refuse storage.
function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`${format} ${homework} ${name}`));
  } catch {
    return null;
  }
}

function keep(name, value) {
  try {
    localStorage.setItem(`${format} ${homework} ${name}`, JSON.stringify(value));
    byId("keeping").textContent = words.kept;
  } catch {
    Object.assign(byId("keeping"), { textContent: words.notKept, className: "warning" });
  }
}

function openAttempt(student, name) {
  const [questions, earlier] = [variantOf(student), recall(student)];
  attempt = { student, name: name || (earlier?.name ?? ""), answers: earlier?.answers ?? questions.map(() => ({})) };
  isSaved = false;
  keep(student, attempt);
  keep("last student", student);
  byId("who").textContent = `${words.number} ${student} ${attempt.name}`;
  byId("questions").replaceChildren(...questions.map(section));
  showStatus();
  show("paper");
}

function show(id) {
  for (const view of ["welcome", "paper"]) byId(view).hidden = view !== id;
  if (id === "welcome") byId("number").focus();
}

function section({ text, table: [head, ...rows], parts }, place) {
  const row = (cells, scope) => element("tr", {}, ...cells.map((cell, at) => (cell && (scope === "col" || !at) ? element("th", { scope }, cell) : element("td", {}, cell))));
  const table = element("table", {}, element("thead", {}, row(head, "col")), element("tbody", {}, ...rows.map((cells) => row(cells, "row"))));
  const boxes = parts.map((part) => (part.options.length ? choiceBox : numberBox)(part, place));
  return element("section", {}, element("h2", {}, `${place + 1}. ${headings[place]}`), element("p", {}, text), element("div", { className: "data" }, table), element("div", { className: "parts" }, ...boxes));
}

function numberBox({ name, label }, place) {
  const input = element("input", { value: attempt.answers[place][name] ?? "", maxLength: limits.answer, autocomplete: "off", spellcheck: false });
  const warning = element("small", { className: "warning" }, words.unreadable);
  const check = () => (input.ariaInvalid = Boolean(tidy(input.value)) && !LIKE_A_NUMBER.test(tidy(input.value)));
  input.oninput = () => {
    answer(place, name, input.value);
    if (input.ariaInvalid === "true") check();
  };
  input.onchange = check;
  check();
  return element("div", {}, element("label", {}, element("span", {}, label), input), warning);
}

function choiceBox({ name, label, options }, place) {
  const radios = options.map(([value, title]) => {
    const checked = attempt.answers[place][name] === value;
    return element("label", {}, element("input", { type: "radio", name: `${place} ${name}`, checked, onchange: () => answer(place, name, value) }), title);
  });
  return element("fieldset", {}, element("legend", {}, label), ...radios);
}

function answer(place, name, text) {
  attempt.answers[place][name] = text;
  keep(attempt.student, attempt);
  showStatus(isSaved ? words.changed : "");
}

function showStatus(remark = "") {
  const done = attempt.answers.flatMap(Object.values).filter(tidy).length;
  const count = variantOf(attempt.student).flatMap(({ parts }) => parts).length;
  byId("count").textContent = fill(words.answered, { done, count });
  byId("remark").textContent = remark;
}

function save() {
  const text = JSON.stringify({ format, version, homework, saved: new Date().toISOString(), ...attempt }, null, 1);
  const download = `${file}-${attempt.student}.json`;
  element("a", { download, href: URL.createObjectURL(new Blob([text], { type: "application/json" })) }).click();
  isSaved = true;
  showStatus(fill(words.saved, { file: download }));
}

for (const place of document.querySelectorAll("[data-word]")) place.textContent = words[place.dataset.word];
// With a class list, the key has the names.
byId("naming").hidden = owners.length > 0;
byId("name").maxLength = limits.name;
byId("save").onclick = save;
byId("print").onclick = () => print();
byId("leave").onclick = () => {
  keep("last student", null);
  byId("welcome").reset();
  show("welcome");
};
byId("welcome").onsubmit = (event) => {
  event.preventDefault();
  const student = tidy(byId("number").value).toUpperCase();
  const refusal = !new RegExp(`^${limits.number}$`).test(student) ? words.malformed : variantOf(student) ? "" : words.unknown;
  byId("refusal").textContent = refusal;
  if (!refusal) openAttempt(student, byId("name").value.trim());
};
// The same attempt in another tab would otherwise be overwritten by the next key pressed here.
addEventListener("storage", ({ key }) => {
  if (attempt && !byId("paper").hidden && key === `${format} ${homework} ${attempt.student}`) openAttempt(attempt.student);
});

const lastStudent = recall("last student");
if (lastStudent) openAttempt(lastStudent);
else show("welcome");
