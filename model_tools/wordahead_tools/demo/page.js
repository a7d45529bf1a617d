const CONTEXT_LENGTH = 20_000;
const WORD_CHARACTER = /^[\p{L}\p{M}\p{N}]/u;
const SILENCE = { typed: "", suggestions: [] };

const text = document.getElementById("text");
const list = document.getElementById("suggestions");
const problem = document.getElementById("problem");
const template = document.getElementById("suggestion");
const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

// The latest question: a state of the text box, and its completion once that has arrived.
// A word is inserted only while the box is still in that state.
let question = null;

function isCurrent(state) {
  return (
    state?.value === text.value &&
    state.start === text.selectionStart &&
    state.end === text.selectionEnd
  );
}

async function update() {
  if (isCurrent(question)) return;
  const asked = { value: text.value, start: text.selectionStart, end: text.selectionEnd };
  question = asked;
  list.ariaBusy = true;
  const completion = await complete(asked);
  if (question === asked && !asked.completion) show(completion);
}

async function complete({ value, start, end }) {
  if (start !== end || WORD_CHARACTER.test(value.slice(end, end + 2))) return SILENCE;
  try {
    const body = value.slice(Math.max(0, start - CONTEXT_LENGTH), start);
    const response = await fetch("complete", { method: "POST", body });
    const completion = await response.json();
    problem.textContent = completion.problem ?? "";
    return completion;
  } catch {
    problem.textContent = "No answer. Is “wordahead demo” still running?";
    return SILENCE;
  }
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
  button.style.setProperty("--share", `${100 * probability}%`);
  button.addEventListener("click", () => take(index));
  return button;
}

function take(index) {
  if (!isCurrent(question) || !question.completion) return;
  const { typed, suggestions } = question.completion;
  text.focus();
  text.selectionStart -= typed.length;
  // Unlike setRangeText, this can be undone.
  document.execCommand("insertText", false, suggestions[index].word);
}

text.addEventListener("keydown", (event) => {
  if (event.isComposing || event.shiftKey || event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.key !== "Tab" && event.key !== "Escape") return;
  update();
  if (event.key === "Escape") {
    show(SILENCE);
  } else if (question.completion?.suggestions.length !== 0) {
    // A Tab that comes before the answer does nothing, rather than move the focus away.
    event.preventDefault();
    take(0);
  }
});
text.addEventListener("input", update);
document.addEventListener("selectionchange", update);
list.addEventListener("mousedown", (event) => event.preventDefault());
update();
