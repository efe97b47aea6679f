// Answers the batches that Microsoft's office.js sends to its host.

import { serviceObject, workbookObject } from "./objects.ts";
import { type FakeWorkbook, Refusal } from "./workbook.ts";

const MOST_BYTES = 5_000_000;
const DELAY_FOR_CELL_EDIT = 64;
const PATH = { workbook: 1, service: 2, method: 3, property: 4, indexer: 5 };
const ACTION = { instantiate: 1, load: 2, call: 3, set: 4 };

interface Step {
  Id: number;
  Name: string;
  ArgumentInfo?: { Arguments?: unknown[] };
}
interface Batch {
  Actions: (Step & { ActionType: number; ObjectPathId: number; QueryInfo?: { Select?: string[] } })[];
  ObjectPaths: Record<number, Step & { ObjectPathType: number; ParentObjectPathId: number }>;
}
type Node = Record<string, unknown> | null;

const camel = (name: string) => name.replace(/^[A-Z]/, (letter) => letter.toLowerCase());
const pascal = (name: string) => name.replace(/^[a-z]/, (letter) => letter.toUpperCase());

function member(node: NonNullable<Node>, name: string): unknown {
  if (!(camel(name) in node)) throw new Error(`The fake workbook has no ${name}.`);
  return node[camel(name)];
}

function call(node: Node, name: string, step: Step): unknown {
  if (node === null || name === "_KeepReference") return null;
  return (member(node, name) as (...values: unknown[]) => unknown)(...(step.ArgumentInfo?.Arguments ?? []));
}

/** What lets the client reach an object again after the sync. */
function identity(node: NonNullable<Node>) {
  return { ...("id" in node && { Id: node.id }), ...("_ReferenceId" in node && { _ReferenceId: node._ReferenceId }) };
}

function load(node: Node, paths: string[][]): unknown {
  if (node === null) return null;
  if ("items" in node) return { _Items: (node.items as Node[]).map((item) => load(item, paths)) };
  const loaded: Record<string, unknown> = identity(node);
  for (const name of new Set(paths.map(([first = ""]) => first))) {
    const rest = paths.filter((path) => path[0] === name && path.length > 1).map((path) => path.slice(1));
    loaded[pascal(name)] = rest.length > 0 ? load(member(node, name) as Node, rest) : member(node, name);
  }
  return loaded;
}

export function answer(book: FakeWorkbook, request: string, flags: number): string {
  const batch = JSON.parse(request) as Batch;
  // A path is followed once in a batch, since adding a rule is a path.
  const found = new Map<number, Node>();
  const reach = (id: number): Node => {
    if (!found.has(id)) found.set(id, follow(batch.ObjectPaths[id]!) as Node);
    return found.get(id) ?? null;
  };
  const follow = (path: Batch["ObjectPaths"][number]): unknown => {
    if (path.ObjectPathType === PATH.service) return serviceObject(book);
    if (path.ObjectPathType === PATH.workbook) {
      if (book.editing && !(flags & DELAY_FOR_CELL_EDIT)) throw new Refusal("InvalidOperationInCellEditMode");
      return workbookObject(book);
    }
    const parent = reach(path.ParentObjectPathId);
    if (path.ObjectPathType === PATH.property) return parent && member(parent, path.Name);
    return call(parent, path.ObjectPathType === PATH.indexer ? "GetItem" : path.Name, path);
  };
  const perform = (action: Batch["Actions"][number]): unknown => {
    if (action.ActionType > ACTION.set) return null;
    const node = reach(action.ObjectPathId);
    if (action.ActionType === ACTION.instantiate) return node && identity(node);
    if (action.ActionType === ACTION.call) return call(node, action.Name, action);
    if (action.ActionType === ACTION.load) {
      return load(
        node,
        (action.QueryInfo?.Select ?? []).map((path) => path.split("/")),
      );
    }
    if (!node || !(camel(action.Name) in node)) throw new Error(`The fake workbook cannot set ${action.Name}.`);
    node[camel(action.Name)] = action.ArgumentInfo?.Arguments?.[0];
  };

  const limit = (text: string, code: string) => {
    if (Buffer.byteLength(text) <= MOST_BYTES) return text;
    book.oversized++;
    throw new Refusal(code);
  };
  book.roundTrips++;
  book.changed = false;
  try {
    limit(request, "RequestPayloadSizeLimitExceeded");
    const Results = batch.Actions.map((action) => ({ ActionId: action.Id, Value: perform(action) }));
    return limit(JSON.stringify({ Results }), "ResponsePayloadSizeLimitExceeded");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // As in Excel, what came before the refusal stays done.
    return JSON.stringify({ Error: { Code: error.code, Message: error.message } });
  } finally {
    if (book.changed) book.undoSteps++;
  }
}
