// Talking to the Telegram client that shows the page as a Mini App.

/** @param {string} eventType @param {object} eventData */
export function tellTelegram(eventType, eventData = {}) {
  if (window.TelegramWebviewProxy) {
    window.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  } else if (parent !== window) {
    // Only Telegram Web may frame the page.
    parent.postMessage(JSON.stringify({ eventType, eventData }), "https://web.telegram.org");
  }
}

export function greetTelegram() {
  tellTelegram("web_app_ready");
  tellTelegram("web_app_expand");
  // Otherwise dragging a checker downwards closes the app.
  tellTelegram("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
}
