// Looks up a course that the package worked out. Its only sum is the K counts times the harm.

const byId = (id) => document.getElementById(id);
const form = document.forms[0];
const controls = [...form.querySelectorAll("[name]")];
const boxes = controls.filter((control) => control.type === "text");

const packed = Uint8Array.from(atob(byId("figures").text), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const { courses, endings } = JSON.parse(await new Response(unpacked).text());

// Text only ever enters the page as text nodes.
function element(tag, children = [], properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...[children].flat());
  return made;
}
const row = (name, ...cells) =>
  element("tr", [element("th", name, { scope: "row" }), ...cells.map((cell) => element("td", cell))]);
const bar = (share) => element("div", [], { style: `width: ${100 * share}%` });
const capital = (text) => text.replace(/^./, (letter) => letter.toUpperCase());

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const amount = (value) => (0 < value && value < 0.01 ? "<0.01" : threeDigits.format(value));
const percent = (chance) =>
  chance < 0.001 ? "under 0.1%" : chance > 0.999 ? "over 99.9%" : `${+(100 * chance).toFixed(1)}%`;
const mean = (value) => value ?? Infinity; // JSON has no infinity

// The mean of a number or plain dice. Anything else is refused, with the reason.
function meanOf(text) {
  const line = text.toLowerCase().replace(/[−–]/g, "-").replace(/\s*([-+])\s*/g, "$1");
  let average = 0, least = 0;
  for (const term of line.split(/(?=[-+])/)) {
    const dice = term.match(/^\+?([1-9]\d{0,2})?d([1-9]\d{0,2})$/);
    if (!dice && !/^[-+]?\d{1,6}$/.test(term))
      throw new RangeError("is not a whole number under a million, or plain dice such as 2d6+1");
    const count = dice ? Number(dice[1] ?? 1) : Number(term);
    average += dice ? (count * (Number(dice[2]) + 1)) / 2 : count;
    least += count;
  }
  if (least < 0) throw new RangeError("can fall below 0, which this page cannot work out");
  return average;
}

// The mean harm at each K up to n, or null if a box cannot be read.
function levels(n) {
  const faults = [];
  let text = "0", level = 0;
  const means = boxes.map((box, k) => {
    box.parentElement.hidden = k > n;
    box.placeholder = text;
    box.ariaInvalid = false;
    if (k > n || !box.value.trim()) return level;
    text = box.value.trim();
    try {
      level = meanOf(text);
    } catch (fault) {
      box.ariaInvalid = true;
      faults.push(`K=${k}: “${text}” ${fault.message}.`);
    }
    return level;
  });
  byId("harm-fault").textContent = faults.join(" ");
  return faults.length ? null : means;
}

// The headline figure, and a sentence. A K that does no harm adds none, however often it comes.
function weighed(course, means) {
  if (!means) return ["?", "Mend the harm that is marked in red."];
  const total = course.k.reduce((sum, count, k) => sum + (means[k] && means[k] * mean(count)), 0);
  if (total < Infinity) return [amount(total), total ? `${amount(total)} in all, on average.` : "No harm."];
  const why = course.ends.never ? "the harm can go on for ever" : "a few very long courses outweigh the rest";
  return ["Infinite", `There is no average: ${why}.`];
}

const { step } = byId("chart").dataset;
const colour = (name) => () => getComputedStyle(form).getPropertyValue(name);
const axis = { stroke: colour("--faint"), ticks: { show: false }, font: "13px system-ui" };
const chart = new uPlot(
  {
    width: 300,
    height: 190,
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: ({ data: [x] }) => [1.5 * x[0] - x[1] / 2, 1.5 * x.at(-1) - x.at(-2) / 2] },
      y: { range: (_, low, high) => [0, 1.05 * high || 1] },
    },
    axes: [
      { ...axis, grid: { show: false }, size: 24, label: `${step}s`, labelSize: 16, labelFont: axis.font, space: 45,
        incrs: [...Array(15).keys()].flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power)) },
      { ...axis, grid: { stroke: colour("--rule"), width: 1 }, size: 60,
        values: (_, ticks) => ticks.map((tick) => `${+(100 * tick).toPrecision(3)}%`) },
    ],
    series: [{}, { fill: colour("--bar"), width: 0, points: { show: false }, paths: uPlot.paths.bars({ size: [0.85] }) }],
  },
  [[1, 2], [0, 0]],
  byId("chart"),
);

function showLength({ bars, first, width, later, ends }) {
  const starts = bars.map((_, x) => first + x * width), drawn = bars.length > 0;
  byId("chart").hidden = byId("bars").closest("details").hidden = !drawn;
  if (drawn) chart.setData([starts.map((start) => start + (width - 1) / 2), bars]);
  let over = 0;
  const span = (start) => (width > 1 ? `${start} to ${start + width - 1}` : `${start}`);
  byId("bars").replaceChildren(...bars.map((chance, x) => row(span(starts[x]), percent(chance), percent((over += chance)))));
  byId("beyond").textContent = [
    !drawn && "There is nothing to chart.",
    width > 1 && `Each bar is ${width} ${step}s.`,
    later && `Ends after ${step} ${starts.at(-1) + width - 1}, off the chart: ${percent(later)}.`,
    ends.never && `Never ends: ${ends.never[1]}.`,
  ].filter(Boolean).join(" ");
}

const valueOf = (control) => (control.type === "checkbox" ? (control.checked ? "on" : "") : control.value);
const settings = (among) => new URLSearchParams(among.map((each) => [each.name, valueOf(each)]).filter(([, value]) => value));

function show() {
  for (const name of "nt") byId(`${name}-shown`).textContent = byId(name).value;
  const course = courses[settings(controls.filter((control) => !boxes.includes(control)))];
  const means = boxes.length ? levels(Number(byId("n").value)) : null;
  byId("results").hidden = !course?.k;
  if (!course?.k) {
    const why = course?.refused ?? "A Bang needs more dice: it must leave at least one to roll.";
    return byId("headline").replaceChildren(element("div", why, { className: "fault" }));
  }
  const figure = (value) => (value === null ? "Infinite" : amount(value));
  const lines = [...course.lines], tiles = [["Mean rolls", figure(course.rolls)]];
  tiles.push(...course.harm.slice(0, 2).map(([name, total]) => [`Mean ${name}`, figure(total)]));
  if (boxes.length) {
    const [total, sentence] = weighed(course, means);
    tiles.push(["Mean harm", total]);
    lines.splice(1, 0, ["Mean harm", sentence]);
  }
  const outcome = "dead" in endings ? "dead" : "cured";
  tiles.push([capital(endings[outcome] ?? outcome), course.ends[outcome]?.[1] ?? "0%"]);
  byId("headline").replaceChildren(...tiles.map(([name, value]) => element("div", [element("small", name), " ", element("b", value)])));
  byId("title").textContent = course.title;
  byId("lines").replaceChildren(...lines.flatMap(([name, line]) => [element("dt", name), element("dd", line)]));
  const most = Math.max(...course.k.map(mean));
  const share = (count) => (count === null ? 1 : count && count / most);
  byId("k").replaceChildren(...course.k.map((count, k) => row(`K=${k}`, amount(mean(count)), bar(share(count)))));
  byId("ends").replaceChildren(...Object.entries(course.ends).map(([name, [chance, text]]) => row(capital(endings[name]), text, bar(chance))));
  byId("accuracy").textContent = course.note;
  showLength(course);
}

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1)), unread = [];
  form.reset();
  if (boxes.some((box) => given.has(box.name))) boxes.forEach((box) => (box.value = ""));
  for (const [name, value] of given) {
    const control = controls.find((each) => each.name === name), before = control?.value;
    if (control?.type === "checkbox") control.checked = value === "on";
    else if (control) control.value = value;
    if (control && valueOf(control) === value) continue;
    if (control) control.value = before;
    unread.push(`${name}=${value}`);
  }
  byId("link").textContent = unread.length ? `This page has no ${unread.join(" or ")}, so that part of the link is left out.` : "";
  show();
}

let waiting;
function changed() {
  byId("link").textContent = "";
  show();
  const now = settings(controls);
  if (boxes.length) now.set("k0", boxes[0].value); // so that a link can say that every box is empty
  clearTimeout(waiting); // Safari refuses an address that changes too often
  waiting = setTimeout(() => history.replaceState(null, "", `#${now}`), 200);
}

form.addEventListener("input", changed);
form.addEventListener("submit", (event) => event.preventDefault());
byId("start-over").addEventListener("click", () => (form.reset(), changed()));
addEventListener("hashchange", () => (clearTimeout(waiting), readAddress()));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => chart.redraw());
new ResizeObserver(([{ contentRect: { width } }]) => width && chart.setSize({ width, height: chart.height })).observe(byId("chart"));
readAddress();
