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
