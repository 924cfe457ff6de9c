// How long each citation has been in view. Time in another tab does not count.

let timed = null;
let since = 0;

function lap() {
  if (timed && since) timed.seconds = (timed.seconds ?? 0) + (performance.now() - since) / 1000;
  since = document.hidden ? 0 : performance.now();
}

document.addEventListener("visibilitychange", lap);

export function time(card) {
  lap();
  timed = card;
}

export function secondsOn(card) {
  lap();
  return card.seconds ?? 0;
}
