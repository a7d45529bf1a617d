const CONTEXT_BEFORE = 20_000;
const CONTEXT_AFTER = 5_000;
const PATIENCE_MS = 5_000;
const RETRY_MS = 1_000;
const SILENCE = { typed: "", suggestions: [] };
// On a Mac, Option and a digit type a character.
const ROW_KEY = navigator.platform.startsWith("Mac") ? "Control" : "Alt";

const text = document.getElementById("text");
const list = document.getElementById("suggestions");
const problem = document.getElementById("problem");
const template = document.getElementById("suggestion");
const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

// The latest question: a state of the text box, and its completion once that has arrived.
// A word is inserted only while the box is still in that state.
let question = null;
// The selections that we made in order to replace them, which an undo would bring back.
const ownSelections = new Set();

function isCurrent(state) {
  return (
    state?.value === text.value &&
    state.start === text.selectionStart &&
    state.end === text.selectionEnd
  );
}

function update() {
  if (!isCurrent(question)) ask("");
}

// `gap` is what the suggestions take to be typed already, and bring with them.
async function ask(gap) {
  const asked = { value: text.value, start: text.selectionStart, end: text.selectionEnd, gap };
  question = asked;
  list.ariaBusy = true;
  while (question === asked && !asked.dismissed) {
    const completion = await complete(asked);
    if (question === asked && !asked.dismissed) show(completion ?? SILENCE);
    if (completion) return;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

// Null if the server does not answer.
async function complete({ value, start, end, gap }) {
  if (start !== end) return SILENCE;
  const body = new URLSearchParams({
    before: value.slice(Math.max(0, start - CONTEXT_BEFORE), start) + gap,
    after: value.slice(end, end + CONTEXT_AFTER),
  });
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const completion = await (await fetch("complete", { method: "POST", body, signal })).json();
    report(completion.problem ?? "");
    return completion;
  } catch {
    report("No answer. Is “wordahead demo” still running? This page keeps trying.");
    return null;
  }
}

function report(message) {
  // A screen reader would announce the same message again.
  if (problem.textContent !== message) problem.textContent = message;
}

function show(completion) {
  question.completion = completion;
  list.replaceChildren(...completion.suggestions.map(buttonFor));
  list.ariaBusy = false;
}

function buttonFor({ word, probability }, index) {
  const button = template.content.firstElementChild.cloneNode(true);
  button.querySelector(".word").textContent = word;
  button.querySelector(".percent").textContent =
    probability < 0.001 ? "<0.1%" : percent.format(probability);
  button.querySelector("kbd").textContent = index ? `${ROW_KEY}+${index + 1}` : "Tab";
  button.style.setProperty("--share", `${100 * probability}%`);
  button.addEventListener("click", () => take(index));
  return button;
}

function take(index) {
  const suggestion = question.completion?.suggestions[index];
  if (!isCurrent(question) || !suggestion) return;
  const { gap, completion } = question;
  text.focus();
  text.selectionStart -= completion.typed.length;
  ownSelections.add(selection());
  // Unlike setRangeText, this can be undone.
  document.execCommand("insertText", false, gap + suggestion.word);
  // That word is finished, so what comes now is the next one.
  ask(" ");
}

function selection() {
  return `${text.selectionStart}-${text.selectionEnd} of ${text.value.length}`;
}

// Which suggestion the key takes, or -1.
function rowFor(event) {
  const held = modifiersOf(event);
  if (event.key === "Tab" && !held) return 0;
  return held === ROW_KEY ? ["Digit1", "Digit2", "Digit3"].indexOf(event.code) : -1;
}

function modifiersOf(event) {
  return ["Alt", "Control", "Meta", "Shift"].filter((key) => event.getModifierState(key)).join("+");
}

text.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  update();
  if (event.key === "Escape") {
    question.dismissed = true;
    show(SILENCE);
  } else if (rowFor(event) >= 0 && question.completion?.suggestions.length !== 0) {
    // A Tab that comes before the answer does nothing, rather than move the focus away.
    event.preventDefault();
    take(rowFor(event));
  }
});
text.addEventListener("input", (event) => {
  if (event.inputType === "historyUndo" && ownSelections.has(selection())) {
    text.selectionStart = text.selectionEnd;
  }
  update();
});
document.addEventListener("selectionchange", update);
list.addEventListener("mousedown", (event) => event.preventDefault());
// Nothing is stored, not even by the browser, so the writer is asked before the text is lost.
window.addEventListener("beforeunload", (event) => {
  if (text.value.trim()) event.preventDefault();
});
update();
