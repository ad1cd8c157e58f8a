export type IpVersion = 4 | 6;

/** An address, and the length of its prefix. */
export interface IpInterface {
  readonly version: IpVersion;
  readonly address: bigint;
  readonly prefixLength: number;
}

const IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;
const ZERO = 0x30;
const MAPPED_IPV4_PREFIX = 0xffffn;

export function bitsOf(version: IpVersion): number {
  return version === 4 ? 32 : 128;
}

/** The bits of an address that a prefix of this length leaves to hosts. */
export function hostMask({ version, prefixLength }: Pick<IpInterface, "version" | "prefixLength">): bigint {
  return (1n << BigInt(bitsOf(version) - prefixLength)) - 1n;
}

export function netmask({ version, prefixLength }: Pick<IpInterface, "version" | "prefixLength">): bigint {
  return hostMask({ version, prefixLength: 0 }) ^ hostMask({ version, prefixLength });
}

function ipv4Number(text: string): number | undefined {
  if (!IPV4.test(text)) return undefined;
  let number = 0;
  let octet = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === ".") {
      number = number * 256 + octet;
      octet = 0;
    } else octet = octet * 10 + text.charCodeAt(at) - ZERO;
  }
  return number * 256 + octet;
}

/** Reads an address without a prefix, as strictly as Python's `ipaddress`. A `%zone` is allowed and dropped. */
export function parseAddress(text: string): IpInterface | undefined {
  const number = ipv4Number(text);
  if (number !== undefined) return { version: 4, address: BigInt(number), prefixLength: 32 };
  const [, written] = /^([\da-f:.]+)(?:%[^%/]+)?$/i.exec(text) ?? [];
  const normal = written === undefined ? undefined : normalIpv6(written);
  if (normal === undefined) return undefined;
  const [head = "", tail = ""] = normal
    .split("::")
    .map((groups) => groups.replace(/(\w+):?/g, (_, group: string) => group.padStart(4, "0")));
  return { version: 6, address: BigInt(`0x${head}${tail.padStart(32 - head.length, "0")}`), prefixLength: 128 };
}

/** Reads an address with an optional `/` and length; for IPv4 also a netmask or a host mask. */
export function parseInterface(text: string): IpInterface | undefined {
  const slash = text.indexOf("/");
  const ip = parseAddress(slash < 0 ? text : text.slice(0, slash));
  if (ip === undefined || slash < 0) return ip;
  const prefix = text.slice(slash + 1);
  const prefixLength = /^\d+$/.test(prefix) ? Number(prefix) : ip.version === 4 ? lengthOfMask(prefix) : undefined;
  return prefixLength !== undefined && prefixLength <= bitsOf(ip.version) ? { ...ip, prefixLength } : undefined;
}

/** Reads an interface that has no host bits. */
export function parseNetwork(text: string): IpInterface | undefined {
  const ip = parseInterface(text);
  return ip && (ip.address & hostMask(ip)) === 0n ? ip : undefined;
}

function lengthOfMask(text: string): number | undefined {
  const bits = ipv4Number(text)?.toString(2).padStart(32, "0");
  if (bits === undefined) return undefined;
  return (/^(1*)0*$/.exec(bits) ?? /^(0*)1*$/.exec(bits))?.[1]?.length;
}

export function formatAddress(version: IpVersion, address: bigint): string {
  if (version === 4) {
    const number = Number(address);
    return `${number >>> 24}.${(number >>> 16) & 255}.${(number >>> 8) & 255}.${number & 255}`;
  }
  if (address >> 32n === MAPPED_IPV4_PREFIX) return `::ffff:${formatAddress(4, BigInt.asUintN(32, address))}`;
  return normalIpv6(address.toString(16).padStart(32, "0").match(/.{4}/g)!.join(":"))!;
}

/** The URL standard reads IPv6 as strictly as Python does, and writes it in the same shortest form. */
function normalIpv6(text: string): string | undefined {
  const url = `http://[${text}]`;
  return URL.canParse(url) ? new URL(url).hostname.slice(1, -1) : undefined;
}
