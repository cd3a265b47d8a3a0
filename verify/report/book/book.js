// A link may point into a closed group of lemmas.
function reveal() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  for (let node = target; node; node = node.parentElement) {
    if (node.tagName === "DETAILS") node.open = true;
  }
  target?.scrollIntoView();
}
addEventListener("hashchange", reveal);
reveal();

document.getElementById("expand").addEventListener("click", ({ target }) => {
  const open = target.textContent.startsWith("Expand");
  for (const details of document.querySelectorAll(".proof, .block")) details.open = open;
  target.textContent = open ? "Fold all steps" : "Expand all steps";
});

// The LaTeX is shown too, to be selected where the browser refuses the clipboard.
document.addEventListener("click", async (event) => {
  if (event.target.closest("output")) return;
  document.querySelector("output")?.remove();
  const formula = event.target.closest(".formula");
  if (!formula) return;
  event.preventDefault();
  const note = document.body.appendChild(document.createElement("output"));
  note.textContent = formula.dataset.tex;
  await navigator.clipboard?.writeText(formula.dataset.tex).then(
    () => note.prepend("Copied: "),
    () => {},
  );
});

const edges = [...document.querySelectorAll("#graph path")];
const nodes = [...document.querySelectorAll("#graph a")];
const nameOf = (node) => node.getAttribute("href").slice(1);
function highlight(start) {
  const lit = new Set(start ? [nameOf(start)] : nodes.map(nameOf));
  for (const name of lit) {
    for (const edge of edges) if (edge.dataset.to === name) lit.add(edge.dataset.from);
  }
  for (const node of nodes) node.classList.toggle("faded", !lit.has(nameOf(node)));
  for (const edge of edges) edge.classList.toggle("faded", !lit.has(edge.dataset.to));
}
for (const node of nodes) {
  node.addEventListener("mouseenter", () => highlight(node));
  node.addEventListener("mouseleave", () => highlight(null));
}
