// The socket. It connects again by itself, and then repeats each press that was not answered.
//
// A repeat has the same id and names the same decision, so the server never acts on it twice.

import { hello } from "./address.js";

const PING_MILLISECONDS = 20_000;
const ANSWER_MILLISECONDS = 7000;
const WAKING_MILLISECONDS = 2500;
const LONGEST_RETRY = 4000;
const RETRY_WHEN_LIMITED = 15_000;

const newId = () => String(crypto.getRandomValues(new BigUint64Array(1))[0]);

export class Connection {
  /** The data of each unanswered press, by its id. @type {Map<string, string>} */
  unanswered = new Map();
  isOpen = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #isRefused = false;
  #timer = 0;
  #deadline = Infinity;

  /**
   * @param {(message: Message, press?: string) => void} onMessage Also gets the answered press.
   * @param {() => void} onChange Called when the connection has opened or been lost.
   */
  constructor(onMessage, onChange) {
    this.onMessage = onMessage;
    this.onChange = onChange;
    setInterval(() => this.isOpen && this.#test(ANSWER_MILLISECONDS), PING_MILLISECONDS);
    const wake = () => document.hidden || this.#test(WAKING_MILLISECONDS);
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("offline", wake);
  }

  connect() {
    this.#drop();
    const socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify(hello()));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
    this.#expect(ANSWER_MILLISECONDS);
  }

  /** Send a message that need not be repeated if it is lost. @param {object} message */
  send(message) {
    if (this.isOpen) {
      this.#socket?.send(JSON.stringify(message));
    }
  }

  /** @param {string} data */
  press(data) {
    const id = newId();
    this.unanswered.set(id, data);
    this.#sendPress(id, data);
  }

  /** Send a press that must not be repeated blindly, as the chat may have overtaken it. */
  pressOnce(/** @type {string} */ data) {
    this.#sendPress(newId(), data);
  }

  /** @param {string} id @param {string} data */
  #sendPress(id, data) {
    if (this.isOpen) {
      this.send({ kind: "press", id, data });
      this.#expect(ANSWER_MILLISECONDS);
    }
  }

  /** @param {Message} message */
  #receive(message) {
    clearTimeout(this.#timer);
    this.#deadline = Infinity;
    const press = this.unanswered.get(message.answered ?? "");
    this.unanswered.delete(message.answered ?? "");
    if (message.refused) {
      this.#isRefused = !message.isTemporary;
      this.#retry(RETRY_WHEN_LIMITED);
    } else if (message.version) {
      this.isOpen = true;
      for (const [id, data] of this.unanswered) {
        this.#sendPress(id, data);
      }
      this.onChange();
    } else {
      this.#failures = 0;
      if (this.unanswered.size) {
        this.#expect(ANSWER_MILLISECONDS);
      }
    }
    this.onMessage(message, press);
  }

  /** A socket that died while the phone slept does not say so. @param {number} milliseconds */
  #test(milliseconds) {
    if (this.isOpen) {
      this.send({ kind: "list" });
      this.#expect(milliseconds);
    } else if (!(this.#socket || this.#isRefused)) {
      this.connect();
    }
  }

  /** Give the socket up unless it delivers something in time. @param {number} milliseconds */
  #expect(milliseconds) {
    if (performance.now() + milliseconds < this.#deadline) {
      this.#deadline = performance.now() + milliseconds;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#retry(), milliseconds);
    }
  }

  /** The wait is partly random, so that pages do not all come back at once after a restart. */
  #retry(wait = Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY)) {
    this.#drop();
    if (!this.#isRefused) {
      this.#timer = setTimeout(() => this.connect(), wait * (0.5 + Math.random() / 2));
      this.onChange();
    }
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#deadline = Infinity;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.isOpen = false;
  }
}
