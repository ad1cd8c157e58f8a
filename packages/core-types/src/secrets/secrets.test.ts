import { describe, expect, it } from "vitest";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { formatDiagnostic } from "../diagnostics/format.js";
import { maskAddresses, Secrets, secretsOf, withSecrets } from "./secrets.js";

// In each text, «…» is what must be masked. All else must stay readable.
const unmarked = (text: string) => text.replace(/[«»]/g, "");
const masked = (text: string) => text.replace(/«[^»]*»/g, "(masked)");

function secretsWith(...values: string[]) {
  const secrets = new Secrets();
  for (const value of values) secrets.add(value);
  return secrets;
}

describe("in a message", () => {
  it.each([
    ["hunter2", "«hunter2» is not `«hunter2»`, hunter, hunter22 or éhunter2: «hunter2»"],
    ["password", "a«password»s and passwore"],
    ["PASS", "«PASS»"],
    ["1a2", "1a2"],
    ["admin", "admin"],
    ["Admin", "Admin"],
    ["1.2.3", "1.2.3"],
    ["12a3", "«12a3»"],
    [" admin   ", "admin"],
    ["********", "********"],
    ["*hunter*", "«*hunter*»"],
    [" hunter2\n", `«hunter2» or «${btoa(" hunter2\n")}»`],
    ['p"a\\ss\n', 'as JSON, "«p\\"a\\\\ss»"'],
    ['p"a\\ss\n', 'as it is, «p"a\\ss»'],
    ["first line\n  12345678\nend", "«first line», «12345678», end"],
    ["a long password", "«a long pa»… or «a l»... but not a long path"],
  ])("the value %j is masked so: %s", (value, text) => {
    expect(secretsWith(value).maskText(unmarked(text))).toBe(masked(text));
    expect(secretsWith(value).occurIn(unmarked(text))).toBe(text.includes("«"));
  });

  it.each([
    ["admin", `"«admin»", '«admin»', user=«admin» and {user: «admin»}; the password is «admin».`],
    ["admin", 'as JSON, "{\\"user\\":\\"«admin»\\"}"'],
    ["admin", 'the admin, "admin page", `admin`, ports[name=admin], user=admins, error: admin is away'],
    ["4711", "wrong pin «4711» on line 4711"],
    ["true", 'tls: true, "true"'],
  ])("the plain value %j is masked only where it is given as a value: %s", (value, text) => {
    expect(secretsWith(value).maskText(unmarked(text))).toBe(masked(text));
  });

  it("values that start alike, overlap or touch are all masked", () => {
    const secrets = secretsWith("hunter2-long", "hunter3-long", "long-tail", "er2-lo");
    expect(secrets.maskText("hunter2-long-tail, hunter3-longhunter2-long")).toBe("(masked), (masked)");
    expect(secretsWith("one-two2-three", "two2").maskText("one-two2-three!")).toBe("(masked)!");
  });

  it.each([
    "error:\napiVersion: v1\nkind: Secret\ndata:\n  a: «pw»\n  b: |\n    «+w»\ntype: Opaque\n\nnext: line",
    "  - data:\n      a: «pw»\n    kind: Secret",
    'cannot use {"stringData": {«"a":"pw"»}} here',
    'cannot use "{\\"stringData\\":{«\\"a\\":\\"pw\\"»}}"',
    "cannot use stringData:map[«a:pw]»\nhere",
    "kind: ConfigMap\ndata:\n  a: b",
  ])("a Secret that a program echoes is masked: %j", (text) => {
    expect(new Secrets().maskText(unmarked(text))).toBe(masked(text));
  });

  it.each([
    "https://«token»@git.example/a",
    "/work/http:/«token»@git.example/a",
    "postgres://«me:p/w@d»@db/shop",
    "redis://«:pw»@db",
    "«me:pw»@git.my-host.example:org/repo",
    "list [«me:pw»@git.example/a]",
    "https://a.example?private_token=«pw»&ref=v1&X-Amz-Signature=«pw»#part",
    "https://a.example?apikey=«pw»&api-key=«pw»&key=«pw»: not found",
    "https://a.example?monkey=b&keys=c",
    "ssh://git@git.example:22/a and git@git.example:org/repo",
    "registry://a.example:5000/app@sha256:0",
    "image: org/app:v1@a.example/b",
    "postgres://me:$(PASSWORD)@db, postgres://me:${PASSWORD}@db, https://a.example?token={{token}}",
    "postgres://«me:pw$(A)»@db, postgres://«me:$(A)pw»@db",
  ])("credentials in an address are masked: %s", (text) => {
    expect(maskAddresses(unmarked(text))).toBe(masked(text));
    expect(new Secrets().maskText(unmarked(text))).toBe(masked(text));
    expect(new Secrets().occurIn(unmarked(text))).toBe(text.includes("«"));
  });
});

describe("the secrets of a run", () => {
  it("grow while it goes on", () => {
    const [secrets, values] = [new Secrets(), ["second-value"]];
    const shown = () => secrets.maskText("first-value second-value third-value");
    expect(shown()).toBe("first-value second-value third-value");

    secrets.add("first-value");
    expect(shown()).toBe("(masked) second-value third-value");
    secrets.addSource({ values: () => values });
    expect(shown()).toBe("(masked) (masked) third-value");
    values.push("third-value");
    secrets.invalidate();
    expect(shown()).toBe("(masked) (masked) (masked)");
  });

  it("leave out a value once it is part of a public name", () => {
    const secrets = secretsWith("postgres", "hunter2");
    expect(secrets.maskText("postgres hunter2")).toBe("(masked) (masked)");
    secrets.addSource({ values: () => [], publicNames: () => ["web", "postgres-login"] });
    expect(secrets.maskText("postgres hunter2")).toBe("postgres (masked)");
  });

  it("take over those of a run within it", () => {
    const [outer, inner] = [new Secrets(), new Secrets()];
    inner.addSource({ values: () => ["postgres", "hunter2"], publicNames: () => ["postgres"] });
    outer.include(inner);
    expect(outer.maskText("postgres hunter2")).toBe("postgres (masked)");
  });

  it("stay with its result, but not with a copy of that", () => {
    const result = withSecrets({ yaml: "" }, secretsWith("hunter2"));
    expect([result, { ...result }].map((each) => secretsOf(each).occurIn("hunter2"))).toEqual([true, false]);
  });
});

describe("a diagnostic", () => {
  function errorAt(text: string, word: string, message: string, path = "a.yaml"): Diagnostic {
    const start = text.indexOf(word);
    const spans = [{ source: { path, text }, start, end: start + word.length }];
    return { severity: "error", code: "some-code", message, spans };
  }

  it("is masked in every part", () => {
    const everywhere = (word: string, text: string): Diagnostic => ({
      severity: "error",
      code: "some-code",
      message: word,
      spans: [{ source: { path: "a.yaml", text }, start: 0, end: 1, label: word }],
      notes: [word],
      help: word,
      resource: word,
      field: [word, 0],
    });
    expect(secretsWith("hünter𝒳").mask([everywhere("hünter𝒳", "a: b\r\nc: hünter𝒳")])).toEqual([
      everywhere("(masked)", "a: b\r\nc: ******\u{1F7B6}"),
    ]);
  });

  it("without a secret stays as it is", () => {
    const diagnostic = errorAt("a: b", "b", "wrong");
    expect(secretsWith("hunter2").mask([diagnostic])).toStrictEqual([diagnostic]);
    expect(secretsWith("hunter2").mask([])).toEqual([]);
  });

  it("quotes its line only if that holds no secret", () => {
    const text = "a: hunter2\nb: c";
    const diagnostics = secretsWith("hunter2").mask([errorAt(text, "a", "one"), errorAt(text, "b", "other")]);
    const [first, second] = diagnostics.map((each) => formatDiagnostic(each));
    expect(first).toBe("error[some-code]: one\n --> a.yaml:1:1\n");
    expect(second).toContain("2 | b: c");
  });

  it("that was never masked does not quote a Secret's line either", () => {
    expect(formatDiagnostic(errorAt("stringData: {a: pw}", "pw", "wrong"))).not.toContain("pw");
  });

  it("names its file without credentials", () => {
    const [diagnostic] = new Secrets().mask([errorAt("a: b", "b", "wrong", "https://token@a.example/b")]);
    expect(diagnostic!.spans[0]!.source.path).toBe("https://(masked)@a.example/b");
  });

  const SECRET = "kind: Secret\nstringData:\n  a: above\n  b: 'abc'\n  c: below\n  d: hunter2\n  e: ab\n  f: ****";

  it.each([
    [SECRET, "b:", "above, «abc», below, «hunter2», «abc»"],
    [SECRET, "kind", "above, abc, below, «hunter2»"],
    [SECRET, "e:", "ab"],
    [SECRET, "f:", "****"],
    ["secretGenerator:\n- literals: [login=admin]\n  files: [key=cert.pem]", "login", "login is «admin», in cert.pem"],
    ["kind: Secret\nstringData:\n  a: [one\n  b: two: three", "three", "this line does not parse"],
    ["literals: [hunter2=]", "hunter2", "«hunter2=»"],
    ["url: postgres://me:admin@db", "url", "me and «admin»"],
  ])("masks the values of its file, and on its own line the plain ones too: %#", (text, word, message) => {
    expect(new Secrets().mask([errorAt(text, word, unmarked(message))])[0]!.message).toBe(masked(message));
  });

  it("masks the values of a model's Secret", () => {
    const diagnostic = errorAt(`k8s::Secret(a="""it's""", b='admin')`, "a", "it's admin", "main.cf");
    expect(new Secrets().mask([diagnostic])[0]!.message).toBe("(masked) (masked)");
  });
});
