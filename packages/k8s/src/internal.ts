// For cfg's own packages. Nothing here is promised to stay.
export { readValuesFile } from "./read-yaml.js";
export { k8sWithPlainValues, k8sWithValues } from "./values.js";
export { customKindsOf } from "./crds/custom-kinds.js";
export { generateCrdTypes } from "./crds/generate.js";
