// Gives the stock widgets the names and keys that they lack. It runs once for the whole page.

const OURS = '[class*="aee-"]';
const FOLD = ".jupyter-widget-Collapse-header";
const MOVES_A_MENU = /^(Arrow\w+|Page\w+|Home|End|\S)$/;

function give(part, attributes) {
  for (const [name, value] of Object.entries(attributes))
    if (part.getAttribute(name) !== String(value)) part.setAttribute(name, value);
}

// When the part that has the focus goes away, the nearest box around it takes over.
let around = [];

function onFocus({ target }) {
  around = target.closest?.(OURS) ? [target, ...ancestors(target)] : [];
}

const ancestors = (part) => (part.parentElement ? [part.parentElement, ...ancestors(part.parentElement)] : []);
const canHold = (part) => part.isConnected && part.checkVisibility() && !part.disabled;

function keepFocus() {
  if (document.activeElement !== document.body || !around.length || canHold(around[0])) return;
  const box = around.find(canHold);
  if (box.tabIndex < 0) give(box, { tabindex: -1, "data-aee-holder": "" });
  box.focus({ preventScroll: true });
}

function mend() {
  keepFocus();
  const each = (selector, act) => document.querySelectorAll(`${OURS} :is(${selector})`).forEach(act);
  const label = (part) => part.closest(".aee-control")?.querySelector(".widget-label")?.textContent;
  each(FOLD, (header) => {
    const isOpen = header.parentElement.classList.contains("jupyter-widget-Collapse-open");
    give(header, { role: "button", tabindex: 0, "aria-expanded": isOpen });
  });
  each(".noUi-handle, .aee-number input, .aee-lines textarea", (part) => {
    const end = part.closest(".noUi-base")?.querySelector(".noUi-handle-upper")
      ? [", from", ", to"][part.dataset.handle]
      : "";
    if (label(part)) give(part, { "aria-label": label(part) + end });
  });
  each(".aee-control :is(input, select, textarea)", (part) =>
    give(part, { "aria-invalid": part.closest(".aee-fault") !== null }),
  );
}

function onKey(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !target.closest?.(OURS)) return;
  if (target.matches(FOLD) && (key === "Enter" || key === " ")) target.click();
  // A closed menu would choose at each key, and a choice may load an example over the user's work.
  else if (target.matches("select") && MOVES_A_MENU.test(key)) target.showPicker?.();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

if (!window.aeeAccess) {
  let timer = 0;
  const soon = () => (timer ||= setTimeout(() => ((timer = 0), mend()), 120));
  window.aeeAccess = new MutationObserver(soon);
  window.aeeAccess.observe(document.body, { childList: true, subtree: true });
  window.addEventListener("click", soon, true);
  window.addEventListener("keydown", onKey, true);
  window.addEventListener("focusin", onFocus, true);
  window.addEventListener("focusout", soon, true);
  soon();
}
