const all = (selector) => [...document.querySelectorAll(selector)];

// Following links.

const links = all('a[href^="#"]');

function named(hash) {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  } catch {
    return null; // a stray % is no address of ours
  }
}

// Open the folds around an element. Returns whether any was closed.
function uncover(element) {
  let changed = false;
  for (let fold = element?.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    changed ||= !fold.open;
    fold.open = true;
  }
  return changed;
}

function reveal(target) {
  const proof = target?.querySelector(":scope > .proof");
  for (const fold of proof ? [proof, ...proof.querySelectorAll(".block")] : []) fold.open = true;
  return uncover(target);
}

// A link may unfold text above itself, so Back returns to the link and not to a number of pixels.
document.addEventListener("click", ({ target }) => {
  const link = target.closest('a[href^="#"]');
  if (!link) return;
  const href = link.getAttribute("href");
  const leaves = href !== location.hash && !link.closest("nav");
  const place = { link: links.indexOf(link), top: link.getBoundingClientRect().top };
  history.replaceState(leaves ? place : null, "");
  reveal(named(href));
});

function arrive() {
  const link = links[history.state?.link];
  if (link) {
    uncover(link);
    scrollBy(0, link.getBoundingClientRect().top - history.state.top);
  } else if (reveal(named(location.hash))) {
    named(location.hash).scrollIntoView();
  }
}
// The browser restores its own idea of the place first.
addEventListener("hashchange", () => requestAnimationFrame(arrive));
arrive();

// Folding.

document.getElementById("expand").addEventListener("click", ({ target }) => {
  const open = target.textContent.startsWith("Expand");
  for (const fold of all("details:not(#lemmas .group)")) fold.open = open;
  target.textContent = open ? "Fold all steps" : "Expand all steps";
});

const foldedBeforePrinting = [];
addEventListener("beforeprint", () => {
  foldedBeforePrinting.push(...all("details:not([open])"));
  for (const fold of foldedBeforePrinting) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of foldedBeforePrinting.splice(0)) fold.open = false;
});

// Copying. The LaTeX is shown too, to be selected where the browser refuses the clipboard.

async function copy(event) {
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
}
document.addEventListener("click", copy);
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" || event.key === " ") copy(event);
  if (event.key === "Escape") document.querySelector("output")?.remove();
});

// The graph.

const edges = all("#graph [data-from]");
const nodes = all("#graph a");
function highlight(key) {
  const own = edges.filter(({ dataset }) => dataset.from === key || dataset.to === key);
  const lit = new Set([key, ...own.flatMap(({ dataset }) => [dataset.from, dataset.to])]);
  for (const node of nodes) node.classList.toggle("faded", !!key && !lit.has(node.dataset.key));
  for (const edge of edges) edge.classList.toggle("faded", !!key && !own.includes(edge));
}
for (const node of nodes) {
  for (const on of ["mouseenter", "focus"]) node.addEventListener(on, () => highlight(node.dataset.key));
  for (const off of ["mouseleave", "blur"]) node.addEventListener(off, () => highlight(null));
}
