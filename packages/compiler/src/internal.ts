// For cfg's own packages. Nothing here is promised to stay.
export { formatModel } from "./syntax/format/format-model.js";
export { explainModelCodes } from "./explain/codes.js";
export { explainModel, type ExplainedValue, type ModelExplanation, type ModelPlace } from "./explain/explain-model.js";
export { tokenize } from "./syntax/lexer.js";
export type { PartSpans, TracedModule } from "./evaluation/tracing/traced-module.js";
export type { TracedModel } from "./export/model.js";
export { findEnclosingProject } from "./describe/find-modules.js";
export { encodingError } from "./modules/read-source.js";
export { isKeyword } from "./syntax/lexer.js";

// What `cfg port` reads of a module
export { builtinBase, type Entity } from "./binding/schema.js";
export { inspectModule, type ModuleInspection } from "./describe/inspect-module.js";
export { type ModuleMetadata, moduleOfPackage, readModuleMetadata } from "./modules/module-metadata.js";
export { readSource } from "./modules/read-source.js";

// Analysis for editors, which evaluates nothing
export type { Analysis, Edit, FileAnalysis, PluginSource } from "./analysis/analysis.js";
export { ModelAnalyzer, type Reach } from "./analysis/analyzer.js";
export { type Completion, completionsAt } from "./analysis/completion.js";
export { definitionsAt } from "./analysis/definitions.js";
export { describeTarget, type Description } from "./analysis/descriptions.js";
export { fixesFor } from "./analysis/fixes.js";
export { filesUnder } from "./analysis/hidden-uses.js";
export { occurrenceAt, referencesAt } from "./analysis/occurrences.js";
export { placeOfFile } from "./analysis/project.js";
export { rename, renameableAt, RenameRefusal } from "./analysis/rename.js";
export { signatureAt } from "./analysis/signatures.js";
export { type ModelSymbol, symbolsOf } from "./analysis/symbols.js";
