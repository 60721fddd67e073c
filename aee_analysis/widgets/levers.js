// Shows the chart that Python drew, and reports which of its rows is clicked.
export default {
  render({ model, el }) {
    const draw = () => (el.innerHTML = model.get("html"));
    model.on("change:html", draw);
    draw();
    el.addEventListener("click", (event) => {
      const row = event.target.closest("[data-change]");
      if (row) model.send(row.dataset.change);
    });
  },
};
