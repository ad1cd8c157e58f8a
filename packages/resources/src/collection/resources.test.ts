import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compileSelector } from "../selectors/selector.js";
import { Resources } from "./resources.js";

const pod = (name: string, rest: object = {}) => ({ apiVersion: "v1", kind: "Pod", metadata: { name, ...rest } });

describe("Resources", () => {
  it("refuses an id twice, where no namespace is `default`", () => {
    expect(() => new Resources([pod("a"), pod("a", { namespace: "default" })])).toThrow("two resources");
    expect(new Resources([pod("a"), pod("a", { namespace: "other" })]).size).toBe(2);
  });

  it("follows a rename, and finds the resource under a remembered name", () => {
    const resources = new Resources([pod("a,b"), pod("c")]);
    const [first] = resources.named("a,b");
    first!.rememberId();
    first!.set("metadata.name", "c");
    expect(resources.named("a,b")).toEqual([first]);
    expect(resources.named("c")).toHaveLength(2);
    expect(() => resources.checkIds()).toThrow("Pod c");
    resources.remove(first!);
    resources.checkIds();
    expect(resources.named("a,b")).toEqual([]);
  });

  it("lets a loop add and remove", () => {
    const resources = new Resources([pod("a"), pod("b")]);
    for (const resource of resources) {
      resources.add(pod(`${resource.name}2`));
      resources.remove(resource);
    }
    expect(Array.from(resources, String)).toEqual(["Pod a2", "Pod b2"]);
  });

  it("selects through its indexes what a scan would, also after edits", () => {
    const text = fc.string({ unit: fc.constantFrom("a", "b", ".", "-"), minLength: 1, maxLength: 4 });
    const piece = fc.constantFrom(
      "a",
      "b",
      ".",
      "\\.",
      "-",
      "a?",
      "b*",
      ".*",
      "a+",
      "(a|b)",
      "|",
      "[(]",
      "(|a)*",
      "[ab]",
      "a{0,2}",
      "(?i)A",
    );
    const pattern = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""));
    const selector = fc.record(
      {
        name: pattern,
        namespace: pattern,
        labelSelector: fc.constantFrom("l=a", "l!=a", "l=b,l", "l,l==b", "l in (a,ab)", "l notin (a)", "l="),
      },
      { requiredKeys: [] },
    );
    // A small collection is scanned in any case.
    const property = fc.property(
      fc.uniqueArray(text, { minLength: 12, maxLength: 24 }),
      fc.array(fc.tuple(selector, text)),
      (names, steps) => {
        const resources = new Resources(names.map((name) => pod(name, { namespace: name, labels: { l: name } })));
        for (const [each, newName] of steps) {
          const selected = resources.select(each);
          const scanned = Array.from(resources).filter((resource) => compileSelector(each).matchesAsTarget(resource));
          expect(selected.map(String)).toEqual(scanned.map(String));
          selected[0]?.rememberId();
          selected[0]?.merge({ metadata: { labels: { l: newName } } });
          selected[0]?.set("metadata.name", newName);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("Resource", () => {
  it("keeps the build's own annotations out of a plugin's sight and reach", () => {
    const resource = new Resources().add(pod("a"));
    resource.rememberId();
    expect(resource.toJSON()).toEqual(pod("a"));
    expect(resource.get("metadata.annotations")).toBeUndefined();
    resource.set("metadata.annotations", { own: "1" });
    expect(resource.get("metadata")).toEqual({ name: "a", annotations: { own: "1" } });
    resource.delete("metadata.annotations");
    expect(resource.previousIds).toHaveLength(1);
  });

  it("leaves its collection when a merge deletes it", () => {
    const resources = new Resources();
    resources.add(pod("a")).merge({ $patch: "delete" });
    expect(resources.size).toBe(0);
  });

  it("needs a kind and a name", () => {
    expect(() => new Resources([{ kind: "Pod" }])).toThrow("has no `metadata.name`");
  });
});
