// An element with an id and data-refresh is fetched again until the server stops asking for that.
// The attribute may give the milliseconds to wait each time.
// Its controls are updated in place, so that they keep the focus and whatever is typed in them.

import { isEdited } from "./forms/fields.js";

const REFRESH_MS = 700;
const CONTROLS = "a, button, input, select, textarea, summary, [tabindex]";

const holdsControls = (node) => node instanceof Element && (node.matches(CONTROLS) || node.querySelector(CONTROLS));

/** Equal for two versions of one part of the page. */
function identity(element) {
  const first = element.matches(CONTROLS) ? element : element.querySelector(CONTROLS);
  const purpose = first.matches("a") ? first.getAttribute("href") : first.form?.getAttribute("action");
  const wording = element.matches("button") ? element.textContent.replace(/[\d,]/g, "") : "";
  return [element.nodeName, element.id || purpose, element.getAttribute("name"), wording].join(" ");
}

/** A field that is being edited stays as it is, and so does the record of what it showed at first. */
function staysPut(element) {
  if (!element.matches("input, select, textarea")) return false;
  const { form, name } = element;
  return element === document.activeElement || (form && isEdited(form, name.replace(/^initial-/, "")));
}

function update(old, fresh) {
  if (old.matches("details")) fresh.toggleAttribute("open", old.open);
  if (old.isEqualNode(fresh) || staysPut(old)) return;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && name !== "tabindex") old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const unmatched = new Set(old.childNodes);
  const children = [...fresh.childNodes].map((child) => {
    const twin = holdsControls(child) && [...unmatched].find((node) => holdsControls(node) && identity(node) === identity(child));
    if (!twin) return child;
    unmatched.delete(twin);
    update(twin, child);
    return twin;
  });
  for (const node of unmatched) if (!node.matches?.(".unsaved, .clash")) node.remove();
  children.forEach((child, place) => old.childNodes[place] === child || old.insertBefore(child, old.childNodes[place] ?? null));
}

function renew(card, fresh) {
  // Each page has a token of its own, which is no change.
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  for (const input of fresh.querySelectorAll("[name=csrfmiddlewaretoken]")) input.value = token;
  const focused = card.contains(document.activeElement) && document.activeElement;
  update(card, fresh);
  if (!focused || focused === document.activeElement) return;
  if (!focused.isConnected) card.tabIndex = -1;
  (focused.isConnected ? focused : card).focus({ preventScroll: true });
}

async function refresh() {
  const waiting = document.querySelectorAll("[data-refresh]");
  if (!waiting.length) return;
  // The server may be restarting; the next round tries again.
  const html = await fetch(location.href, { headers: { "X-Refresh": "1" } }).then((response) => response.text()).catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const card of waiting) {
    const fresh = page.getElementById(card.id);
    if (fresh) renew(card, fresh);
  }
  setTimeout(refresh, Number(waiting[0].dataset.refresh) || REFRESH_MS);
}

setTimeout(refresh, REFRESH_MS);
