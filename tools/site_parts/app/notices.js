// Tells the pupil when Python cannot start or work cannot be kept, and guards work in hand.

const SLOW_MS = 20_000;
const inHand = new Set();

function show(id, shown) {
  document.getElementById(id).hidden = !shown;
}

// The browser asks before the page is left, until this work has reached the record.
export async function guard(work) {
  inHand.add(work);
  try {
    return await work;
  } finally {
    inHand.delete(work);
  }
}

export function watchOver(python) {
  const slow = setTimeout(show, SLOW_MS, "slow", true);
  let failed = false;

  function started() {
    clearTimeout(slow);
    show("slow", false);
  }

  python.addEventListener("ready", started);
  python.addEventListener("failed", () => {
    started();
    failed = true;
    show("failed", true);
  });
  python.addEventListener("answered", () => show("unkept", !python.folder.keepsWork));
  // Only once there is work to protect, since Firefox puts the question to the pupil.
  python.addEventListener("saved", () => navigator.storage?.persist?.(), { once: true });
  addEventListener("beforeunload", (event) => {
    if (python.folder.unsaved.size || (inHand.size && !failed)) event.preventDefault();
  });
}
