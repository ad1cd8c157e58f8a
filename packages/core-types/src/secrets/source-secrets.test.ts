import { describe, expect, it } from "vitest";
import type { SourceFile } from "../diagnostics/source.js";
import { Secrets } from "./secrets.js";
import { lineHoldsSecret, markMalformed, markSecretPatch, shareSecretMarks } from "./source-secrets.js";

// In each text, «…» is what must be hidden. All else must stay readable.
const unmarked = (text: string) => text.replace(/[«»]/g, "");
const starred = (text: string) => text.replace(/«([^»]*)»/g, (_, hidden: string) => hidden.replace(/[^\r\n]/g, "*"));
const fileOf = (text: string, path = "a.yaml"): SourceFile => ({ path, text: unmarked(text) });

/** The file's text, as a masked diagnostic holds it. */
function shown(source: SourceFile) {
  const spans = [{ source, start: 0, end: 0 }];
  return new Secrets().mask([{ severity: "error", code: "some-code", message: "", spans }])[0]!.spans[0]!.source.text;
}

function expectHidden(text: string) {
  expect(shown(fileOf(text))).toBe(starred(text));
}

describe("in YAML", () => {
  it.each([
    "valuesInline:\n  db: {adminPassword: «pw», user: me}\n  api_key: «&key 'pw'»\npassword: outside",
    "valuesInline:\n  env:\n  - name: GIT_TOKEN\n    value: «pw»\n  - name: LEVEL\n    value: info",
    "valuesInline:\n  privateKey: |\n    «pw»\n  credentials: [«pw»]",
    "valuesInline:\n  existingSecret: db\n  tlsSecret: web\n  usePassword: true\n  token: ''",
  ])("a chart's secrets are known by their keys: %j", expectHidden);

  it.each([
    "kind: Secret\ndata:\n  a: «pw»\n  b: «'p''w'»\n  c: «\"p\\\"w\"»\ntype: Opaque",
    "data:\n  a: «pw»\nkind: Secret",
    "kind: 'Secret'\r\ndata:\r\n  a: «pw»\r\n  b : «p w»  \r\n",
    "kind: Secret\ndata: {a: «pw», b: «p:w»}\ntype: Opaque",
    "kind: Secret\ndata: &both {a: «pw»}\ntype: Opaque",
    '{"data":{"a":«"p,w}"»},"kind":"Secret","type":"Opaque"}',
    "kind: Secret\nstringData:\n  config: |-\n    «user»: «me»\n    - «pw»\n  b: >2\n    «pw»\ntype: Opaque",
    "kind: Secret\ndata:\n  a: «p: w»",
    "kind: Secret\ndata:\n  a: «p» «#w»\n  b: «p#w» # cfg-ignore: some-code\n  c: «p» «#w »#cfg-ignore: a\ntype: a # note",
    "kind: Secret\ndata:\n  «a=pw»: «pw»\n  «p w»: «pw»",
    "kind: ConfigMap\ndata:\n  a: b\n---\nkind: Secret\ndata:\n  a: «pw»\n---\nkind: ConfigMap\ndata:\n  a: b",
    "kind: List\nitems:\n- kind: Secret\n  data: {a: «pw»}\n- kind: ConfigMap\n  data: {a: b}",
    "kind: List\nitems: [{kind: Secret, metadata: {name: a}, dta: {a: «pw»}}, {kind: Pod, data: {a: b}}]",
    "kind: SecretList\nitems:\n- data: {a: «pw»}\nother:\n- data: {a: b}",
    "kind: Anything\nspec:\n  stringData: {a: «pw»}\n  data: {a: b}",
    'spec: «"{stringData: {a: pw}}"»\nnote: about stringData',
    "a: «'kind: Secret, data: pw'»\nb: 'kind: Secret'\nc: 'kind: SecretStore, data: b'",
  ])("a Secret's values are hidden: %j", expectHidden);

  it.each([
    "kind: Secret\nmetadata:\n  name: a\n  labels: {a b: c d}\n  annotations:\n    a: b=c\nimmutable: true",
    "kind: Secret\nmetadata:\n  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: «'{a: pw}'»",
    "kind: Secret\nmetadata:\n  name: a\n    «pw»\n  namespace: «a=pw»\n  a: «pw»",
  ])("a Secret's metadata is readable, but for what may be a value: %j", expectHidden);

  it.each([
    "kind: Secret\ndta:\n  a: «pw»",
    "kind: Secret\ndata:\na: «pw»",
    "kind: secret\ndata: {a: «pw»}",
    "«kind Secret»\ndata: {a: «pw»}",
    "kind: Secrt\napiVersion: v1\ndata: {a: «pw»}",
    "metadata: {name: a}\ndata: {a: «pw»}",
    "apiVersion: v1\nkind:\ndata: {a: «pw»}",
  ])("a misspelt or misplaced key uncovers nothing: %j", expectHidden);

  it.each([
    "secretGenerator:\n- name: a\n  literals:\n  - «a=pw»\n  behavior: merge\nnamePrefix: p-",
    "secret_generator: [{name: a, literals: [«a=pw», «'b=p,w'»], options: {labels: {a: b}}}]\nnamePrefix: p-",
    "secretGenerator:\n- files: [a.txt, «a=pw»]\n  envs: [a.env]\n  env: a.env\n  profiles: [«pw»]",
    "secretGenerator:\n- name: a\nresources:\n- «a=pw»\n- a.yaml",
    "kind: SecretGenerator\nliterals: [«a=pw»]\nother: «pw»",
    "literals: [«a=pw»]",
    "secretGenerator: []\nconfigMapGenerator:\n- literals: [a=b]\nargs: [a=b]\nlabelSelector: a=b\nargsFile: «a=pw»",
    "«A=pw»\n# note\n«export B.c-d=pw»",
    "«export A=pw»",
  ])("a generator's literals and env files are hidden: %j", expectHidden);

  it.each([
    "patches:\n- target: {kind: Secret}\n  patch: |\n    - {op: add, path: /data/a, value: «pw»}\n- patch: |\n    - {value: b}",
    "target: {kind: Pod|Secret}\njsonOp: «'[{value: pw}]'»",
    "target: {kind: Secret}\npatch:\n- {path: /metadata/name, value: a}\n- {path: /type, value: a}\n- {path: /data/type, value: «pw»}",
    "target: {kind: Secret}\npatch:\n- {path: /metadata/annotations/a~1last-applied-configuration, value: «pw»}",
    "replacements:\n- sourceValue: «pw»\n  targets:\n  - select: {kind: Secret}\n- sourceValue: b\n  targets:\n  - select: {kind: Pod}",
    "replacements:\n- targets:\n  - select: {kind: Secret}\n    sourceValue: «pw»",
    "replacements:\n- targets:\n  - select: {kind: Secret}\nsourceValue: «pw»",
  ])("what a patch or a replacement writes to a Secret is hidden: %j", expectHidden);

  it.each([
    "apiVersion: v1\nkind: ConfigMap\ndata: {a: b}",
    "data: {a: b}",
    "apiVersion: v1\nspec:\n  data: {a: b}",
    "kind: ConfigMapGenerator\nliterals: [a=b]\nnested: {literals: [a=b]}",
    "generators:\n- kind: ConfigMapGenerator\n  literals: [a=b]",
    "kind: SecretStore\ndata: {a: b}",
    "kind: ExternalSecret\ndata: {a: b}",
    "kind: Gateway\nrefs:\n- kind: Secret\n  group: core",
    "kind: List\nitems:\n- data: {a: b}\n  literals: []",
    "target: {kind: SecretStore}\npatch: |\n  data: {a: b}",
    "source: {kind: Secret}\npatch: a\nsourceValue: b",
    "kind: Pod\ndata: []\nenv: [a=b]",
  ])("nothing is hidden in %j", expectHidden);

  it.each([
    ["data:\n  a: «pw»\ntype: a\n---\nb: «pw»", undefined],
    [
      "- {op: add, path: /a, value: b}\n- {op: add, path: /a, value: «pw»}\n- {value: b}",
      "{op: add, path: /a, value: pw",
    ],
    ["- {path: /a, value: b}\n- {path: /b, value: «pw»}", "/b"],
    ["- patch: «'[pw]'»\n  other: b", "'[pw]'"],
    ["a: b\n---\nc: «pw»\n---\ne: f", "c:"],
  ])("a patch that was applied to a Secret is hidden: %j", (text, place) => {
    const source = fileOf(text);
    expect(shown(source)).toBe(source.text);
    markSecretPatch(source, place === undefined ? undefined : source.text.indexOf(place));
    expect(shown(source)).toBe(starred(text));
  });

  it("a copy of a file with other line ends has its marks", () => {
    const original = fileOf("a: pw\r\nb: pw");
    const copy = shareSecretMarks(original, fileOf("a: pw\nb: pw"));
    markSecretPatch(original);
    expect([shown(original), shown(copy)]).toEqual(["a: **\r\nb: **", "a: **\nb: **"]);
  });

  it.each([
    "kind: Secret\n«data: {a: pw}}?\ntype: pw\n»---\nkind: ConfigMap\ndata: {a: b}",
    "kind: Secret\ndata: {a: «pw»}\ntype: a\n---\nkind: ConfigMap\ndata: {a: b?",
    "kind: Pod\n---\nb: [kind: Secret?\n«value: pw»",
    "«literals: [a=pw]]?\nname: pw»",
    "kind: Secret\nmetadata: {name: a?",
  ])("a document with a Secret that does not parse is hidden from its first value on: %j", (text) => {
    const source = fileOf(text.replace("?", ""));
    markMalformed(source, unmarked(text).indexOf("?"));
    expect(shown(source)).toBe(starred(text.replace("?", "")));
  });
});

it.each([
  's = k8s::Manifest(apiVersion="v1", kind="Secret", name="a",\n  body={"data": {"a": «"pw"», \'b\' : «\'pw\'»}})\nb = "b"',
  'a = "a"\ns = k8s::Secret (namespace = "a", data=[«"p\\"w"», «"""p\nw"""»]) # "note"\nb = "b"',
  "s = {'kind': 'SecretGenerator', 'literals': [«'a=pw'»]}",
  's = {"stringData": {«"p w"»: «")"»,\n  "a": «"pw"»}}',
  's = k8s::Secret(a=«"p"w»)))\nb = "b"',
  's = k8s::Secret(a=«"pw»',
  's = k8s::Secret(hostname=«"pw"», name=f(«"pw"»),\n  a=«"pw"»',
  's = k8s::Manifest(kind="SecretStore", body={"a": "b"})',
])("in a model, the strings of a statement that makes a Secret are hidden: %j", (text) => {
  expect(shown(fileOf(text, "main.cf"))).toBe(starred(text));
});

it("tells the lines that hold a secret from those around them", () => {
  const lines = ["kind: Secret", "data:", "  a: pw", "  b:", "  c: |", "   pw", "", "  d: pw", "type: a", "pw"];
  const source = fileOf(lines.join("\n"));
  const starts = lines.map((_, index) => lines.slice(0, index).join("\n").length + Math.min(index, 1));
  expect(starts.flatMap((start, index) => (lineHoldsSecret(source, start) ? index + 1 : []))).toEqual([3, 6, 8, 10]);
});
