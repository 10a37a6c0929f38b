// Makes elements and words. Text only ever enters the document as text nodes.

const BYTE_UNITS = ["KB", "MB", "GB", "TB", "PB", "EB"];

const byId = id => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

function button(label, onclick) {
  return Object.assign(element("button", "", label), { type: "button", onclick });
}

function section(title, ...content) {
  return element("section", "", element("h2", "", title), ...content);
}

function prose(text) {
  return text.split(/`([^`]+)`/).map((piece, i) => i % 2 ? element("code", "", piece) : piece);
}

function sum(items, value) {
  return items.reduce((total, item) => total + value(item), 0);
}

function counted(number, singular, plural = `${singular}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? singular : plural}`;
}

// As Size.format does: in powers of 1000, and rounded down so that a bound stays one.
function bytesText(bytes) {
  const unit = BYTE_UNITS.findLastIndex((_, i) => bytes >= 1000 ** (i + 1));
  if (unit < 0) return counted(bytes, "byte");
  return `${(Math.floor(bytes / (100 * 1000 ** unit)) / 10).toFixed(1)} ${BYTE_UNITS[unit]}`;
}
