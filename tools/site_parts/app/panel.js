// One card on the page, under its settings. It is drawn from the view that was built into the
// page, and holds any clicks until its cell has run in Python.

import card from "./card/card.js";
import { make } from "./card/dom.js";
import { guard } from "./notices.js";
import { createSettings } from "./settings.js";

const WAITING = "Getting ready…";
const WAITING_WITH_CLICK = "Getting ready… your click is kept.";

export class Panel {
  listeners = {};

  // `deliver` takes an event to Python, and gives the reply with any new view.
  constructor(view, deliver) {
    this.view = view;
    this.deliver = deliver;
    this.element = make("div", `panel cramnim-panel ${view.theme}`);
    this.waiting = make("div", "waiting", this.element, { role: "status" });
    this.drawSettings = createSettings(this.element, (event) => this.send(event));
    this.drawSettings(view);
    const el = make("div", "", this.element);
    this.close = card.render({ model: this, el, hostReportsDelays: true });
    this.sleep();
  }

  sleep() {
    this.awake = false;
    this.waiting.textContent = WAITING;
    this.lockBoxes(true);
  }

  wake(view) {
    this.awake = true;
    this.waiting.textContent = "";
    this.lockBoxes(false);
    this.show(view);
  }

  // The record may hold a proof already, which must be seen before it is typed over.
  lockBoxes(locked) {
    for (const box of this.element.querySelectorAll("textarea")) box.readOnly = locked;
  }

  show(view) {
    this.view = view;
    this.drawSettings(view);
    this.listeners["change:view"]();
  }

  // The rest is the model that card.js asks for.

  get() {
    return this.view;
  }

  on(name, listener) {
    this.listeners[name] = listener;
  }

  async send(event) {
    const byPupil = event.type !== "tick" && event.type !== "look";
    if (byPupil && !this.awake) this.waiting.textContent = WAITING_WITH_CLICK;
    const delivery = this.deliver(event, { byPupil, earlyView: this.awake ? null : this.view });
    const { view, reply } = await (byPupil ? guard(delivery) : delivery);
    if (view) this.show(view);
    this.listeners["msg:custom"](reply);
  }
}
