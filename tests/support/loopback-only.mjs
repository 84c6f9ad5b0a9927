// Loaded into the command under test: it ends the process before any connection to another address is made.
import { Socket } from "node:net";

const { connect } = Socket.prototype;

Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = typeof first === "object" ? (first.path ?? first.host) : second;
  if (host !== "127.0.0.1") {
    console.error(`The test tried to reach ${host}.`);
    process.exit(99);
  }
  return connect.apply(this, args);
};
