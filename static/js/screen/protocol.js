// Keeps the question, the criteria and the reasons as the lead last saved them.

import { all, element } from "./page.js";

const RETRY_MS = 5000;

const reasonsIn = (page) => [...page.querySelectorAll("#protocol [data-reason]")].map((button) => button.dataset.reason);

export function protocol(sync, view) {
  const notice = element("protocol-changed");
  let isFetching = false;

  async function renew(version) {
    const html = await fetch(location.pathname).then((response) => response.text()).catch(() => "");
    const page = new DOMParser().parseFromString(html, "text/html");
    // Without a network the browser's stored page may come, and after signing out another page does.
    if (page.getElementById("protocol")?.dataset.version !== version) return false;
    const fresh = reasonsIn(page);
    const keysMoved = reasonsIn(document).some((reason, place) => reason !== fresh[place]);
    for (const part of all("[data-protocol]")) part.replaceWith(page.getElementById(part.id));
    notice.hidden = false;
    notice.firstElementChild.textContent = keysMoved
      ? "The protocol has just changed, and so have the numbers of the reasons. Read it again before you continue."
      : "The protocol has just changed. Read the criteria and the reasons again before you continue.";
    view.draw();
    return true;
  }

  sync.onProtocol = async (version) => {
    if (isFetching || version === element("protocol").dataset.version) return;
    isFetching = true;
    if (await renew(version)) isFetching = false;
    else setTimeout(() => (isFetching = false), RETRY_MS);
  };

  return { commands: { protocolSeen: () => (notice.hidden = true) } };
}
