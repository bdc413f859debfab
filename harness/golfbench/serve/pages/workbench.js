// What the workbench adds to the editor: files, versions, finding bytes and the answer.

const nextEntries = latestOnly(), nextWarming = latestOnly(), nextAnswer = latestOnly();
const NEW_STEM = "mine";
let language;

// `file` is where Save writes, and `base` is the digest of what the editor last knew to be there.
editor.extras = { file: data.file, base: data.base };

function freeName(stem) {
  const extension = data.extensions[editor.options.language];
  for (let number = 1; ; number++) {
    const name = `${stem}${number > 1 ? "-" + number : ""}${extension}`;
    if (!data.files.includes(name)) return name;
  }
}

editor.onChange = () => {
  const chosen = editor.options.language, isOtherLanguage = language !== undefined && chosen !== language;
  // Another language makes another entry, so Save leaves the open one alone.
  if (data.base && chosen === data.options.language && isOtherLanguage) editor.extras = { file: data.file, base: data.base };
  else if (isOtherLanguage || !editor.extras.file) editor.extras = { file: freeName(NEW_STEM), base: "" };
  if (chosen !== language) ask("warm", draft(), nextWarming()).catch(() => {}); // the verdict tells of any fault
  language = chosen;
  if (document.activeElement !== one("#file")) one("#file").value = editor.extras.file;
  fill("answer", "");
  one("#save").textContent = "Save";
  one("#save").title = `As ${editor.extras.file}`;
  say("");
};
editor.onDiscard = () => {
  editor.extras = { file: data.file, base: data.base };
  language = editor.options.language;
};
editor.onVerdict = (verdict, judged) => verdict === "pass" && showVersions(judged);

async function showVersions(judged) {
  try {
    fill("versions", (await ask("versions", judged)).html);
  } catch (error) {
    showRefusal("versions", error);
  }
}

async function showEntries() {
  const signal = nextEntries();
  try {
    // Each answer has one more of them judged.
    for (let reply; !reply?.isComplete; ) {
      reply = await askUntilAnswered("entries", { challenge: data.challenge, source: "" }, signal);
      for (const [id, html] of Object.entries(reply.panels)) fill(id, html);
    }
  } catch (error) {
    showRefusal("entries", error);
  }
}

// Saving

function addressOf(file) {
  const address = new URL(location);
  address.searchParams.set("file", file);
  return address;
}

function rememberFile() {
  history.replaceState(null, "", addressOf(data.file));
  withStorage(() => localStorage.setItem(storageKey("last"), data.file));
}

async function save() {
  const button = one("#save"), saved = draft(), base = button.textContent === "Save" ? editor.extras.base : null;
  let reply;
  try {
    reply = await ask("save", { ...saved, base });
  } catch (error) {
    if (!error.reply?.isConflict) return say(error instanceof Refusal ? error.message : "Not saved: the server does not answer.", true);
    button.textContent = "Save anyway";
    return say(`${error.message} If you save anyway, that is kept as a version.`, true);
  }
  dropDraft();
  if (!data.files.includes(saved.file)) {
    data.files.push(saved.file);
    one("#files").prepend(element("option", { value: saved.file }, saved.file));
  }
  Object.assign(data, { file: saved.file, base: reply.base, source: saved.source, options: saved.options });
  editor.extras = { file: saved.file, base: reply.base };
  keepDraft(); // of what was typed meanwhile
  one("#files").value = saved.file;
  rememberFile();
  button.textContent = "Save";
  say(`Saved ${reply.path}`);
  showVersions(saved);
  showEntries();
}

// Finding bytes

const isOurs = state => state.challenge === data.challenge && state.file === editor.extras.file;

async function follow(state) {
  setBusy(one("#find"), true);
  try {
    while (isOurs(state) && !state.isDone) {
      fill("search", state.html);
      await pause(300);
      state = await askUntilAnswered("search");
    }
    fill("search", isOurs(state) ? state.html : "");
    showVersions(draft());
  } catch (error) {
    showRefusal("search", error);
  }
  setBusy(one("#find"), false);
}

function findBytes(is_long) {
  if (!isBusy(one("#find"))) ask("search", { ...draft(), is_long }).then(follow, error => showRefusal("search", error));
}

async function copyAnswer() {
  try {
    fill("answer", (await askUntilAnswered("answer", draft(), nextAnswer())).html);
    one("#answer [data-copy]").click();
  } catch (error) {
    if (error instanceof Refusal) say(error.message, true);
  }
}

one("#save").addEventListener("click", save);
one("#copy-answer").addEventListener("click", copyAnswer);
one("#find").addEventListener("click", () => findBytes(false));
one("#files").addEventListener("change", ({ target }) => location.assign(addressOf(target.value)));
one("#file").addEventListener("input", ({ target }) => {
  const file = target.value.trim();
  takeLanguageOf(file);
  language = editor.options.language; // so that the name stays as it is typed
  editor.extras = { file, base: file === data.file ? data.base : "" };
  changed();
});
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-longer]")) findBytes(true);
  if (target.matches("[data-stop]")) ask("search/stop", {}).catch(() => {}); // `follow` shows how it ends
  if (target.matches("[data-dismiss]")) fill(target.closest("#search, #answer").id, "");
});

one("#files").value = data.base ? data.file : "";
// A link that names no entry leads to the one that was open last, which may be a draft with no file yet.
const lastFile = new URL(location).searchParams.has("file") ? null : withStorage(() => localStorage.getItem(storageKey("last")));
if (lastFile !== data.file && (lastFile === "" || data.files.includes(lastFile))) location.replace(addressOf(lastFile));
else rememberFile();
startEditor(one("#save"));
if (editor.extras.file === data.file && editor.extras.base !== data.base) say("The file has changed on disk since this draft began.", true);
else if (!editor.isAsGiven) say("This draft is not saved yet.");
showVersions(draft());
showEntries();
ask("search").then(state => (!state.isDone || state.source === source.base64) && follow(state), () => {});
