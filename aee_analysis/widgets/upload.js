// The browser's half of files.Upload.

function render({ model, el }) {
  const chooser = Object.assign(document.createElement("input"), {
    type: "file",
    accept: model.get("accept"),
    hidden: true,
    async onchange() {
      const [file] = chooser.files;
      if (!file) return;
      const fits = file.size <= model.get("most");
      const content = fits && file.size && (await file.arrayBuffer().catch(() => null));
      model.send({ name: file.name, size: file.size }, undefined, content ? [content] : []);
      chooser.value = ""; // so that the same file can be sent again, once it is mended
    },
  });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-widgets jupyter-button widget-button aee-upload",
    textContent: model.get("label"),
    onclick: () => chooser.click(),
  });
  el.append(button, chooser);
}

export default { render };
