import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { WIRES } from './wires.js';

/** A model on loopback. It makes the calls of its script, one a request, and then says it is done. */
export class MockModel {
  #server = createServer((request, response) => this.#answer(request, response));
  #script = [];
  #requests = [];
  /** Every request's body, those without tools too. */
  received = [];
  /** When set, each request is refused with this message. */
  refusal;

  async listen() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  /** Begins a turn. The list that it returns fills with the bodies of that turn's requests. */
  follow(script) {
    this.#script = [...script];
    this.#requests = [];
    return this.#requests;
  }

  close() {
    this.#server.close();
  }

  async #answer(request, response) {
    const { pathname } = new URL(request.url, this.url);
    const ending = Object.keys(WIRES).find((it) => pathname.endsWith(it));
    if (!ending) return response.writeHead(404).end();

    const body = await json(request);
    this.received.push(body);
    if (this.refusal) {
      const error = { type: 'invalid_request_error', message: this.refusal };
      return response.writeHead(400).end(JSON.stringify({ type: 'error', error }));
    }

    // A request with no tools is an errand of the host's own, such as naming the session.
    const isWork = (body.tools ?? body.input?.[0].tools)?.length > 0;
    if (isWork) this.#requests.push(body);

    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of WIRES[ending](isWork ? this.#script.shift() : undefined)) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  }
}
