// Keeping one message in view, and sizing pictures so that their messages fit the screen.

const MARGIN = 4;

const scroller = document.querySelector("main");
let followed = null;

export function followedMessage() {
  return followed;
}

export function follow(article) {
  followed = article;
  scroller.scrollTop = wantedScroll();
}

// Calls `change`, and keeps the followed message in view unless the reader has scrolled away.
export function keepingPlace(change) {
  const wasInPlace = Math.abs(scroller.scrollTop - wantedScroll()) < 2;
  change();
  if (wasInPlace) {
    follow(followed);
  }
}

export function fitPicture(article) {
  const picture = article.querySelector("img");
  if (picture) {
    const rest = article.offsetHeight - picture.offsetHeight;
    picture.style.setProperty("--room", `${scroller.clientHeight - 2 * MARGIN - rest}px`);
  }
}

// A board ends at the bottom of the screen, so its buttons stay put when its caption grows.
// Any other message moves as little as it must, and shows its start if it is too long to fit.
function wantedScroll() {
  if (!followed?.isConnected) {
    return scroller.scrollTop;
  }
  const atTop = followed.offsetTop - MARGIN;
  const atBottom = followed.offsetTop + followed.offsetHeight + MARGIN - scroller.clientHeight;
  const nearest = Math.min(Math.max(scroller.scrollTop, atBottom), atTop);
  const wanted = followed.matches(".decision") ? atBottom : nearest;
  return Math.max(0, Math.min(wanted, scroller.scrollHeight - scroller.clientHeight));
}

new ResizeObserver(() => {
  scroller.querySelectorAll("article").forEach(fitPicture);
  follow(followed);
}).observe(scroller);

// A picture that is not a board has its own shape, which is not known until it has come.
function onLoad({ target }) {
  if (followed?.contains(target) && !followed.matches(".decision")) {
    follow(followed);
  }
}

scroller.addEventListener("load", onLoad, { capture: true });
