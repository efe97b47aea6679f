// Excel works out a rule's formula as an array formula. In a rule, Univer's IF instead picks one cell of a range,
// so AVERAGE(IF(...)) would colour other rows than it does in Excel.

import { type BaseFunction, functionLogical } from "@univerjs/preset-sheets-core";

type FunctionClass = new (name: string) => BaseFunction;

const If = functionLogical.find(([, name]) => name === "IF")?.[0] as FunctionClass;

export class ArrayIf extends If {
  _isCurrentArrayFormula() {
    return true;
  }
}
