// Calls to the server. A refusal becomes a Refusal with the server's message.

import { byId } from "./dom.js";

const TOKEN = "code4logic.token";
let token = sessionStorage.getItem(TOKEN);
let asking = null;

export const settings = await (await fetch("page/settings")).json();

export class Refusal extends Error {
  name = "Refusal";
}

/** Once `signal` is aborted, the server stops the work too. */
export async function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  let response, reply;
  try {
    response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal });
    reply = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new Refusal("the server gave no answer. Your work is kept in this browser.");
  }
  if (response.status === 401 && (await askForToken())) return post(path, body, signal);
  if (!response.ok) throw Object.assign(new Refusal(reply.error), { status: response.status });
  return reply;
}

/** As `post`, for work that may need a model. `say` is told if that has to be downloaded first. */
export async function postToModel(path, body, signal, say) {
  let done = false;
  const timer = setInterval(async () => {
    const model = await fetch("page/downloading").then(
      (reply) => reply.json(),
      () => null,
    );
    if (model && !done)
      say(`Downloading the model ${model}. This happens once, and can take minutes.`);
  }, 1500);
  try {
    return await post(path, body, signal);
  } finally {
    done = true;
    clearInterval(timer);
  }
}

function askForToken() {
  asking ??= new Promise((resolve) => {
    const dialog = byId("token-dialog");
    if (token) byId("token-title").textContent = "That token was not accepted";
    byId("token").value = dialog.returnValue = "";
    dialog.onclose = () => {
      asking = null;
      if (dialog.returnValue) sessionStorage.setItem(TOKEN, (token = byId("token").value.trim()));
      resolve(Boolean(dialog.returnValue));
    };
    dialog.showModal();
  });
  return asking;
}
