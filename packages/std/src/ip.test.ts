import fc from "fast-check";
import { expect, it } from "vitest";
import { formatAddress, hostMask, netmask, parseAddress, parseInterface, parseNetwork } from "./ip.js";

it.each([
  ["2001:0DB8:0:0:1:0:0:1", "2001:db8::1:0:0:1"],
  ["1:0:2:3:4:5:6::", "1:0:2:3:4:5:6:0"],
  ["::ffff:c000:201", "::ffff:192.0.2.1"],
  ["::192.0.2.1", "::c000:201"],
  ["fe80::1%eth0", "fe80::1"],
])("writes %s as %s", (written, normal) => {
  expect(formatAddress(6, parseAddress(written)!.address)).toBe(normal);
});

it.each([
  "1.2.3",
  "1.2.3.4.",
  "1.2.3.04",
  "1.2.3.256",
  "1.2.3.4\n",
  "1.2.3.4%a",
  "1::2::3",
  "[::1]",
  "x::1",
  "::1%",
  "::1.2.3.04",
])("refuses %j", (text) => {
  expect(parseAddress(text)).toBeUndefined();
});

it("reads a prefix as a length, a netmask or a host mask", () => {
  const prefixes = ["8", "255.255.240.0", "0.0.0.63", "0.0.0.0", "33", "255.0.255.0", "", "8/8"];
  expect(prefixes.map((prefix) => parseInterface(`10.0.0.1/${prefix}`)?.prefixLength)).toEqual([
    ...[8, 20, 26, 0],
    ...Array<undefined>(4),
  ]);
});

it.each([
  ["10.0.0.1", 32],
  ["10.0.0.1/32", 32],
  ["::1", 128],
  ["::1/128", 128],
])("reads the interface %s as a single address", (text, prefixLength) => {
  expect(parseInterface(text)?.prefixLength).toBe(prefixLength);
});

it.each([
  [4, 0, "0.0.0.0", "255.255.255.255"],
  [4, 26, "255.255.255.192", "0.0.0.63"],
  [6, 120, "ffff:ffff:ffff:ffff:ffff:ffff:ffff:ff00", "::ff"],
] as const)("gives the masks of an IPv%d prefix of %d bits", (version, prefixLength, ...masks) => {
  expect([netmask, hostMask].map((mask) => formatAddress(version, mask({ version, prefixLength })))).toEqual(masks);
});

it.each(["/8", "web/8", "::1/129", "::1/255.0.0.0", "10.0.0.1/x"])("refuses the interface %j", (text) => {
  expect(parseInterface(text)).toBeUndefined();
});

it("takes no host bits in a network", () => {
  expect(["10.0.0.0/8", "10.0.0.1/8"].map((text) => parseNetwork(text) !== undefined)).toEqual([true, false]);
});

it("reads back every address that it writes", () => {
  const groups = fc.array(fc.constantFrom(0n, 0n, 1n, 0xabcn, 0xffffn), { minLength: 8, maxLength: 8 });
  fc.assert(
    fc.property(groups, fc.constantFrom(4 as const, 6 as const), (parts, version) => {
      const address = parts.slice(0, version === 4 ? 2 : 8).reduce((sum, part) => (sum << 16n) + part);
      expect(parseAddress(formatAddress(version, address))).toMatchObject({ version, address });
    }),
    { seed: 1 },
  );
});
