document.addEventListener("submit", async event => {
  event.preventDefault();
  const button = one("button", event.target);
  if (isBusy(button)) return; // a second press would find the name taken by the first
  setBusy(button, true);
  try {
    await ask("join", Object.fromEntries(new FormData(event.target)));
    location.reload();
  } catch (error) {
    one("#refusal").textContent = error instanceof Refusal ? error.message : "That did not arrive. Try again.";
    setBusy(button, false);
  }
});
