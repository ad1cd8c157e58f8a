import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { expect, it, onTestFinished, vi } from "vitest";
import { fetchBytes } from "./fetch-bytes.js";

async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const text = async (address: string) => Buffer.from(await fetchBytes(address, 1000, undefined)).toString();

it("sends the path and the query as they are written, through redirects and large headers", async () => {
  const host = await serve(({ url = "" }, response) => {
    if (url === "/start")
      response.writeHead(302, { location: "/end?to='http://me@x/'", large: "x".repeat(100_000) }).end();
    else response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(url));
  });
  expect(await text(`http://${host}/a/../é b?q="1"#part`)).toBe('/a/../%C3%A9%20b?q="1"');
  expect(await text(`http://${host}/start`)).toBe("/end?to='http://me@x/'");
});

it("keeps credentials from another server", async () => {
  const echo: RequestListener = ({ headers }, response) => void response.end(headers.authorization ?? "none");
  const other = await serve(echo);
  const host = await serve((request, response) => {
    if (request.url === "/") echo(request, response);
    else response.writeHead(307, { location: request.url === "/near" ? "/" : `http://${other}/` }).end();
  });
  expect(await text(`http://me:p%40@${host}/near`)).toBe(`Basic ${btoa("me:p@")}`);
  expect(await text(`http://me:p%40@${host}/far`)).toBe("none");
});

it("asks a proxy for the whole address, with the proxy's own credentials", async () => {
  const proxy = await serve(({ url, headers }, response) => response.end(`${url!} ${headers["proxy-authorization"]!}`));
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("HTTP_PROXY", `me:p%40@${proxy}`).stubEnv("NO_PROXY", "none.invalid");
  expect(await text("http://files.invalid/a?b")).toBe(`http://files.invalid/a?b Basic ${btoa("me:p@")}`);
});

it("takes a body as large as the limit, and no larger one, however well it is compressed", async () => {
  const host = await serve(({ url = "" }, response) => {
    response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("x".repeat(Number(url.slice(1)))));
  });
  expect(await text(`http://${host}/1000`)).toHaveLength(1000);
  await expect(text(`http://${host}/1001`)).rejects.toThrow("`file-size` of 1000 bytes");
});

it("refuses endless redirects, and a body that breaks off", async () => {
  const host = await serve(({ url }, response) => {
    if (url === "/loop") response.writeHead(301, { location: url }).end();
    else response.writeHead(200, { "content-length": 100 }).write("half", () => response.destroy());
  });
  await expect(text(`http://${host}/loop`)).rejects.toThrow("still redirects");
  await expect(text(`http://${host}/cut`)).rejects.toThrow("cannot fetch");
});

it("makes ten requests for one address, and no more", async () => {
  const host = await serve(({ url = "" }, response) => {
    const left = Number(url.slice(1)) - 1;
    response.writeHead(left > 0 ? 302 : 200, { location: `/${left}` }).end("arrived");
  });
  expect(await text(`http://${host}/10`)).toBe("arrived");
  await expect(text(`http://${host}/11`)).rejects.toThrow("still redirects");
});

it.each([
  [300, { location: "/" }],
  [302, {}],
  [404, { location: "/" }],
])("takes the status %d with the headers %j for a failure", async (status, headers) => {
  const host = await serve((_, response) => response.writeHead(status, headers).end("no manifest"));
  await expect(text(`http://${host}/`)).rejects.toThrow(`the server answered ${status}`);
});
