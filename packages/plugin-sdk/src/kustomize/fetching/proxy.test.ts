import { expect, it } from "vitest";
import { proxyFor } from "./proxy.js";

it.each([
  ["https://a.example", "", true],
  ["http://a.example", "", false],
  ["https://localhost", "", false],
  ["https://127.1.2.3", "", false],
  ["https://[::1]", "", false],
  ["https://a.example", "*", false],
  ["https://b.a.example", "x, A.example", false],
  ["https://ba.example", "a.example", true],
  ["https://a.example", ".a.example", true],
  ["https://b.a.example", "*.a.example", false],
  ["https://a.example", "a.example:8443", true],
  ["https://a.example", "a.example:443", false],
  ["https://b.a.example.", "x,", true],
  ["https://192.0.2.7", "192.0.2.7", false],
  ["https://192.0.2.7", "192.0.2.8", true],
  ["https://192.0.2.7", "192.0.2.0/33", true],
  ["https://192.0.2.7", "192.0.2.0/24x", true],
  ["https://192.0.2.7", "::/0", true],
  ["https://a.example", "a.example/8", true],
  ["https://[2001:db8::1]", "2001:db8::2", true],
  ["https://[2001:db8::1]", "[2001:db8::1]", false],
  ["https://[2001:db8::1]", "2001:db8::/64", false],
  ["https://192.0.2.7", "192.0.2.0/24", false],
  ["https://[2001:db8::1]", "[2001:db8:0::1]:443", false],
])("chooses the proxy for %s with NO_PROXY=%s", (address, exceptions, isProxied) => {
  const proxy = proxyFor(new URL(address), { https_proxy: "proxy.example:3128", NO_PROXY: exceptions });
  expect(proxy?.href).toBe(isProxied ? "http://proxy.example:3128/" : undefined);
});

it("takes an HTTP or HTTPS proxy, and refuses any other without showing its password", () => {
  const choose = (setting: string) => proxyFor(new URL("http://a.example"), { HTTP_PROXY: setting })?.href;
  expect(choose("https://proxy.example")).toBe("https://proxy.example/");
  for (const setting of ["socks5://me:hunter2@proxy.example", "http://me:hunter2@"]) {
    expect(() => choose(setting)).toThrow(/^HTTP_PROXY is no HTTP or HTTPS address$/);
  }
});
