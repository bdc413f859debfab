// The report's table, its filters and its links. Every score, gap and rank comes ready in the page: a filter hides rows,
// and changes no figure.
const { authors, challenges } = data; // the leading author first
for (const challenge of challenges) {
  for (const pairs of ["byAuthor", "failedByAuthor", "byLanguage"]) challenge[pairs] = new Map(challenge[pairs]);
  challenge.element = document.getElementById(challenge.id);
}
const isMany = document.body.classList.contains("many"), isContest = authors.length > 1, MOST_COLUMNS = 6;
// All that a reload or Back must bring back is kept with the history entry.
let view = { words: "", author: "", language: "", order: null, sign: 1, ...history.state?.view };

// The challenges to list, the ids of the entries to show, and whose gaps. An author hides none: those that they lack count too.
function chosen() {
  const { author, fits } = readWords(view.words, authors, challenges), shown = new Set();
  const listed = challenges.filter(challenge => {
    const own = challenge.entries.filter(entry => (!view.language || entry.language === view.language) && fits(challenge, entry));
    for (const entry of own) shown.add(entry.id);
    return own.length > 0 || (!view.language && fits(challenge));
  });
  return { listed, shown, focus: view.author || author };
}

// The overview

function fill(table, columns, rows) {
  const head = column => {
    const label = element("button", { value: column.key }, column.label);
    const cell = element("th", { scope: "col", className: column.kind }, label);
    if (column.key === view.shownOrder) cell.ariaSort = view.sign * (column.sign ?? 1) > 0 ? "ascending" : "descending";
    return cell;
  };
  const body = rows.map(row => element("tr", {}, ...columns.map(column => element("td", { className: column.kindOf?.(row) ?? column.kind }, column.cell(row)))));
  table.replaceChildren(element("thead", {}, element("tr", {}, ...columns.map(head))), element("tbody", {}, ...body));
}

function showTally(listed, shown) {
  const entries = listed.flatMap(challenge => challenge.entries.filter(entry => shown.has(entry.id) && !entry.isNearMiss));
  const passed = `${figure(entries.filter(entry => entry.passed).length)} of ${counted(entries.length, "entry", "entries")} pass`;
  let scope = counted(challenges.length, "challenge");
  if (listed.length < challenges.length || view.language) scope = `Showing ${figure(listed.length)} of ${scope}`;
  one(".tally").textContent = listed.length ? `${scope} · ${passed}` : "No challenge matches";
}

const link = (id, ...text) => element("a", { href: "#" + id }, ...text);

function nameColumn() {
  const about = ({ name, title }) => (title && title !== name ? element("small", {}, " " + title) : null);
  const cell = challenge => element("span", {}, link(challenge.id, challenge.name), about(challenge));
  return { key: "task", label: "Challenge", kind: "name", sign: 1, value: challenge => -challenges.indexOf(challenge), cell };
}

function scoreColumn(key, label, pick, kind = "") {
  const cell = challenge => {
    const score = pick(challenge);
    if (!score) return "–";
    return link(score.id, score.isBest && isContest ? element("b", {}, score.text) : score.text);
  };
  return { key, label, kind: "number " + kind, sign: -1, value: challenge => pick(challenge)?.value ?? Infinity, cell };
}

function authorColumn(author, kind) {
  const column = scoreColumn("by " + author, author, own => own.byAuthor.get(author), kind);
  const cell = challenge => {
    const failed = challenge.failedByAuthor.get(author);
    if (!failed || challenge.byAuthor.has(author)) return column.cell(challenge);
    if (failed.passed === null) return link(failed.id, "skipped");
    return Object.assign(link(failed.id, "failed"), { className: "bad" });
  };
  return { ...column, cell };
}

// For where some authors have no column: it names who has the best score.
function leaderColumn(kind) {
  const column = scoreColumn("best", "Best", own => own.best, kind);
  const leaders = challenge => [...challenge.byAuthor].filter(([name, score]) => name && score.isBest).map(([name]) => name);
  return { ...column, cell: challenge => element("span", {}, column.cell(challenge), element("small", {}, leaders(challenge).join(", "))) };
}

function gapColumn(focus) {
  const gapOf = challenge => (focus ? challenge.byAuthor.get(focus)?.gap : challenge.gap);
  // An author has the most to gain where others have an entry and they have none. Other rows without a gap come last.
  const value = challenge => {
    if (gapOf(challenge)) return gapOf(challenge).value;
    if (!challenge.best) return -Infinity;
    return focus && !challenge.byAuthor.has(focus) ? Infinity : -Number.MAX_VALUE;
  };
  const cell = challenge => {
    const gap = gapOf(challenge), solvers = [...challenge.byAuthor.keys()];
    if (gap) return focus && gap.value > 0 ? "+" + gap.text : gap.text;
    if (!solvers.length) return "unsolved";
    return solvers.length === 1 ? `only ${solvers[0] || "one"}` : `not by ${focus}`;
  };
  const kindOf = challenge => (gapOf(challenge) ? "number" : "number gap-name quiet");
  return { key: "gap", label: "Gap", kind: "number", kindOf, sign: -1, value, cell };
}

function showTasks(listed, focus) {
  const columns = [nameColumn()];
  // A narrow screen has room for two authors, or else for one and the leader.
  const isCrowded = authors.length > 2 || challenges.some(own => own.byAuthor.has(""));
  if (!isContest) columns.push(scoreColumn("best", "Best", own => own.best));
  if (view.language) {
    const name = all("[name=language] option").find(option => option.value === view.language)?.textContent;
    columns.push(scoreColumn("language", `In ${name}`, own => own.byLanguage.get(view.language)));
  }
  if (isContest) {
    const shown = [...new Set([focus, ...authors])].filter(Boolean).slice(0, MOST_COLUMNS);
    for (const [place, author] of shown.entries()) columns.push(authorColumn(author, isCrowded && place > 0 ? "spare" : ""));
    const hasEveryColumn = challenges.every(own => [...own.byAuthor.keys()].every(name => shown.includes(name)));
    if (isCrowded) columns.push(leaderColumn(hasEveryColumn ? "for-narrow" : ""));
    columns.push(gapColumn(focus));
  }
  const order = columns.find(column => column.key === (view.order ?? (isContest ? "gap" : "task"))) ?? columns[0];
  view.shownOrder = order.key;
  listed.sort((a, b) => view.sign * (order.value(a) === order.value(b) ? 0 : order.value(a) < order.value(b) ? 1 : -1));
  fill(one(".tasks"), columns, listed);
  one(".tasks").parentNode.hidden = !listed.length || challenges.length < 2;
}

function showChallenge({ element: section }, shown) {
  for (const entry of all(".entry", section)) entry.hidden = !shown.has(entry.id);
  for (const group of all(".board, .misses", section)) group.hidden = !one(".entry:not([hidden])", group);
  for (const summary of all(".misses > summary", section))
    summary.textContent = counted(all(".entry:not([hidden])", summary.parentNode).length, "near miss", "near misses") + ", meant to fail";
  for (const chart of all(".history", section)) chart.hidden = !!view.language;
}

function target() {
  try {
    const names = location.hash.slice(1).split("/").map(decodeURIComponent);
    const encode = name => encodeURIComponent(name).replace(/[!'()*]/g, sign => "%" + sign.charCodeAt().toString(16).toUpperCase());
    return document.getElementById(names.map(encode).join("/")) ?? document.getElementById(encode(names[0]));
  } catch {
    return null;
  }
}

function show() {
  const { listed, shown, focus } = chosen(), wanted = new Set(listed), current = target()?.closest(".challenge");
  showTally(listed, shown);
  showTasks(listed, focus);
  const failures = all(".failures li");
  for (const item of failures) item.hidden = !shown.has(item.dataset.entry);
  if (failures.length) {
    const count = failures.filter(item => !item.hidden).length;
    one(".failures").hidden = !count;
    one(".failures summary").textContent = counted(count, "entry", "entries") + " failed";
  }
  one(".overview").hidden = isMany && !!current;
  for (const challenge of challenges) {
    challenge.element.hidden = isMany ? challenge.element !== current : !wanted.has(challenge);
    if (!challenge.element.hidden) showChallenge(challenge, shown);
  }
  for (const control of all(".controls [name]")) if (control.value !== view[control.name]) control.value = view[control.name];
}

// Keeping the place

// Each fold is known by its entry or challenge, and not by its place, which a new report may change.
const folds = new Map();
for (const details of all("details")) {
  let key = details.closest("[id]")?.id ?? "";
  while (folds.has(key)) key += " next";
  folds.set(key, details);
}
// Tells whether the page is laid out as it was, so that a saved scroll position still means the same.
const layout = [...[...folds.keys()].join()].reduce((sum, character) => (sum * 31 + character.codePointAt()) | 0, 0);
const overviewLinks = () => all(".overview a");

function remember(address = location.href) {
  const open = [...folds].filter(([, details]) => details.open).map(([key]) => key);
  const focused = overviewLinks().includes(document.activeElement) ? document.activeElement.hash : null;
  history.replaceState({ view, scroll: scrollY, open, layout, focused }, "", address);
}

function arrive() {
  const saved = history.state, place = target(), isSamePage = saved?.layout === layout;
  view = { ...view, ...saved?.view };
  show();
  if (place && !saved && (place.hidden || !chosen().listed.some(own => own.element.contains(place)))) {
    view = { ...view, words: "", language: "" }; // a link wins over a filter that hides its target
    show();
  }
  if (saved?.open) {
    const open = new Set(saved.open);
    for (const [key, details] of folds) details.open = open.has(key);
  }
  if (isSamePage) scrollTo(0, saved.scroll);
  else goTo(place);
  if (place) showCauses(place);
  overviewLinks().findLast(own => own.hash === saved?.focused && own.offsetParent)?.focus();
  remember();
}

function goTo(place) {
  for (let holder = place?.closest("details"); holder; holder = holder.parentNode.closest("details")) holder.open = true;
  if (place && !(isMany && place.matches(".challenge"))) place.scrollIntoView();
  else scrollTo(0, 0);
  if (place) one("summary, h2", place).focus({ preventScroll: true });
}

// The browser takes a link under the table's sticky header to be in view.
function keepBelowHeader({ target: focused }) {
  if (!focused.closest("tbody")) return;
  const hidden = one(".tasks th").getBoundingClientRect().bottom - focused.closest("tr").getBoundingClientRect().top;
  if (hidden > 0) scrollBy(0, -hidden);
}

// Controls

function toggleFilm(button) {
  const image = one("img", button.closest("figure"));
  [image.src, image.dataset.film] = [image.dataset.film, image.src];
  button.textContent = button.textContent === "Play" ? "Pause" : "Play";
}

one(".controls").addEventListener("input", ({ target: control }) => {
  view = { ...view, [control.name]: control.value };
  if (isMany && control.name !== "language" && target()) history.pushState(null, "", "#");
  show();
  remember();
});
document.addEventListener("click", ({ target: clicked }) => {
  const button = clicked.closest("button"), entry = clicked.closest(".entry > summary")?.parentNode;
  if (button?.matches("[data-play]")) toggleFilm(button);
  else if (button?.closest("th")) {
    view = { ...view, order: button.value, sign: button.value === view.shownOrder ? -view.sign : 1 };
    show();
    all(".tasks th button").find(other => other.value === view.order).focus();
  }
  if (entry && !entry.open) setTimeout(remember, 0, "#" + entry.id);
  else if (clicked.closest("a")) remember();
  else setTimeout(remember);
});
one(".tasks").addEventListener("focusin", keepBelowHeader);
let scrolling;
addEventListener("scroll", () => (clearTimeout(scrolling), (scrolling = setTimeout(remember, 150))));
addEventListener("beforeunload", () => remember());
addEventListener("hashchange", arrive);
history.scrollRestoration = "manual";
if (!matchMedia("(prefers-reduced-motion: reduce)").matches) all("[data-play]").forEach(toggleFilm);
arrive();
