const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [language, search, nothing] = ["language", "search", "nothing"].map(id => document.getElementById(id));

function filter() {
  for (const item of all("[data-language]")) item.hidden = !!language.value && item.dataset.language !== language.value;
  for (const challenge of all(".challenge")) {
    const lacksLanguage = language.value && !challenge.querySelector("[data-language]:not([hidden])");
    challenge.hidden = lacksLanguage || !challenge.dataset.name.includes(search.value.trim().toLowerCase());
  }
  nothing.hidden = !!document.querySelector(".challenge:not([hidden])");
}

function sortBy(header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1, body = header.closest("table").tBodies[0];
  const text = row => row.cells[header.cellIndex].textContent;
  const order = header.classList.contains("number") ? (a, b) => a - b : (a, b) => a.localeCompare(b);
  for (const other of header.parentNode.cells) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  // Empty cells stay last in both directions.
  body.append(...[...body.rows].sort((a, b) => !text(a) - !text(b) || sign * order(text(a), text(b))));
}

language.addEventListener("change", filter);
search.addEventListener("input", filter);
document.addEventListener("click", ({ target }) => {
  if (target.closest("th")) sortBy(target.closest("th"));
  if (target.matches("td a")) document.querySelector(target.hash).open = true;
});
filter();
