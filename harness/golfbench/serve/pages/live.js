// A contest's clock, and the panels that follow its board.

const REFRESH_MILLISECONDS = data.challenge ? 3000 : 1000;
let changesAt; // by this page's own steady clock, since the player's may be wrong

function setClock({ secondsLeft }) {
  changesAt = secondsLeft === null ? null : performance.now() + 1000 * secondsLeft;
  showClock();
}

function showClock() {
  const seconds = Math.max(0, Math.ceil((changesAt - performance.now()) / 1000)), days = Math.floor(seconds / 86400);
  const time = (days ? counted(days, "day") + " " : "") + new Date(1000 * seconds).toISOString().slice(11, 19).replace(/^0/, "");
  const texts = { waiting: `Starts in ${time}`, running: changesAt === null ? "" : `${time} left`, over: "The contest is over" };
  one("#clock").textContent = texts[data.phase];
}

async function refresh() {
  try {
    const reply = await ask(`live?${data.live}`);
    if (reply.phase !== data.phase) location.reload();
    setClock(reply);
    for (const [id, html] of Object.entries(reply.panels)) fill(id, html);
  } catch (error) {
    if (error instanceof Refusal) showTrouble(error.message);
  }
}

async function keepFresh() {
  for (;;) {
    await pause(REFRESH_MILLISECONDS);
    if (!document.hidden) await refresh();
  }
}

const isOnServer = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
for (const address of all("#address")) address.textContent = (isOnServer && data.address) || new URL(".", location).href;
setClock(data);
setInterval(showClock, 250);
if (data.live) keepFresh();
