// Uploads dropped or chosen files a few at a time, so that a large folder shows its progress.

import { csrfToken } from "./http.js";

const MAX_FILES_A_REQUEST = 20;
const MAX_BYTES_A_REQUEST = 16 * 2 ** 20;

const zone = document.querySelector(".drop-zone");
const [bar, status, failure] = ["progress", ".sending", ".error"].map((part) => zone.querySelector(part));
const queue = []; // of { path, file }
let isSending = false;

async function filesUnder(entry) {
  if (entry.isFile) return [{ path: entry.fullPath, file: await new Promise((...ends) => entry.file(...ends)) }];
  const reader = entry.createReader();
  const found = [];
  // Each call gives only some of a folder's entries.
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const child of some) found.push(...(await filesUnder(child)));
  }
  return found;
}

function nextPart() {
  let bytes = 0;
  const over = queue.findIndex(({ file }, count) => count === MAX_FILES_A_REQUEST || (bytes += file.size) > MAX_BYTES_A_REQUEST);
  return queue.slice(0, over < 0 ? queue.length : Math.max(over, 1));
}

// fetch cannot report how much it has sent.
function post(url, part, onProgress) {
  const body = new FormData();
  for (const { path, file } of part) {
    body.append("file", file, "file");
    body.append("path", path);
  }
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.setRequestHeader("X-CSRFToken", csrfToken());
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onerror = () => reject(new Error("The server cannot be reached, or a file cannot be read."));
    request.onload = () => {
      if (request.response?.id) return resolve(request.response);
      const known = { 401: "You have been signed out.", 413: `The server refuses a file as large as “${part[0].file.name}”.` };
      reject(new Error(known[request.status] ?? request.response?.detail ?? `The server answered with error ${request.status}.`));
    };
    request.send(body);
  });
}

async function sendQueue() {
  const bytesOf = (files) => files.reduce((sum, { file }) => sum + file.size, 0);
  let [url, sentFiles, sentBytes] = [zone.dataset.url, 0, 0];
  while (queue.length) {
    const part = nextPart();
    status.textContent = `Uploading: ${sentFiles} of ${sentFiles + queue.length} files sent. Please keep this page open.`;
    const show = (share) => (bar.value = (sentBytes + share * bytesOf(part)) / (sentBytes + bytesOf(queue) || 1));
    const drop = await post(url, part, show);
    url = `${zone.dataset.url}${drop.id}/files/`;
    queue.splice(0, part.length);
    sentFiles += part.length;
    sentBytes += bytesOf(part);
  }
}

function fail(message) {
  failure.textContent = message;
  failure.hidden = false;
}

async function upload(files) {
  const { maxFiles, maxBytes } = zone.dataset;
  const huge = files.find(({ file }) => file.size > maxBytes);
  if (!files.length) return fail("No files were found.");
  if (files.length > maxFiles) return fail(`That is more than the limit of ${Number(maxFiles).toLocaleString("en")} files at once. Drop it in parts.`);
  if (huge) return fail(`“${huge.file.name}” is larger than the limit of ${(maxBytes / 2 ** 20).toLocaleString("en")} MB. Drop the rest without it.`);
  // An export goes first, since its links say whose the PDFs are.
  const isExport = ({ path }) => /\.(xml|ris|txt)$/i.test(path);
  queue.push(...files.sort((one, other) => isExport(other) - isExport(one)));
  if (isSending) return;
  isSending = failure.hidden = true;
  bar.hidden = status.hidden = false;
  try {
    await sendQueue();
    location.assign(location.pathname);
  } catch (error) {
    fail(`${error.message} Files not sent: ${queue.splice(0).length}. Drop them all again; none is added twice.`);
    bar.hidden = status.hidden = true;
  }
  isSending = false;
}

const chosen = (files) => [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

zone.addEventListener("change", ({ target }) => {
  upload(chosen(target.files));
  target.value = "";
});
// Anywhere on the page, or a near miss would open the PDF in place of it.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});
document.addEventListener("dragleave", () => zone.classList.remove("over"));
document.addEventListener("drop", async (event) => {
  event.preventDefault();
  zone.classList.remove("over");
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  try {
    upload(entries.length ? (await Promise.all(entries.map(filesUnder))).flat() : chosen(event.dataTransfer.files));
  } catch {
    fail("Your browser could not read that folder. Choose it with the button instead.");
  }
});
addEventListener("beforeunload", (event) => queue.length && event.preventDefault());
