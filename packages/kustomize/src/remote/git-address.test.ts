import { expect, it } from "vitest";
import { parseGitAddress } from "./git-address.js";

it.each([
  ["github.com/acme/shop/base?ref=v1", "https://github.com/acme/shop", "base"],
  ["git@github.com:acme/shop.git/a/b", "git@github.com:acme/shop.git", "a/b"],
  ["ssh://git@github.com/acme/shop", "git@github.com:acme/shop", ""],
  ["git::https://git.test/group/sub/shop//base", "https://git.test/group/sub/shop", "base"],
  ["https://git.test/org/project/_git/shop/base", "https://git.test/org/project/_git/shop", "base"],
  ["ssh://me@git.test:2222/acme/shop/base/", "ssh://me@git.test:2222/acme/shop", "base"],
  ["ssh://github.com/acme/shop", "github.com:acme/shop", ""],
  ["me@git.test:acme/shop/base", "me@git.test:acme/shop", "base"],
  ["me@git.test:group/sub/shop.git/base", "me@git.test:group/sub/shop.git", "base"],
  ["file://github.com/acme/shop", "file://github.com/acme/shop", ""],
  ["file:///srv/shop//base//", "file:///srv/shop", "base"],
  ["me@git.test/acme/shop", "me@git.test/acme/shop", ""],
  ["file:///srv/a/b/shop", "file:///srv/a/b/shop", ""],
  ["file:///srv/shop//base", "file:///srv/shop", "base"],
])("reads %s", (text, url, folder) => {
  expect(parseGitAddress(text)).toMatchObject({ url, folder });
});

it("reads the query", () => {
  const address = (query: string) => parseGitAddress(`https://git.test/a/b?${query}`);
  expect(address("")).toMatchObject({ ref: "", submodules: true, timeoutMs: 27_000 });
  expect(address("version=v1&submodules=false&timeout=1m30s")).toMatchObject({
    ref: "v1",
    submodules: false,
    timeoutMs: 90_000,
  });
  expect(address("version=v1&ref=feature%2Fx&timeout=5")).toMatchObject({ ref: "feature/x", timeoutMs: 5000 });
});

it.each([
  ["ref=v1&x=y;z", ""],
  ["ref=v1;x=y&version=v2", ""],
  ["ref=v1&x=%zz", ""],
  ["ref=v1&x=%2", ""],
  ["ref=v1&x=%ff", "v1"],
  ["ref=a%3Bb", "a;b"],
])("takes from the query %s the ref %j, as kustomize does", (query, ref) => {
  expect(parseGitAddress(`file:///shop?${query}`)?.ref).toBe(ref);
});

it("leaves out submodules only for Go's spellings of false", () => {
  const isOff = (word: string) => !parseGitAddress(`file:///shop?submodules=${word}`)!.submodules;
  expect(["0", "f", "F", "false", "False", "FALSE"].every(isOff)).toBe(true);
  expect(["true", "off", "01", "fALSE"].filter(isOff)).toEqual([]);
});

it.each(["../base", "/srv/shop.git", "git.test/acme/shop", "https://git.test/one", "logo@2x.png", "ssh://shop.git"])(
  "takes %s for a path",
  (text) => {
    expect(parseGitAddress(text)).toBeUndefined();
  },
);
