// Submitting to a contest.

const nextVerdict = latestOnly();

async function submit() {
  const button = one("#submit"), sent = draft();
  let receipt;
  if (isBusy(button)) return;
  setBusy(button, true);
  try {
    receipt = await ask("submissions", sent);
  } catch (error) {
    return say(error instanceof Refusal ? error.message : "The server did not confirm that. Submit it again.", true);
  } finally {
    setBusy(button, false);
  }
  // From here on the server has it, so a reload starts from it.
  Object.assign(data, { source: sent.source, options: sent.options });
  keepDraft();
  say("Received. Judging…");
  fill("submitted", "");
  const signal = nextVerdict();
  try {
    while (!receipt.verdict) receipt = await askUntilAnswered(`submissions/${receipt.id}`, undefined, signal);
  } catch (error) {
    return showRefusal("submitted", error);
  }
  say("");
  fill("submitted", receipt.html);
  // Of the same source, the check has nothing to add.
  one("#verdict").hidden = JSON.stringify(draft()) === JSON.stringify(sent);
  refresh();
}

editor.onChange = () => {
  one("#verdict").hidden = false;
  // The list of submissions still has its verdict.
  fill("submitted", "");
};
one("#submit").addEventListener("click", submit);
startEditor(one("#submit"));
if (data.phase === "over") {
  one("#submit").disabled = true;
  say("Submissions are closed. Open a row of the leaderboard to read its source.");
}
