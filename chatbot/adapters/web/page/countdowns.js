// Deadlines that are shown as the time left, in the page's language.

const UNITS = { day: 86400, hour: 3600, minute: 60 };

export function countdown(at) {
  const made = document.createElement("time");
  made.dateTime = new Date(at * 1000).toISOString();
  made.setAttribute("aria-live", "off"); // Or a screen reader would say every second.
  update(made);
  return made;
}

export function updateCountdowns() {
  document.querySelectorAll("time").forEach(update);
}

// Uses the largest unit of which there are at least two, so "1 minute" never stands for 119 seconds.
function update(time) {
  const left = Math.round((Date.parse(time.dateTime) - Date.now()) / 1000);
  const fits = ([, size]) => Math.abs(left) >= 2 * size;
  const [unit, size] = Object.entries(UNITS).find(fits) ?? ["second", 1];
  const format = new Intl.RelativeTimeFormat(document.documentElement.lang);
  const text = format.format(Math.trunc(left / size), unit);
  if (time.textContent !== text) {
    time.textContent = text;
  }
}
