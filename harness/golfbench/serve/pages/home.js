// The workbench's first page: pasting a question, and finding a challenge.

const nextPreview = latestOnly();
let typing;

async function preview() {
  const text = one("#post").value.toWellFormed(), signal = nextPreview();
  one("#naming").hidden = true;
  if (!text.trim()) return fill("preview", "");
  try {
    const reply = await askUntilAnswered("preview", { text }, signal);
    fill("preview", reply.html);
    one("#naming").hidden = !reply.isUsable;
    if (!one("#name").dataset.isChosen) one("#name").value = reply.name;
  } catch (error) {
    showRefusal("preview", error);
  }
}

one("#post").addEventListener("input", () => (clearTimeout(typing), (typing = setTimeout(preview, 150))));
one("#name").addEventListener("input", ({ target }) => {
  target.dataset.isChosen = "yes";
  target.setCustomValidity("");
});
one("#pasting").addEventListener("submit", async event => {
  event.preventDefault();
  try {
    location.assign((await ask("import", { text: one("#post").value.toWellFormed(), name: one("#name").value.trim() })).link);
  } catch (error) {
    if (!(error instanceof Refusal)) return;
    one("#name").setCustomValidity(error.message);
    one("#name").reportValidity();
  }
});
one("#words")?.addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().split(/\s+/);
  for (const row of all("#challenges tbody tr")) row.hidden = !words.every(word => row.cells[0].textContent.toLowerCase().includes(word));
});
addEventListener("pageshow", preview); // the browser may bring back what was pasted
