// Requests to Winnow's own server, as the signed-in user.

class RequestError extends Error {
  constructor(message, status, answer = {}) {
    super(message);
    this.status = status; // 0 when the server could not be reached
    this.answer = answer;
  }
}

// crypto.randomUUID is absent on plain http.
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export function csrfToken() {
  // The cookie stays right when the user signs in again in another tab.
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

/** Resolves to the JSON answer, or to null when there is none. `options` go to fetch. */
export async function send(method, url, body, options = {}) {
  const isForm = body instanceof FormData;
  let response;
  try {
    response = await fetch(url, {
      method,
      redirect: "manual",
      headers: { "X-CSRFToken": csrfToken(), ...(isForm ? {} : { "Content-Type": "application/json" }) },
      body: body === undefined || isForm ? body : JSON.stringify(body),
      ...options,
    });
    // An answer that is not JSON was cut short, or came from a hotel's sign-in page.
    if (response.ok) return response.status === 204 ? null : await response.json();
  } catch {
    throw new RequestError("The server cannot be reached.", 0);
  }
  if (response.type === "opaqueredirect" || response.status === 401) {
    throw new RequestError("You have been signed out.", 401);
  }
  const answer = await response.json().catch(() => ({}));
  const message = answer.detail ?? Object.values(answer).flat().join(" ");
  throw new RequestError(message || `The server answered with error ${response.status}.`, response.status, answer);
}
