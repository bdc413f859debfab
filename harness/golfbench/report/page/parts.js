// What every page's script builds on, and the behaviour of the parts in parts.html.
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const data = JSON.parse(one("script[type]").textContent);

const figure = count => count.toLocaleString("en");
const counted = (count, noun, plural = noun + "s") => `${figure(count)} ${count === 1 ? noun : plural}`;
const fromBase64 = text => Uint8Array.from(atob(text), character => character.charCodeAt());

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(child => child !== null));
  return made;
}

// The button is one that the macro `exact` made: the link beside it holds the bytes.
async function copy(button) {
  const bytes = fromBase64(button.nextElementSibling.href.split(",")[1]);
  const asHex = () => [...bytes].map(byte => byte.toString(16).padStart(2, "0")).join("");
  const text = button.dataset.copy === "hex" ? asHex() : new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    // A page that is served over plain HTTP has only the old way.
    const fill = event => (event.clipboardData.setData("text/plain", text), event.preventDefault());
    addEventListener("copy", fill);
    button.textContent = document.execCommand("copy") ? "Copied" : "Not allowed";
    removeEventListener("copy", fill);
  }
  setTimeout(() => (button.textContent = label), 1500);
}

// Scrolls each box of a failure to its first difference, or to the name of its error.
function showCauses(within) {
  for (const cause of all("pre .cause", within)) {
    const box = cause.closest("pre");
    if (!box.clientHeight) continue;
    box.scrollTop = cause.offsetTop - box.clientHeight / 2;
    const isPastEdge = cause.offsetLeft > box.clientWidth - 40;
    box.scrollLeft = isPastEdge ? cause.offsetLeft - box.clientWidth / 2 : 0;
  }
}

document.addEventListener("toggle", ({ target }) => target.open && showCauses(target), true);
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-copy]");
  if (button) copy(button);
});
