// The package's calls. The engine's other exports serve only the add-in and the playground.
export { complete, editRules, findConstraints, learnRules, simplifyRules } from "../pkg/smart_format.js";
