// The body of the Record button's click handler; `this` is the button. See recorder.py.
const REPLY_TIMEOUT_MS = 10_000;
const EDITOR_TIMEOUT_MS = 2_000;
const NOTICE_DELAY_MS = 500;
const MODE_SWITCH_DELAY_MS = 100;
const POLL_INTERVAL_MS = 10;

const recorder = this.closest(".course-recorder");
const cell = this.closest(".jp-Notebook .jp-CodeCell");

const sleep = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

/** Return the first truthy result of `getValue`, or undefined after `deadline`. */
async function pollUntil(getValue, deadline) {
  for (; performance.now() < deadline; await sleep(POLL_INTERVAL_MS)) {
    const value = getValue();
    if (value) return value;
  }
}

/** Show the notice `name` and hide the others. */
function showNotice(name) {
  for (const notice of recorder.querySelectorAll("[data-notice]")) {
    notice.hidden = notice.dataset.notice !== name;
  }
}

/** Return a cell's CodeMirror view. Unlike the DOM, it includes the lines that are off screen. */
function findEditor(cellNode) {
  const content = cellNode.querySelector(".jp-InputArea-editor .cm-content");
  // The lookup of `EditorView.findFromDOM`, in current and in older CodeMirror 6 releases.
  return content?.cmTile?.root?.view ?? content?.cmView?.view;
}

/** Return the sources of the subsequent code cells. A collapsed cell exposes only its first line. */
function getLaterSources() {
  const cells = [...cell.closest(".jp-Notebook").querySelectorAll(".jp-CodeCell")];
  return cells
    .slice(cells.indexOf(cell) + 1)
    .map(node => findEditor(node)?.state.doc ?? node.querySelector(".jp-InputPlaceholder .jp-Placeholder-content")?.textContent)
    .map(source => String(source ?? ""));
}

/** Send `source` to the kernel. Return its reply, or undefined after `deadline`. */
function requestEdit(source, deadline) {
  const requestField = recorder.querySelector(".course-record-request input");
  const replyField = recorder.querySelector(".course-record-reply input");
  const id = Math.random().toString(36);
  requestField.value = JSON.stringify({ id, source, laterSources: getLaterSources() });
  requestField.dispatchEvent(new Event("change", { bubbles: true }));
  return pollUntil(() => {
    const reply = JSON.parse(replyField.value || "{}");
    return reply.id === id && reply;
  }, deadline);
}

/** Run the cell, unless the user has moved the focus elsewhere. */
async function runCell() {
  const hasFocus = () => cell.contains(document.activeElement);
  if (!cell.matches(".jp-mod-active") || !(hasFocus() || document.activeElement === document.body)) return;
  cell.focus({ preventScroll: true });
  await sleep(MODE_SWITCH_DELAY_MS);
  const shortcut = { key: "Enter", keyCode: 13, ctrlKey: true, bubbles: true, cancelable: true };
  if (hasFocus()) document.activeElement.dispatchEvent(new KeyboardEvent("keydown", shortcut));
}

/** Write the selected answer into the cell and run it. Return the name of the notice to show. */
async function recordAnswer() {
  if (!cell) return "no_editor";
  // A collapsed input has no editor in the DOM until its placeholder is clicked.
  cell.querySelector(".jp-InputPlaceholder .jp-Placeholder-content")?.click();
  const editor = await pollUntil(() => findEditor(cell), performance.now() + EDITOR_TIMEOUT_MS);
  if (!editor || editor.state.readOnly) return "no_editor";

  // While the kernel is busy, ipywidgets buffers all but one update of a slider, so a request can
  // overtake the latest value. The buffer is flushed before the reply: repeat until two agree.
  const deadline = performance.now() + REPLY_TIMEOUT_MS;
  let source, reply, previousReply;
  do {
    previousReply = reply;
    source = editor.state.doc.toString();
    reply = await requestEdit(source, deadline);
    if (!reply) return "no_reply";
    if (reply.failure) return reply.failure;
  } while (reply.source !== previousReply?.source || source !== editor.state.doc.toString());

  editor.dispatch({ changes: { from: 0, to: source.length, insert: reply.source } });
  await runCell();
  await sleep(NOTICE_DELAY_MS); // a run clears the output, so the notice appears only without one
  return "not_run";
}

if (!recorder.ariaBusy) {
  recorder.ariaBusy = "true";
  showNotice(null);
  const waitingTimer = setTimeout(showNotice, NOTICE_DELAY_MS, "waiting");
  recordAnswer()
    .catch(error => {
      console.error(error);
      return "no_editor";
    })
    .then(noticeName => {
      clearTimeout(waitingTimer);
      showNotice(noticeName);
      recorder.ariaBusy = null;
    });
}
