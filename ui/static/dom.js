// Text goes in through textContent only, so nothing a visitor typed can become markup.
export function add(parent, tag, properties = {}, attributes = {}) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

// Writing the same text again would still lay the page out anew, and repeat it to a screen reader.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Only for markup that the server has built from numbers and its own words.
export function setMarkup(element, markup) {
  if (element.markup !== markup) element.innerHTML = element.markup = markup;
}
