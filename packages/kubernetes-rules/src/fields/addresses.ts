// IP addresses, ranges and ports.
import { isIPv4, isIPv6 } from "node:net";
import type { IntOrString } from "@cfg/kubernetes-api";
import type { Field } from "./field.js";
import { formatOf, portName, refined } from "./formats.js";
import { show } from "./words.js";

export const PROTOCOLS = ["TCP", "UDP", "SCTP"];

export interface Address {
  readonly family: "IPv4" | "IPv6";
  readonly bits: bigint;
  /** Whether it has leading zeros, or is IPv4 written as IPv6. Older fields take those, with a warning. */
  readonly isAmbiguous: boolean;
}

export interface Range extends Address {
  readonly prefix: number;
}

export function parseAddress(text: string): Address | undefined {
  const plain = text.includes(".") ? text.replace(/(?<=^|[.:])0+(?=\d+(?:\.|$))/g, "") : text;
  if (isIPv4(plain)) return { family: "IPv4", bits: bitsOfIPv4(plain), isAmbiguous: plain !== text };
  if (!isIPv6(plain) || plain.includes("%")) return undefined;

  const bits = bitsOfIPv6(plain);
  const isMapped = bits >> 32n === 0xffffn;
  return isMapped
    ? { family: "IPv4", bits: bits & 0xffffffffn, isAmbiguous: true }
    : { family: "IPv6", bits, isAmbiguous: false };
}

function bitsOfIPv4(text: string): bigint {
  return text.split(".").reduce((bits, part) => (bits << 8n) | BigInt(part), 0n);
}

function bitsOfIPv6(text: string): bigint {
  const [head = [], tail = []] = canonicalIPv6(text)
    .split("::")
    .map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return groups.reduce((bits, group) => (bits << 16n) | BigInt(`0x${group}`), 0n);
}

function canonicalIPv6(text: string): string {
  return new URL(`http://[${text}]`).hostname.slice(1, -1);
}

export function parseRange(text: string): Range | undefined {
  const [, start = "", length] = /^(.*)\/(\d+)$/.exec(text) ?? [];
  const address = parseAddress(start);
  const width = start.includes(":") ? 128 : 32;
  if (address === undefined || Number(length) > width) return undefined;

  const isAmbiguous = address.isAmbiguous || String(Number(length)) !== length;
  return { ...address, isAmbiguous, prefix: Math.max(0, Number(length) - width + widthOf(address)) };
}

function widthOf({ family }: Address): number {
  return family === "IPv4" ? 32 : 128;
}

export function contains(range: Range, address: Address): boolean {
  const hostBits = BigInt(widthOf(range) - range.prefix);
  return range.family === address.family && range.bits >> hostBits === address.bits >> hostBits;
}

function hasHostBits(range: Range): boolean {
  return range.bits % (1n << BigInt(widthOf(range) - range.prefix)) !== 0n;
}

const ipAddress = formatOf(
  (text) => parseAddress(text) !== undefined,
  "is not an IP address",
  "write an address such as `10.9.8.7` or `2001:db8::1`",
);

const ipRange = formatOf(
  (text) => parseRange(text) !== undefined,
  "is not a range of addresses in CIDR notation",
  "write an address and the length of its prefix, such as `10.9.8.0/24`, or `10.9.8.7/32` for one address",
);

const SPECIAL_RANGES = {
  unspecified: ["0.0.0.0/32", "::/128"],
  "a loopback address": ["127.0.0.0/8", "::1/128"],
  "link-local": ["169.254.0.0/16", "224.0.0.0/24", "fe80::/10", "ff02::/16"],
};

/** An address that can be reached from another machine. */
export const reachableAddress = refined(
  ipAddress,
  (text) => {
    const address = parseAddress(text)!;
    const special = Object.entries(SPECIAL_RANGES).find(([, ranges]) =>
      ranges.some((range) => contains(parseRange(range)!, address)),
    );
    return special && `is ${special[0]}`;
  },
  "write an address that other machines can reach, such as `10.9.8.7`",
);

/** Checks an address, and warns of spellings that programs read differently. */
export function checkAddress(field: Field<string>, format = ipAddress): Address | undefined {
  const text = field.matches(format).value;
  const address = text === undefined ? undefined : parseAddress(text)!;
  if (address !== undefined) warnOfSpelling(field, address, text!);
  return address;
}

export function checkRange(field: Field<string>): Range | undefined {
  const text = field.matches(ipRange).value;
  if (text === undefined) return undefined;

  const range = parseRange(text)!;
  warnOfSpelling(field, range, text.slice(0, text.indexOf("/")));
  if (hasHostBits(range)) {
    field.warn("k8s-suspect-value", `is ${show(text)}, which has bits set beyond its prefix`, {
      help: `write the first address of the range, or \`/${widthOf(range)}\` for this address alone`,
    });
  }
  return range;
}

function warnOfSpelling(field: Field<string>, address: Address, text: string): void {
  if (!address.isAmbiguous && (address.family === "IPv4" || canonicalIPv6(text) === text)) return;
  field.warn("k8s-suspect-value", `is ${show(field.value)}, which is not the standard spelling of an address`, {
    help: address.family === "IPv6" ? `write \`${canonicalIPv6(text)}\`` : "write four numbers without leading zeros",
  });
}

export function checkPort(port: Field<number>): Field<number> {
  return port.between(1, 65535);
}

export function checkPortOrName(port: Field<IntOrString>): void {
  if (typeof port.value === "string") port.with(port.value).matches(portName);
  else checkPort(port.with(port.value));
}
