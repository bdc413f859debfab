// The editor that the workbench and a contest share: the draft, its count, its verdict, and the player's own input.

const CHECK_AFTER = data.token ? 80 : 400; // milliseconds without a key; a contest's machine is shared
const source = new SourceArea(one("#source"), one("#marks"), changed);
// The mode's own script adds to these.
const editor = { options: { ...data.options }, extras: {}, onVerdict() {}, onChange() {}, onDiscard() {} };
const nextCheck = latestOnly(), nextTry = latestOnly();
let checking, edits = 0;

const draft = () => ({ challenge: data.challenge, source: source.base64, options: editor.options, file: editor.extras.file ?? "" });
const listed = value => (typeof value === "string" ? [value].filter(Boolean) : value);

function say(text, isBad = false) {
  Object.assign(one("#said"), { textContent: text, className: isBad ? "bad" : "" });
}

// The draft outlasts a reload, a lost connection and a restart, in this browser. A tab has its own copy too, so that
// another tab on the same entry cannot take it away.

const storageKey = (...parts) => JSON.stringify(["golf", data.owner, data.challenge, ...parts]);
const draftKey = () => storageKey("draft", data.file);

// Gives null if the storage is full or switched off.
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

function keepDraft() {
  const isAsGiven = source.base64 === data.source && JSON.stringify(editor.options) === JSON.stringify(data.options);
  const kept = JSON.stringify({ source: source.base64, options: editor.options, extras: editor.extras });
  const store = () => [sessionStorage, localStorage].map(storage => storage.setItem(draftKey(), kept));
  if (isAsGiven) dropDraft();
  onbeforeunload = isAsGiven || withStorage(store) ? null : event => event.preventDefault();
  one("#discard").hidden = editor.isAsGiven = isAsGiven;
}

function dropDraft() {
  withStorage(() => {
    if (localStorage.getItem(draftKey()) === sessionStorage.getItem(draftKey())) localStorage.removeItem(draftKey());
    sessionStorage.removeItem(draftKey());
  });
}

const keptDraft = () => withStorage(() => JSON.parse(sessionStorage.getItem(draftKey()) ?? localStorage.getItem(draftKey())));

// Ctrl+Z brings the draft back.
function discardDraft() {
  editor.options = data.options;
  editor.onDiscard();
  showOptions();
  source.replace(fromBase64(data.source));
  changed();
}

// Options

function showOptions() {
  for (const control of all("[data-option]")) control.value = listed(editor.options[control.dataset.option] ?? "").join(" ");
  for (const box of all("[data-bonus]")) box.checked = listed(editor.options.bonus).includes(box.dataset.bonus);
}

// Changes the language to that of a file's name, if the name tells.
function takeLanguageOf(name) {
  const fitting = Object.keys(data.extensions).filter(id => data.extensions[id] && name.toLowerCase().endsWith(data.extensions[id]));
  if (fitting.length && !fitting.includes(editor.options.language)) editor.options = { ...editor.options, language: fitting[0], flags: [] };
  showOptions();
}

function readOption(control) {
  const { option } = control.dataset, isOptional = option === "io" || option === "input";
  const change = option ? { [option]: control.value.trim() || (isOptional ? null : "") } : {};
  if (option === "flags") change.flags = change.flags.split(/\s+/).filter(Boolean);
  if (!option) change.bonus = all("[data-bonus]:checked").map(box => box.dataset.bonus);
  if (option === "language") change.flags = []; // one language's flags mean nothing to another
  editor.options = { ...editor.options, ...change };
  if (option === "language") showOptions();
}

// The count and the verdict

function showCount(bytes, chars) {
  one("#bytes").textContent = counted(bytes, "byte");
  one("#chars").textContent = counted(chars, "character");
}

function changed() {
  edits++;
  const chars = [...source.area.value].length;
  // A language with a code page mostly takes a byte a character. The verdict brings the exact count.
  showCount(data.withCodePage.includes(editor.options.language) ? chars : source.bytes.length, chars);
  editor.onChange();
  keepDraft();
  one("#verdict").classList.add("stale");
  clearTimeout(checking);
  checking = setTimeout(check, CHECK_AFTER);
}

async function check() {
  const signal = nextCheck(), asked = draft(), edit = edits;
  if (!asked.source) return fill("verdict", "");
  try {
    // The first answer is quick. A smaller failing input may follow.
    for (const shrinks_fully of [false, true]) {
      const reply = await askUntilAnswered("check", { ...asked, shrinks_fully }, signal);
      if (edit !== edits) return;
      fill("verdict", reply.html);
      showCount(reply.bytes, reply.chars);
      if (!shrinks_fully) editor.onVerdict(reply.verdict, asked);
      if (!reply.canShrink) return;
    }
  } catch (error) {
    if (edit !== edits) return;
    showRefusal("verdict", error);
    if (error.status === 429) checking = setTimeout(check, 1000);
  }
}

async function tryInput() {
  one("#tried").classList.add("stale");
  try {
    const input = data.takesInput ? one("#input").value.toWellFormed() : null;
    fill("tried", (await askUntilAnswered("try", { ...draft(), input }, nextTry())).html);
  } catch (error) {
    showRefusal("tried", error);
  }
  one("#tried").scrollIntoView({ block: "nearest" });
}

function startEditor(mainButton) {
  const kept = keptDraft();
  if (kept) Object.assign(editor, { options: kept.options, extras: kept.extras });
  source.load(fromBase64(kept?.source ?? data.source));
  showOptions();
  one("#input").value = data.takesInput ? data.sample : "";
  one("#typed").hidden = !data.takesInput;
  changed();
  if (matchMedia("(min-width: 58rem)").matches) source.area.focus({ preventScroll: true });

  document.addEventListener("input", ({ target }) => target.matches("[data-option], [data-bonus]") && (readOption(target), changed()));
  addEventListener("pagehide", () => editor.isAsGiven || keepDraft());
  one("#discard").addEventListener("click", discardDraft);
  one("#trying").addEventListener("submit", event => (event.preventDefault(), tryInput()));
  one("#upload").addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    target.value = "";
    if (file.size > data.largestSource) return say(`That file is too large; the limit is ${counted(data.largestSource, "byte")}.`, true);
    takeLanguageOf(file.name);
    source.replace(new Uint8Array(await file.arrayBuffer()));
  });
  document.addEventListener("click", ({ target }) => {
    const { source: taken, options } = target.closest("[data-source]")?.dataset ?? {};
    if (options) editor.options = JSON.parse(options);
    if (taken === undefined) return;
    showOptions();
    source.replace(fromBase64(taken));
    changed();
  });
  document.addEventListener("click", ({ target }) => {
    if (target.dataset.input === undefined) return;
    one("#input").value = target.dataset.input;
    one("#input").focus();
    tryInput();
  });
  document.addEventListener("keydown", event => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["s", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "s") mainButton.click();
    else tryInput();
  });
}
