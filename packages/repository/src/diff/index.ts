export { createDiffJob } from "./diff-job.js";
export type { RootDifference } from "./difference.js";
export { diffAsMarkdown } from "./markdown.js";
export { withDiffPlan } from "./plan.js";
export { diffAsText } from "./text.js";
