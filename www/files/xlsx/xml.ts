// Small edits to a part's XML. New elements take their parent's namespace prefix, since some writers use one.

import { type Document, Element, escapeXML, Node, parseXML, simplePrint, type XMLAttr } from "@borgar/simple-xml";

export function childrenOf(parent: Element | undefined, name: string): Element[] {
  return parent?.children.filter((child) => child.localName === name) ?? [];
}

export function childOf(parent: Element | undefined, name: string): Element | undefined {
  return childrenOf(parent, name)[0];
}

/** Adds a last child. Attributes that are undefined are left out. */
export function add(parent: Element, name: string, attributes?: XMLAttr, text?: string): Element {
  const child = parent.appendChild(new Element(parent.prefix ? `${parent.prefix}:${name}` : name, attributes));
  if (text !== undefined) child.append(text);
  return child;
}

/** Adds a child before any that `order` puts after it. Excel refuses a file whose elements are out of order. */
export function addInOrder(parent: Element, order: string[], name: string, attributes?: XMLAttr): Element {
  const later = order.slice(order.indexOf(name) + 1);
  const next = parent.children.find((child) => later.includes(child.localName));
  const child = add(parent, name, attributes);
  return next ? parent.insertBefore(child, next) : child;
}

/** The child of this name, which is added if there is none. */
export function ensure(parent: Element, order: string[], name: string): Element {
  return childOf(parent, name) ?? addInOrder(parent, order, name);
}

export function remove(...elements: (Element | undefined)[]): void {
  for (const element of elements) element?.parentNode?.removeChild(element);
}

/** Sets attributes, and removes those that are undefined. */
export function set(element: Element, attributes: XMLAttr): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/** Adds a copy of an element that holds no text. */
export function addCopy(parent: Node, original: Element): Element {
  const attributes = Object.fromEntries([...original.attributes].map(({ fullName, value }) => [fullName, value]));
  const copy = parent.appendChild(new Element(original.fullName, attributes));
  for (const child of original.children) addCopy(copy, child);
  return copy;
}

/** Children that are kept as text, which takes a small part of the time and memory that elements do. */
class Folded extends Node {
  constructor(readonly markup: string) {
    super();
  }
}

/** Turns an element's children to text, after which they cannot be edited until it is unfolded. */
export function fold(element: Element): void {
  element.childNodes = [new Folded(element.childNodes.map(print).join(""))];
}

export function unfold(element: Element): Element {
  const [folded] = element.childNodes;
  if (!(folded instanceof Folded)) return element;
  element.childNodes = [];
  element.append(...(parseXML(`<row>${folded.markup}</row>`).root?.children ?? []));
  return element;
}

const ROW = /(<((?:\w+:)?row)\b[^>]*(?<!\/)>)(.*?)(<\/\2>)/gs;

/** Parses a sheet with its rows folded, since most are copied as they are. */
export function parseSheet(text: string): Document {
  // In a comment or a CDATA section, what looks like a tag is none.
  if (text.includes("<!")) return parseXML(text);
  const markups: string[] = [];
  const outline = text.replace(ROW, (_, open, _name, markup, close) => `${open}${markups.push(markup) - 1}${close}`);
  const document = parseXML(outline);
  for (const row of document.getElementsByTagName("row").filter(({ textContent }) => textContent)) {
    row.childNodes = [new Folded(markups[Number(row.textContent)] ?? "")];
  }
  return document;
}

/** The library's own printer copies all that it has printed at each empty element, so it gets only the leaves. */
export function print(node: Node): string {
  if (node instanceof Folded) return node.markup;
  if (!(node instanceof Element) || node.childNodes.length === 0) return simplePrint(node);
  const attributes = [...node.attributes].map(({ fullName, value }) => ` ${fullName}="${escapeXML(value, true)}"`);
  return `<${node.fullName}${attributes.join("")}>${node.childNodes.map(print).join("")}</${node.fullName}>`;
}

/** The format's spelling for characters that XML cannot hold, and for text that looks like that spelling. */
export function escapeText(text: string): string {
  const code = (symbol: string) => `_x${symbol.charCodeAt(0).toString(16).padStart(4, "0").toUpperCase()}_`;
  return text.replace(/_(?=x[\da-f]{4}_)|[^\t\n -\uFFFD]/gi, code);
}
