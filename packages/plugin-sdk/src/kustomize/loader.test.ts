import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { memoryFileSystem } from "../host/file-system.js";
import { createLoader, isHttpUrl, isWithin, withoutCredentials } from "./loader.js";

describe("the load restriction", () => {
  let top: string;

  beforeAll(() => {
    top = mkdtempSync(join(tmpdir(), "loader é "));
    mkdirSync(join(top, "app/deep"), { recursive: true });
    mkdirSync(join(top, "app-secrets"));
    for (const name of ["app/deep/own", "app/..own", "app-secrets/key", "app.yaml"]) {
      writeFileSync(join(top, name), name);
    }
    symlinkSync("deep/own", join(top, "app/inward"));
    symlinkSync("../app-secrets/key", join(top, "app/outward"));
    symlinkSync("../app-secrets", join(top, "app/folder"));
    symlinkSync("app", join(top, "link"));
    return () => rmSync(top, { recursive: true });
  });

  it.each([
    ["deep/own", "app/deep/own"],
    ["../app/deep/own", "app/deep/own"],
    ["..own", "app/..own"],
    ["inward", "app/deep/own"],
  ])("lets app/ read %s, also when it is reached through a link", (path, text) => {
    expect(createLoader({ root: join(top, "app") }).read(path)).toBe(text);
    expect(createLoader({ root: join(top, "link") }).read(path)).toBe(text);
  });

  it.each([
    ["../app-secrets/key", "lies outside"],
    ["../app.yaml", "lies outside"],
    ["outward", "is a link to a file outside"],
    ["folder/key", "is a link to a file outside"],
  ])("keeps app/ from %s, unless it is lifted", async (path, message) => {
    const root = join(top, "app");
    expect(() => createLoader({ root }).read(path)).toThrow(message);
    await expect(createLoader({ root }).load(path)).rejects.toThrow(message);
    expect(createLoader({ root, restricted: false }).read(path)).toMatch(/^app/);
  });

  it("names the file and the folder as seen from that folder", () => {
    expect(() => createLoader({ root: join(top, "app") }).read(join(top, "app.yaml"))).toThrow(
      /^\.\.\/app\.yaml lies outside the kustomization's folder, \.$/,
    );
  });

  it("counts a folder as within itself", () => {
    expect(["/app", "/app/a", "/app-secrets", "/"].filter((path) => isWithin(path, "/app"))).toEqual([
      "/app",
      "/app/a",
    ]);
  });

  it("lets the top folder read anything", () => {
    expect(createLoader({ root: "/", fileSystem: memoryFileSystem({ "/a/b": "text" }) }).read("a/b")).toBe("text");
  });
});

it.each([
  ["absent", "absent does not exist"],
  ["folder", "folder is a folder, not a file"],
  ["folder/latin", "folder/latin is not UTF-8 text"],
])("does not read %s", (path, message) => {
  const fileSystem = { ...memoryFileSystem({ "/folder/latin": "" }), readFile: () => Uint8Array.of(0xe9) };
  expect(() => createLoader({ root: "/", fileSystem }).read(path)).toThrow(message);
});

it("names the cause when the system refuses a file", () => {
  const readFile = () => {
    throw Object.assign(new Error("refused"), { code: "EACCES" });
  };
  const loader = createLoader({ root: "/", fileSystem: { ...memoryFileSystem({ "/locked": "" }), readFile } });
  expect(() => loader.read("locked")).toThrow("cannot read locked: permission denied");
});

it("takes only what starts with http:// or https:// for a URL", () => {
  const paths = ["http://a", "HTTPS://a", "ftp://a", "http.yaml", "saved/https://a"];
  expect(paths.filter(isHttpUrl)).toEqual(["http://a", "HTTPS://a"]);
});

it("loads a URL, within the limit on a file's size", async () => {
  const server = createServer((_, response) => response.end("12345")).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/five`;
  expect(await createLoader().load(url)).toEqual(Buffer.from("12345"));
  await expect(createLoader({ maxFileSize: 4 }).load(url)).rejects.toThrow("`file-size` of 4 bytes");
});

it("reads a file as large as the limit, and no larger one", () => {
  const fileSystem = memoryFileSystem({ "/four": "1234", "/five": "12345" });
  const loader = createLoader({ root: "/", fileSystem, maxFileSize: 4 });
  expect(loader.read("four")).toBe("1234");
  expect(() => loader.read("five")).toThrow("`file-size` of 4 bytes");
});

it.each([
  ["https://me:hunter2@git.example/a", "https://git.example/a"],
  ["HTTP://token@git.example/a", "HTTP://git.example/a"],
  ["https://git.example/a?token=hunter2&ref=v1", "https://git.example/a?token=(masked)&ref=v1"],
  ["https://git.example/a@v1", "https://git.example/a@v1"],
  ["https://git.example or me@mail.example", "https://git.example or me@mail.example"],
])("writes %s without credentials", (text, shown) => {
  expect(withoutCredentials(text)).toBe(shown);
});
