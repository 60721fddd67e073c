// The browser's half of bar.Bar.

const FRAME = `
  <nav class="aee-bar" aria-label="Workbench">
    <div role="tablist" aria-label="Views"></div>
    <select class="aee-every" aria-label="View"></select>
    <select class="aee-under" aria-label="Which one"></select>
    <span class="aee-acts">
      <button class="aee-act" data-do="undo">Undo</button>
      <button class="aee-act" data-do="redo">Redo</button>
      <button class="aee-act" data-do="ask">Save</button>
    </span>
  </nav>
  <div class="aee-notice" role="status"></div>`;

// A table that is too wide for the screen becomes rows that wrap, with each cell under its heading.
function fitTables(page) {
  for (const table of page.querySelectorAll(".aee-results table:has(thead)")) {
    if (!table.checkVisibility()) continue;
    table.classList.remove("aee-stacked");
    const room = table.closest(".widget-html-content, .aee-results").getBoundingClientRect();
    if (table.getBoundingClientRect().right <= room.right + 1) continue;
    const headings = [...[...table.tHead.rows].at(-1).cells].map((cell) => cell.textContent);
    for (const cell of table.querySelectorAll("tbody :is(th, td)"))
      cell.dataset.heading = headings[cell.cellIndex] ?? "";
    table.classList.add("aee-stacked");
  }
}

const BOXES = ".aee-views > :not([style*=none]) input[type=text]";
const labelOf = (box) => box.closest(".aee-control, label").querySelector(".widget-label").textContent;
const boxes = (label) => [...document.querySelectorAll(BOXES)].filter((x) => labelOf(x) === label);

function render({ model, el }) {
  el.innerHTML = FRAME;
  const part = (selector) => el.querySelector(selector);
  const [list, every, under] = ["[role=tablist]", ".aee-every", ".aee-under"].map(part);
  const tabs = model.get("tabs");
  const lastUnder = {};

  // A box holds its last change back until Python has dealt with the one before. So each order
  // waits for a round trip, or Save could overtake what was just typed.
  const waiting = [];
  model.on("msg:custom", () => waiting.shift()?.());
  const roundTrip = (message) =>
    new Promise((answered) => {
      waiting.push(answered);
      model.send(message);
    });
  let orders = Promise.resolve();
  const send = (order, what = "") => {
    orders = orders.then(async () => {
      el.ariaBusy = true;
      await roundTrip({});
      await roundTrip({});
      await roundTrip({ do: order, what });
      el.ariaBusy = false;
    });
  };

  for (const [tab, views] of Object.entries(tabs)) {
    const button = Object.assign(document.createElement("button"), { role: "tab" });
    button.textContent = tab;
    button.onclick = () => send("go", lastUnder[tab] ?? views[0]);
    list.append(button);
    const group = Object.assign(document.createElement("optgroup"), { label: tab });
    (views.length > 1 ? every.appendChild(group) : every).append(...views.map((x) => new Option(x)));
  }
  list.onkeydown = (event) => {
    const all = [...list.children];
    const at = all.indexOf(event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    all.at(to % all.length).focus();
  };
  every.onchange = under.onchange = ({ target }) => send("go", target.value);

  function show() {
    const view = model.get("view");
    const tab = Object.keys(tabs).find((each) => tabs[each].includes(view));
    lastUnder[tab] = view;
    for (const button of list.children) {
      button.ariaSelected = button.textContent === tab;
      button.tabIndex = button.textContent === tab ? 0 : -1;
    }
    if (under.dataset.tab !== tab) under.replaceChildren(...tabs[tab].map((x) => new Option(x)));
    under.dataset.tab = tab;
    under.hidden = tabs[tab].length < 2;
    every.value = under.value = view;
    part("[data-do=undo]").disabled = !model.get("can_undo");
    part("[data-do=redo]").disabled = !model.get("can_redo");
    const saves = model.get("saves");
    const title = saves ? `Save the ${saves} on your shelf` : "This view is kept as you go";
    Object.assign(part("[data-do=ask]"), { disabled: !saves, title });
    if (!model.get("token")) return;
    const address = new URL(location);
    if (address.searchParams.get("work") === model.get("token")) return;
    address.searchParams.set("work", model.get("token"));
    history.replaceState(null, "", address);
  }
  function tell() {
    part(".aee-notice").innerHTML = model.get("notice");
    part(".aee-notice input")?.select();
  }
  model.on("change", show);
  model.on("change:notice", tell);
  show();
  tell();

  const listening = new AbortController();
  const on = (type, act) => window.addEventListener(type, act, { signal: listening.signal });
  on("aee-explore", ({ detail }) => send("explore", detail));
  on("click", ({ target }) => {
    const button = target.closest(".aee-act");
    if (!button) return;
    const box = button.dataset.do === "save" && part(".aee-notice input");
    button.focus(); // a box hands over its text when it is left
    send(button.dataset.do, box ? box.value : button.dataset.what);
  });
  on("keydown", (event) => {
    if (!event.target.matches(".aee-notice input")) return;
    if (event.key === "Enter") send("save", event.target.value);
    if (event.key === "Escape") send("dismiss");
  });

  // Python has not seen what is half typed in a one-line box, so the tab keeps that over a reload.
  let left = JSON.parse(sessionStorage.aeeLeft ?? "null");
  if (left && left.view !== model.get("view")) send("go", left.view);
  on("beforeunload", () => {
    const box = document.activeElement.closest(BOXES);
    const typed = box && { label: labelOf(box), place: boxes(labelOf(box)).indexOf(box) };
    sessionStorage.aeeLeft = JSON.stringify({ view: model.get("view"), text: box?.value, ...typed });
  });
  function retype() {
    const box = left?.label && left.view === model.get("view") && boxes(left.label)[left.place];
    if (!box) return;
    [box.value, left] = [left.text, null];
    box.dispatchEvent(new Event("change", { bubbles: true }));
  }

  const fit = () => fitTables(document);
  const [changes, sizes] = [new MutationObserver(() => (retype(), fit())), new ResizeObserver(fit)];
  changes.observe(document.body, { childList: true, subtree: true });
  sizes.observe(el);
  model.on("change:view", () => requestAnimationFrame(fit));

  return () => {
    listening.abort();
    changes.disconnect();
    sizes.disconnect();
  };
}

export default { render };
