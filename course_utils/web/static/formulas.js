// Configure MathJax. The menu is disabled because some of its options load code from another host.
const formulasReady = new Promise(resolve => {
  const isDeck = document.querySelector(".reveal") !== null;
  window.MathJax = {
    // The speaker view gets the notes without MathJax's styles, so assistive MathML would be visible.
    options: { enableMenu: false, menuOptions: { settings: { assistiveMml: !isDeck } } },
    startup: { pageReady: () => MathJax.startup.defaultPageReady().then(resolve) },
  };
});
