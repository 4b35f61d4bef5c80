// The page's side of the worker. Requests go one at a time, with the pupil's clicks first, and a
// worker that has hung or crashed is replaced.
//
// Events: "ready", "failed" (it could not start, or go on), "restarted", "answered", "saved" and
// "changed elsewhere" (another tab has saved work).

import { Folder } from "./folder.js";

const PATIENCE_SECONDS = 10;
const TOO_LONG = `That was still running after ${PATIENCE_SECONDS} seconds, so it was stopped. ` +
  "Look for a loop that never ends.";
const CRASHED = "That was too much for Python, so it was stopped. Look for a function that keeps " +
  "calling itself, or a list that keeps growing.";

// The request was under way when Python had to be replaced. The message is for the pupil.
export class Stopped extends Error {}
// The request was only waiting then, and may be made again.
export class Dropped extends Error {}

export class Python extends EventTarget {
  folder = new Folder();
  queue = [];
  current = null;
  ready = false;
  ranPupilsCode = false;

  constructor(settings) {
    super();
    this.settings = settings;
    this.start();
  }

  request(request, { background = false, onProgress } = {}) {
    return new Promise((resolve, reject) => {
      this.queue.push({ request, background, onProgress, resolve, reject });
      this.serveNext();
    });
  }

  // Browsers cannot interrupt a worker without special headers, which a plain host lacks.
  stop(reason) {
    this.worker.terminate();
    clearInterval(this.watch);
    const [guilty, waiting] = [this.current, this.queue];
    this.current = null;
    this.queue = [];
    this.start();
    this.announce("restarted");
    guilty?.reject(new Stopped(reason));
    for (const job of waiting) job.reject(new Dropped());
  }

  start() {
    this.ready = this.ranPupilsCode = false;
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = (error) => this.receive({ failure: error.message ?? "No worker." });
    this.worker.postMessage({ start: this.settings });
  }

  receive(message) {
    if ("failure" in message) {
      console.error(message.failure);
      // Without the pupil's code to blame, a new worker would only fail in the same way.
      if (this.ranPupilsCode) this.stop(CRASHED);
      else this.announce("failed");
    } else if ("progress" in message) {
      this.silentSeconds = 0;
      this.current.onProgress?.(message.progress);
    } else if (this.ready) {
      this.finish(message);
    } else {
      this.ready = true;
      this.announce("ready");
      this.serveNext();
    }
  }

  async serveNext() {
    if (!this.ready || this.current || !this.queue.length) return;
    const place = Math.max(0, this.queue.findIndex((job) => !job.background));
    const [job] = this.queue.splice(place, 1);
    this.current = job;
    if (await this.folder.fetchChanges()) this.announce("changed elsewhere");
    if (this.current !== job) return;  // Stop was pressed meanwhile
    this.worker.postMessage({ request: job.request, files: this.folder.files });
    this.watchForSilence();
  }

  // Seconds are counted one by one, so that time spent asleep does not count.
  watchForSilence() {
    this.silentSeconds = 0;
    this.watch = setInterval(() => {
      this.silentSeconds += 1;
      if (this.ranPupilsCode && this.silentSeconds >= PATIENCE_SECONDS) this.stop(TOO_LONG);
    }, 1000);
  }

  async finish({ result, changed }) {
    const job = this.current;
    clearInterval(this.watch);
    if (changed.size) await this.folder.store(changed);
    if (this.current !== job) return;
    this.current = null;
    job.resolve(result);
    this.announce("answered");
    if (changed.size) this.announce("saved");
    this.serveNext();
  }

  announce(name) {
    this.dispatchEvent(new Event(name));
  }
}
