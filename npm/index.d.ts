export type * from "../pkg/smart_format.js";
export { complete, editRules, findConstraints, learnRules, simplifyRules } from "../pkg/smart_format.js";
