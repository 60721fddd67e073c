// The browser's half of wire.Wire.

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

const GONE = document.body.dataset.voila
  ? "This page has lost touch with the program behind it, so its controls no longer work. " +
    "Reload the page. If that fails, start “aee app” again."
  : "These controls have lost touch with Python, so they no longer work. " +
    "Run the cell again. If that fails, start “aee lab” again.";

function render({ model, el }) {
  const board = () => el.closest(".aee-dashboard");
  const isOwn = (part) => board() && part.closest(".aee-dashboard") === board(); // boards nest
  const parts = (selector) => [...board().querySelectorAll(selector)].filter(isOwn);
  const shows = (state) => parts(`.aee-results.aee-${state}`).length > 0;
  const links = (text) => parts(".aee-download").filter((link) => link.textContent === text);
  const notice = make("div", { className: "aee-message", role: "alert", hidden: true });
  const say = (text) => Object.assign(notice, { textContent: text, hidden: !text });
  el.append(notice);

  // Python takes messages in order, so by its answer it has dealt with all that went before.
  let question = null;
  const roundTrip = (asked) =>
    new Promise((answered) => {
      question = { id: Math.random().toString(), answered };
      model.send({ id: question.id, ...asked });
    });
  model.on("msg:custom", (answer) => answer.id === question?.id && question.answered(answer));

  // A redraw replaces the links, so the one that was clicked is found again by text and place.
  async function save(clicked) {
    const text = clicked.textContent;
    const place = links(text).indexOf(clicked);
    clicked.focus(); // a box hands over its text when it is left
    do {
      await roundTrip();
      await roundTrip(); // a control holds its last change back until then
    } while (shows("working"));
    const link = links(text)[place];
    if (shows("stale")) say("Nothing was downloaded. Mend what is below, and try again.");
    else if (!link) say("Nothing was downloaded, as the results have changed. Choose again.");
    else await follow(link);
  }

  async function follow(link) {
    const { download, poison, explore } = link.dataset;
    if (explore !== undefined)
      return link.dispatchEvent(new CustomEvent("aee-explore", { bubbles: true, detail: poison }));
    const { address, refusal } = poison ? await roundTrip({ card: poison }) : link.dataset;
    if (address) make("a", { download, href: address }).click();
    else say(refusal ?? "The card could not be made.");
  }

  // The press counts, as a redraw between press and release would swallow the click.
  function onUse(event) {
    if (!isOwn(event.target) || board().classList.contains("aee-gone")) return;
    const link = event.target.closest(".aee-download");
    const byMouse = event.type === "mousedown" && event.button === 0 && event.detail < 2;
    const byKey = event.type === "click" && event.detail === 0;
    if (byMouse || byKey || event.type === "input") say("");
    if (link && (byMouse || byKey)) save(link);
  }
  const listening = new AbortController();
  for (const type of ["mousedown", "click", "input"])
    document.addEventListener(type, onUse, { capture: true, signal: listening.signal });

  const { kernel } = model.widget_manager;
  let ended = false;
  function onStatus() {
    ended ||= ["dead", "restarting", "autorestarting"].includes(kernel.status);
    const gone = ended || kernel.connectionStatus !== "connected";
    if (!board() || gone === board().classList.contains("aee-gone")) return;
    board().classList.toggle("aee-gone", gone);
    for (const part of board().querySelectorAll(".aee-controls, .aee-results")) part.inert = gone;
    say(gone ? GONE : "");
  }
  const signals = kernel ? [kernel.statusChanged, kernel.connectionStatusChanged] : [];
  for (const signal of signals) signal.connect(onStatus);

  return () => {
    listening.abort();
    for (const signal of signals) signal.disconnect(onStatus);
  };
}

export default { render };
