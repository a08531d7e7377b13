// Work in progress: what is being done, how long the service has been silent, and the button that ends it.

import { byId } from "../report/dom.js";

const SLOW_SECONDS = 10;
const PROBE_SECONDS = 10;

const running = new Set();
let [timer, lastNews, isProbing, isAlive] = [null, 0, false, true];

/** Runs `work(signal, tell)`. `tell(doing, done, total)` shows its progress. Cancelling rejects with an AbortError. */
export async function waitFor(doing, controller, work) {
  const { signal } = controller;
  if (!running.size) timer = setInterval(checkSilence, 1000);
  running.add(controller);
  byId("waiting").hidden = false;
  tell(doing);
  try {
    const result = await work(signal, (...news) => signal.aborted || tell(...news));
    signal.throwIfAborted();
    return result;
  } finally {
    running.delete(controller);
    if (!running.size) clearInterval(timer);
    if (!running.size) byId("waiting").hidden = byId("slow").hidden = true;
  }
}

export const isCancelled = (error) => error.name === "AbortError";

function tell(doing, done, total) {
  byId("doing").textContent = doing;
  if (total) byId("progress").value = done / total;
  else byId("progress").removeAttribute("value");
  [lastNews, isAlive, byId("slow").hidden] = [Date.now(), true, true];
}

/** A large folder rightly takes many minutes, so the page never gives up by itself. */
function checkSilence() {
  const seconds = Math.round((Date.now() - lastNews) / 1000);
  if (seconds < SLOW_SECONDS) return;
  if (seconds % PROBE_SECONDS === 0 && !isProbing) probe();
  const time = seconds < 60 ? `${seconds - (seconds % 10)} seconds` : `over ${Math.floor(seconds / 60)} min`;
  const message = isAlive
    ? `No result after ${time}. Long texts and large folders take a while. You can wait, or cancel.`
    : `No result after ${time}, and the service has stopped answering. Cancel, and check that it is running.`;
  // A screen reader repeats whatever is written here.
  if (byId("slow").textContent !== message) byId("slow").textContent = message;
  byId("slow").hidden = false;
}

async function probe() {
  isProbing = true;
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 1000 * (PROBE_SECONDS - 1));
  const response = await fetch("health", { signal: controller.signal }).catch(() => null);
  [isAlive, isProbing] = [Boolean(response?.ok), false];
}

byId("cancel").addEventListener("click", () => {
  for (const controller of running) controller.abort();
  byId("status").textContent = "Cancelled.";
  document.querySelector(".primary").focus();
});
