// Shows markup that the server built from numbers alone. `st.html` would strip its SVG.
export function create(root) {
  return {
    update(markup) {
      root.innerHTML = markup;
    },
  };
}
