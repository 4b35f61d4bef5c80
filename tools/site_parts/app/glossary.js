// Explains a glossary word where it stands.

const MARGIN = 12;
const bubble = document.querySelector("#meaning");
let explained = null;

function close() {
  explained?.setAttribute("aria-expanded", "false");
  explained = null;
  bubble.replaceChildren();
}

function explain(word) {
  explained = word;
  word.setAttribute("aria-expanded", "true");
  const entry = document.querySelector(`template[data-word="${word.dataset.word}"]`);
  bubble.replaceChildren(entry.content.cloneNode(true));
  const { left, width, bottom } = word.getBoundingClientRect();
  const centred = left + width / 2 - bubble.offsetWidth / 2;
  const furthest = document.documentElement.clientWidth - bubble.offsetWidth - MARGIN;
  bubble.style.left = `${Math.max(MARGIN, Math.min(centred, furthest))}px`;
  bubble.style.top = `${scrollY + bottom + 6}px`;
  bubble.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (event) => {
  const word = event.target.closest("button.word");
  const wasOpen = word === explained;
  close();
  if (word && !wasOpen) explain(word);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") close();
});
