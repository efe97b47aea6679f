// The built engine with all its exports, ready to call.
import "../../npm/node.js";

export * from "../../pkg/smart_format.js";
