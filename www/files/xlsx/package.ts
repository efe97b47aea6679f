// An .xlsx file as a zip of XML parts. Parts that are not edited are written back byte for byte.

import { type Document, type Element, parseXML, XML_DECLARATION } from "@borgar/simple-xml";
import { strFromU8, strToU8, type UnzipFileFilter, unzipSync, zipSync } from "fflate";

import { checkUnpackedSize } from "../limits.ts";
import { add, childOf, childrenOf, print } from "./xml.ts";

export const DAMAGED = "The file is damaged or incomplete. Open it in Excel, save it again and retry.";
export const OFFICE_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const TYPES = "[Content_Types].xml";

const startsWith = (bytes: Uint8Array, ...magic: number[]) => magic.every((byte, index) => bytes[index] === byte);
const isZip = (bytes: Uint8Array) => startsWith(bytes, 0x50, 0x4b, 3, 4);
/** The container of both .xls files and encrypted .xlsx files. */
const isCompoundFile = (bytes: Uint8Array) => startsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0);

export const isPackage = (bytes: Uint8Array) => isZip(bytes) || isCompoundFile(bytes);

export interface Relation {
  id: string;
  /** The last word of its type: `worksheet`, `styles`... */
  kind: string;
  path: string;
  element: Element;
}

export class Package {
  readonly #parsed = new Map<string, Document>();

  constructor(readonly parts: Record<string, Uint8Array>) {}

  static unpack(bytes: Uint8Array): Package {
    if (isCompoundFile(bytes)) {
      throw new Error(
        new TextDecoder("utf-16le").decode(bytes).includes("EncryptedPackage")
          ? "It is encrypted with a password. Save a copy without the password, and open that."
          : "It is in the old .xls format. Save it as .xlsx, and open that.",
      );
    }
    const unzip = (filter?: UnzipFileFilter) => {
      try {
        return unzipSync(bytes, { filter });
      } catch {
        throw new Error(DAMAGED);
      }
    };
    // The sizes are added up before anything is unpacked, and no part is given more room than it declares.
    let size = 0;
    unzip((entry) => {
      size += Math.max(entry.size, entry.originalSize);
      return false;
    });
    checkUnpackedSize(size);
    return new Package(unzip());
  }

  /** The workbook's own part. */
  get main(): string {
    const path = this.related("", "officeDocument");
    if (path?.endsWith(".xml") && this.parts[path] && /<(\w+:)?workbook\b/.test(this.text(path))) return path;
    throw new Error("It is not an .xlsx workbook. Save it as .xlsx or .csv, and open that.");
  }

  text(path: string): string {
    const part = this.parts[path];
    if (!part) throw new Error(DAMAGED);
    return strFromU8(part);
  }

  /** A part's root element. Changes to it are saved. */
  xml(path: string, parse: (text: string) => Document = parseXML): Element {
    const document = this.#parsed.get(path) ?? parse(this.text(path));
    this.#parsed.set(path, document);
    if (!document.root) throw new Error(DAMAGED);
    return document.root;
  }

  /** What a part refers to. The package itself is the part "". */
  relations(from: string): Relation[] {
    if (!this.parts[relationsPath(from)]) return [];
    return childrenOf(this.xml(relationsPath(from)), "Relationship").map((element) => ({
      id: element.getAttribute("Id") ?? "",
      kind: element.getAttribute("Type")?.split("/").at(-1) ?? "",
      path: decodeURI(new URL(element.getAttribute("Target") ?? "", `package:/${from}`).pathname.slice(1)),
      element,
    }));
  }

  related(from: string, kind: string): string | undefined {
    return this.relations(from).find((relation) => relation.kind === kind)?.path;
  }

  /** The workbook's list of sheets, with each one's part unless it is a chart sheet or the like. */
  sheets(): { entry: Element; path?: string }[] {
    const parts = this.relations(this.main).filter(({ kind }) => kind === "worksheet");
    return childrenOf(childOf(this.xml(this.main), "sheets"), "sheet").map((entry) => {
      const id = [...entry.attributes].find(({ localName }) => localName === "id")?.value;
      return { entry, path: parts.find((part) => part.id === id)?.path };
    });
  }

  /** Adds a part beside the workbook's, under a name that is free, and relates the workbook to it. */
  add(name: string, relationType: string, contentType: string, xml: string): { id: string; path: string } {
    const folder = this.main.replace(/[^/]*$/, "");
    let free = name;
    for (let number = 2; this.parts[`${folder}${free}.xml`]; number++) free = `${name}${number}`;
    const [path, id] = [`${folder}${free}.xml`, `rId-${free.replace("/", "-")}`];
    this.parts[path] = strToU8(xml);
    const relation = { Id: id, Type: relationType, Target: path.slice(folder.length) };
    add(this.xml(relationsPath(this.main)), "Relationship", relation);
    add(this.xml(TYPES), "Override", { PartName: `/${path}`, ContentType: contentType });
    return { id, path };
  }

  /** Removes a part's relations of these kinds, and the parts that they lead to. */
  remove(from: string, ...kinds: string[]): void {
    for (const { path, element } of this.relations(from).filter(({ kind }) => kinds.includes(kind))) {
      this.remove(path, ...this.relations(path).map(({ kind }) => kind));
      element.parentNode?.removeChild(element);
      const type = this.typeOf(path);
      if (type) this.xml(TYPES).removeChild(type);
      for (const gone of [path, relationsPath(path)]) {
        delete this.parts[gone];
        this.#parsed.delete(gone);
      }
    }
  }

  /** The element that gives a part its content type. */
  typeOf(path: string): Element | undefined {
    return childrenOf(this.xml(TYPES), "Override").find((type) => type.getAttribute("PartName") === `/${path}`);
  }

  pack(level: 0 | 6): Uint8Array<ArrayBuffer> {
    const edited = [...this.#parsed.keys()].map((path) => [
      path,
      strToU8(`${XML_DECLARATION}\n${print(this.xml(path))}`),
    ]);
    return zipSync({ ...this.parts, ...Object.fromEntries(edited) }, { level }) as Uint8Array<ArrayBuffer>;
  }
}

function relationsPath(part: string): string {
  return part.replace(/[^/]*$/, "_rels/$&.rels");
}
