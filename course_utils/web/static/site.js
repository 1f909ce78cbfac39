// The mobile menu, the language switch, image enlargement and printing.
const menuButton = document.getElementById("menu");
const toggleState = (button, attribute) => button.setAttribute(attribute, button.getAttribute(attribute) !== "true");

menuButton.addEventListener("click", () => toggleState(menuButton, "aria-expanded"));
document.getElementById("contents").addEventListener("click", () => menuButton.setAttribute("aria-expanded", false));

// A block has the same id in both languages, so link to the first block in the viewport.
for (const eventType of ["pointerdown", "click"]) {
  document.getElementById("language-switch").addEventListener(eventType, ({ currentTarget: link }) => {
    const viewportTop = document.querySelector("header").offsetHeight + 24;
    const blocks = [...document.querySelectorAll("main > [id], tr[id]")];
    const firstVisibleBlock = blocks.find(block => block.getBoundingClientRect().bottom > viewportTop);
    link.hash = firstVisibleBlock && scrollY > 0 ? firstVisibleBlock.id : "";
    link.search = location.search;
  });
}

let hasUserScrolled = false;
for (const eventType of ["wheel", "touchmove", "keydown"]) addEventListener(eventType, () => (hasUserScrolled = true));
formulasReady.then(() => {
  // In a narrow viewport a formula shrinks to at least 65% of its width, and then scrolls.
  for (const formula of document.querySelectorAll(".formula mjx-container > svg")) {
    formula.style.minWidth = `calc(0.65 * ${formula.getAttribute("width")})`;
  }
  // Typesetting changes the height of the content above the URL's fragment, so scroll to it again.
  const isNewNavigation = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (isNewNavigation && !hasUserScrolled) document.getElementById(location.hash.slice(1))?.scrollIntoView();
});

for (const figure of document.querySelectorAll("figure")) {
  const button = document.createElement("button");
  button.className = "enlarge";
  button.textContent = document.body.dataset.enlarge;
  button.setAttribute("aria-pressed", false);
  button.addEventListener("click", () => toggleState(button, "aria-pressed"));
  (figure.querySelector(".slider-controls") ?? figure).append(button);
}

// Expand the collapsed answers while printing.
addEventListener("beforeprint", () => {
  const collapsedAnswers = [...document.querySelectorAll("details:not([open])")];
  for (const answer of collapsedAnswers) answer.open = true;
  addEventListener("afterprint", () => collapsedAnswers.forEach(answer => (answer.open = false)), { once: true });
});
