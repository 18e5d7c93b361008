// Files in and out.

import { byId, el } from "./dom.js";
import { Refusal, settings } from "./server.js";

export const DOCUMENTS = ".docx,.pdf,.html,.htm,.md,.markdown,.txt,.fol";
export const TABLES = ".csv,.tsv,.xlsx,.json,.jsonl";

/** Has the user pick a file, and gives `job` its `{name, data}` as the server takes them. */
export function pickFile(accept, job) {
  const input = Object.assign(byId("file"), { accept });
  input.onchange = async () => {
    const [file] = input.files;
    try {
      if (file) await job({ name: file.name, data: await encoded(file) });
    } finally {
      if (input.files[0] === file) input.value = "";
    }
  };
  input.click();
}

function encoded(file) {
  return new Promise((resolve, reject) => {
    if (file.size > settings.max_file) {
      const most = settings.max_file.toLocaleString("en");
      throw new Refusal(`${file.name} is over ${most} bytes: use the command line for it`);
    }
    const reader = new FileReader();
    reader.onload = () => resolve(file.size ? reader.result.split(";base64,").at(-1) : "");
    reader.onerror = () => reject(new Refusal(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}

export const stem = (name) => name.replace(/\.[^.]*$/, "") || "Untitled";

export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** On one line for any reader, some of which end a line at more characters than JSON escapes. */
export const jsonLine = (value) =>
  JSON.stringify(value).replace(
    /[\x85\u2028\u2029]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export const saveRows = (name, rows) =>
  saveFile(`${name}.jsonl`, rows.map((row) => `${jsonLine(row)}\n`).join(""));
