// Calls to the server. A refusal becomes an Error with the server's message.

import { byId } from "./dom.js";

const TOKEN = "code4logic.token";
let token = sessionStorage.getItem(TOKEN);
let asking = null;

export const settings = await (await fetch("page/settings")).json();

export async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  let response, reply;
  try {
    response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    reply = await response.json();
  } catch {
    throw new Error("the server gave no answer. Your work is kept in this browser.");
  }
  if (response.status === 401 && (await askForToken())) return post(path, body);
  if (!response.ok) throw new Error(reply.error);
  return reply;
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
