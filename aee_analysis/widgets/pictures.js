// The browser's half of pictures.Pictures.

function render({ model, el }) {
  el.classList.add("aee-pictures");

  function show() {
    const texts = model.get("texts");
    while (el.children.length > texts.length) el.lastChild.remove();
    while (el.children.length < texts.length) el.append(new Image());
    el.style.setProperty("--columns", texts.length > 4 ? 3 : Math.min(texts.length, 2));
    texts.forEach((alt, place) => {
      const image = Object.assign(el.children[place], { alt, src: model.get("value") });
      image.style.objectPosition = `0 ${(100 * place) / Math.max(texts.length - 1, 1)}%`;
    });
  }
  show();
  model.on("change", show);
}

export default { render };
