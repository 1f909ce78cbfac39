// Initialise reveal.js after the formulas are typeset and every slide's font size is adjusted.
const MIN_FONT_SIZE_PX = 22;

// Fonts differ between machines, so only the browser can measure whether a slide overflows.
function fitFontSize(slideBody) {
  slideBody.parentElement.style.display = "block";
  let fontSize = parseFloat(getComputedStyle(slideBody).fontSize);
  const hasOverflow = () =>
    slideBody.scrollHeight > slideBody.clientHeight || slideBody.scrollWidth > slideBody.clientWidth;
  while (hasOverflow() && fontSize > MIN_FONT_SIZE_PX) slideBody.style.fontSize = `${--fontSize}px`;
  slideBody.parentElement.style.display = "";
}

// A focused slider handles the arrow keys. Other keys, such as a remote's Page Down, go to reveal.js.
addEventListener("keydown", event => {
  if (event.target.type === "range" && !/^(Arrow|Tab|Shift|Home|End)/.test(event.key)) event.target.blur();
}, true);

formulasReady.then(() => {
  document.querySelectorAll(".slide-body").forEach(fitFontSize);
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    center: false,
    hash: true,
    rtl: document.querySelector(".slide-body").dir === "rtl",
    slideNumber: "c/t",
    transition: "none",
    controls: false,
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    plugins: [RevealNotes],
  });
  Reveal.on("slidechanged", () => document.activeElement.blur());
});
