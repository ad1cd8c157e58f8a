import type { Context } from "@cfg/plugin-sdk";
import { expect, it } from "vitest";
import {
  add_to_ip,
  ip_address_from_interface,
  ipindex,
  netmask,
  network_address,
  prefixlen,
  prefixlength_to_netmask,
} from "./addresses.js";

// The answers are those of Python's `ipaddress`.
const context = {} as Context;
const LAST_IPV6 = "ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff";

it.each([
  ["192.0.2.77/26", "192.0.2.77", 26, "255.255.255.192", "192.0.2.64"],
  ["192.0.2.77/255.255.0.0", "192.0.2.77", 16, "255.255.0.0", "192.0.0.0"],
  ["192.0.2.77/0", "192.0.2.77", 0, "0.0.0.0", "0.0.0.0"],
  ["192.0.2.77/32", "192.0.2.77", 32, "255.255.255.255", "192.0.2.77"],
  ["192.0.2.77", "192.0.2.77", 32, "255.255.255.255", "192.0.2.77"],
  ["2001:DB8:ab::1/40", "2001:db8:ab::1", 40, "ffff:ffff:ff00::", "2001:db8::"],
  ["2001:db8::1/128", "2001:db8::1", 128, LAST_IPV6, "2001:db8::1"],
])("takes %s apart", (addr, ...parts) => {
  expect([
    ip_address_from_interface.handler({ ip_interface: addr }, context),
    prefixlen.handler({ addr }, context),
    netmask.handler({ addr }, context),
    network_address.handler({ addr }, context),
  ]).toEqual(parts);
});

it("refuses a text that is no address", () => {
  expect(() => prefixlen.handler({ addr: "web" }, context)).toThrow('"web" is no IP address');
});

it("gives the mask of each IPv4 prefix length, and of no other", () => {
  const maskOf = (length: number) => prefixlength_to_netmask.handler({ prefixlen: length }, context);
  expect([0, 20, 32].map(maskOf)).toEqual(["0.0.0.0", "255.255.240.0", "255.255.255.255"]);
  expect(() => maskOf(-1)).toThrow("0 to 32 bits");
  expect(() => maskOf(33)).toThrow("0 to 32 bits");
});

it.each([
  ["192.0.2.64/30", 0, false, "192.0.2.64"],
  ["192.0.2.64/30", 3, false, "192.0.2.67"],
  ["192.0.2.64/30", -1, true, "192.0.2.67/30"],
  ["192.0.2.64/30", -4, false, "192.0.2.64"],
  ["2001:db8::/32", 2n ** 64n + 1n, true, "2001:db8:0:1::1/32"],
])("finds in %s the address at %s", (addr, position, keep_prefix, address) => {
  expect(ipindex.handler({ addr, position, keep_prefix }, context)).toBe(address);
});

it.each([4, -5])("finds no address at %d in a network of four", (position) => {
  expect(() => ipindex.handler({ addr: "192.0.2.64/30", position, keep_prefix: false }, context)).toThrow(
    "has 4 addresses",
  );
});

it.each([
  ["192.0.2.255", 1, "192.0.3.0"],
  ["0.0.0.1", -1, "0.0.0.0"],
  ["::", 2n ** 128n - 1n, LAST_IPV6],
])("adds to %s the number %s", (addr, n, address) => {
  expect(add_to_ip.handler({ addr, n }, context)).toBe(address);
});

it.each([
  ["255.255.255.255", 1],
  ["0.0.0.0", -1],
  [LAST_IPV6, 1],
])("does not go from %s by %d past the end of the addresses", (addr, n) => {
  expect(() => add_to_ip.handler({ addr, n }, context)).toThrow("is outside the IPv");
});
