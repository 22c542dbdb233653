// A click can change what is under the pointer. The second click of a double click must not press
// that, though it may press the same button again, as when two checkers leave one point.

let previous = null;

function identity(button) {
  return [button.closest("article")?.id, button.textContent].join();
}

function contains({ left, right, top, bottom }, { clientX: x, clientY: y }) {
  return left <= x && x <= right && top <= y && y <= bottom;
}

export function dropStrayClick(event) {
  const button = event.target.closest("button");
  const isSecond = event.detail > 1 && previous && contains(previous.box, event);
  if (isSecond && !(button && identity(button) === previous.identity)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    previous = button && { identity: identity(button), box: button.getBoundingClientRect() };
  }
}
