// The browser's half of entry.Entry.

function render({ model, el }) {
  el.innerHTML =
    '<label class="widget-inline-hbox widget-text" style="width:auto;display:flex">' +
    '<span class="widget-label" style="width:96px"></span><input type="text"></label>';
  const input = el.querySelector("input");
  const show = () => {
    el.querySelector("span").textContent = model.get("label");
    input.disabled = model.get("disabled");
  };
  show();
  model.on("change", show);
  input.addEventListener("keydown", ({ key, repeat }) => {
    if (key !== "Enter" || repeat || !input.value.trim()) return;
    model.send({ text: input.value });
    input.value = "";
  });
  model.on("msg:custom", ({ refused }) => (input.value ||= refused));
}

export default { render };
