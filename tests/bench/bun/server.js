// Sends each watcher the snapshot in the file that it is given, and then publishes each line of standard input.
/* global Bun */

const snapshot = await Bun.file(Bun.argv[2]).text();
const server = Bun.serve({
  hostname: '127.0.0.1',
  port: 0,
  fetch: (request) => (server.upgrade(request) ? undefined : new Response(null, { status: 400 })),
  websocket: {
    open(socket) {
      socket.send(snapshot);
      socket.subscribe('mind');
    },
    message() {},
  },
});
console.log(`127.0.0.1:${server.port}`);
for await (const line of console) server.publish('mind', line);
