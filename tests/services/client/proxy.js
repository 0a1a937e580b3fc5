// A proxy on loopback, through which a test spoils what passes between the client and the real service.

import { once } from "node:events";
import http from "node:http";

/**
 * What becomes of one request. `ask` passes it on to the service.
 * @typedef {(reply: http.ServerResponse, ask: () => Promise<http.IncomingMessage>) => unknown} Fate
 */

/** @type {(...given: Parameters<Fate>) => Promise<void>} */
export const pass = async (reply, ask) => {
  const answer = await ask();
  answer.pipe(reply.writeHead(answer.statusCode ?? 0, answer.headers));
};

/** The service does the work, and the client never hears. @type {typeof pass} */
export const dropReply = async (reply, ask) => {
  await ask();
  reply.destroy();
};

/** @param {number} status @param {http.OutgoingHttpHeaders} [headers] @returns {Fate} */
export const refuse = (status, headers) => (reply) => reply.writeHead(status, headers).end("<h1>Not now</h1>");

/** Lets through as much of the body as `keep` says, and then hangs up or, if `silently`, does not.
 * @param {(sent: Buffer) => number} keep The length to keep, or -1 to wait for more. @returns {Fate} */
export function cut(keep, silently = false) {
  return async (reply, ask) => {
    const answer = await ask();
    let sent = Buffer.alloc(0);
    for await (const chunk of answer) {
      sent = Buffer.concat([sent, chunk]);
      if (keep(sent) >= 0) break;
    }
    reply.writeHead(answer.statusCode ?? 0, answer.headers);
    reply.write(sent.subarray(0, keep(sent)), () => silently || reply.socket?.end());
  };
}

/** Each request meets the next of `fates`, and those after them pass.
 * @param {import("node:test").TestContext} t @param {string} service @param {Fate[]} fates */
export async function proxy(t, service, fates) {
  /** @type {http.IncomingMessage[]} */
  const requests = [];
  const server = http.createServer((request, reply) => {
    const fate = fates[requests.push(request) - 1] ?? pass;
    fate(reply, async () => {
      const onward = http.request(service + request.url, { method: request.method, headers: request.headers });
      reply.on("close", () => onward.destroy());
      return (await once(request.pipe(onward), "response"))[0];
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`, requests };
}
