// Talking to the server.

const pause = milliseconds => new Promise(resume => setTimeout(resume, milliseconds));
// A path or a name keeps its case.
const sentence = text => text.replace(/^[a-z](?=[a-z]* )/, letter => letter.toUpperCase()) + (/[.?]$/.test(text) ? "" : ".");

// The server's own word on a request that it would not do. Any other error means that it was not reached.
class Refusal extends Error {
  constructor(status, reply) {
    super(sentence(reply.error));
    Object.assign(this, { status, reply });
  }
}

function showTrouble(text) {
  Object.assign(one("#trouble"), { textContent: text, hidden: !text });
}

async function ask(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  if (data.token) headers.Authorization = `Bearer ${data.token}`;
  let response, reply;
  try {
    response = await fetch(`api/${route}`, { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body), signal });
    reply = await response.json();
  } catch (error) {
    if (!signal?.aborted) showTrouble("The server does not answer. What you type is kept, and this page keeps trying.");
    throw error;
  }
  const isShutOut = data.token && response.status === 403;
  showTrouble(isShutOut ? sentence(reply.error) : "");
  if (!response.ok) throw new Refusal(response.status, reply);
  return reply;
}

// For a request that does no harm if it is repeated.
async function askUntilAnswered(route, body, signal) {
  for (;;) {
    try {
      return await ask(route, body, signal);
    } catch (error) {
      if (error instanceof Refusal || signal?.aborted) throw error;
      await pause(1000);
    }
  }
}

// Unlike `disabled`, this leaves the keyboard's focus on the button.
const isBusy = button => button.ariaDisabled === "true";
const setBusy = (button, busy) => (button.ariaDisabled = String(busy));

// Gives a function that starts a request anew: it drops the one before, and returns a signal for the next.
function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    return (controller = new AbortController()).signal;
  };
}

// Only HTML that the server rendered goes in here. What was open or focused stays so.
function fill(id, html) {
  const panel = document.getElementById(id);
  panel.classList.remove("stale");
  if (panel.shownHtml === html) return;
  const focusable = () => all("a, button, summary", panel), focused = focusable().indexOf(document.activeElement);
  const open = new Set(all("details[open][id]", panel).map(details => details.id));
  panel.innerHTML = panel.shownHtml = html;
  for (const details of all("details[id]", panel)) details.open = open.has(details.id);
  focusable()[focused]?.focus({ preventScroll: true });
  showCauses(panel);
}

function showRefusal(id, error) {
  if (!(error instanceof Refusal)) return;
  fill(id, element("p", { className: "verdict bad", style: "white-space: pre-wrap" }, error.message).outerHTML);
}
