// Streamlit uses iterator helpers, which came with Safari 18.4, Firefox 131 and Chrome 122.
// Its own code and Plotly's check for every other recent built-in before they use it.
(() => {
  const iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

  function* numbered(iterator) {
    let index = 0;
    for (const value of iterator) yield [value, index++];
  }

  const helpers = {
    *map(change) {
      for (const [value, index] of numbered(this)) yield change(value, index);
    },
    *filter(test) {
      for (const [value, index] of numbered(this)) if (test(value, index)) yield value;
    },
    *flatMap(expand) {
      for (const [value, index] of numbered(this)) yield* expand(value, index);
    },
    *take(count) {
      if (count <= 0) return;
      for (const [value, index] of numbered(this)) {
        yield value;
        if (index + 1 >= count) return;
      }
    },
    *drop(count) {
      for (const [value, index] of numbered(this)) if (index >= count) yield value;
    },
    find(test) {
      for (const [value, index] of numbered(this)) if (test(value, index)) return value;
    },
    some(test) {
      for (const [value, index] of numbered(this)) if (test(value, index)) return true;
      return false;
    },
    every(test) {
      for (const [value, index] of numbered(this)) if (!test(value, index)) return false;
      return true;
    },
    forEach(visit) {
      for (const [value, index] of numbered(this)) visit(value, index);
    },
    reduce(...parameters) {
      return [...this].reduce(...parameters);
    },
    toArray() {
      return [...this];
    },
  };

  for (const [name, value] of Object.entries(helpers)) {
    if (!(name in iteratorPrototype)) {
      Object.defineProperty(iteratorPrototype, name, { value, writable: true, configurable: true });
    }
  }
})();

// Browsers keep the clipboard from a page on plain HTTP, such as a classroom's. Copying a
// selection is still allowed there.
if (!navigator.clipboard) {
  const writeText = async (text) => {
    const focused = document.activeElement;
    const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    box.style.cssText = "position: fixed; opacity: 0";
    focused.after(box); // beside it, since a dialog keeps the focus to itself
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    focused.focus();
    if (!copied) throw new Error("The browser did not allow copying.");
  };
  Object.defineProperty(navigator, "clipboard", { value: { writeText } });
}
