// The live channel. At most two requests are in flight, always for the newest value:
// a slow server lowers the rate and builds no queue.

export class Channel {
  #socket;
  #flying = [];
  #wanted = null;
  #retry;
  #wait = 250;

  constructor(path) {
    this.url = new URL(path, location.origin.replace(/^http/, "ws"));
    this.#connect();
  }

  get open() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  // `ask` runs when there is room to send, and returns the request with a function that takes the reply's text.
  want(ask) {
    this.#wanted = ask;
    this.#send();
  }

  close() {
    clearTimeout(this.#retry);
    this.#socket.onclose = null;
    this.#socket.close();
  }

  #connect() {
    this.#socket = new WebSocket(this.url);
    this.#socket.onopen = () => {
      this.#wait = 250;
      this.#send();
    };
    this.#socket.onmessage = ({ data }) => {
      const take = this.#flying.shift();
      this.#send();
      take(data);
    };
    this.#socket.onclose = () => {
      this.#flying = [];
      // The jitter keeps a whole class from returning at the same instant.
      this.#retry = setTimeout(() => this.#connect(), this.#wait * (0.5 + Math.random()));
      this.#wait = Math.min(2 * this.#wait, 3000);
    };
  }

  #send() {
    if (!this.#wanted || !this.open || this.#flying.length >= 2) return;
    const [request, take] = this.#wanted();
    this.#wanted = null;
    this.#flying.push(take);
    this.#socket.send(JSON.stringify(request));
  }
}
