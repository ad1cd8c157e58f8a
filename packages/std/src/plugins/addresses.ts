import { exact, optional, plugin } from "@cfg/plugin-sdk";
import * as ip from "../ip.js";
import { refuse } from "../refusals.js";

function parse(text: string): ip.IpInterface {
  return ip.parseInterface(text) ?? refuse(`"${text}" is no IP address`);
}

export const prefixlen = plugin(
  { doc: "The length of the prefix.", params: { addr: "std::ipv_any_interface" }, returns: "int", pure: true },
  ({ addr }) => parse(addr).prefixLength,
);

export const netmask = plugin(
  { doc: "The prefix as a mask.", params: { addr: "std::ipv_any_interface" }, returns: "string", pure: true },
  ({ addr }) => {
    const parsed = parse(addr);
    return ip.formatAddress(parsed.version, ip.netmask(parsed));
  },
);

export const network_address = plugin(
  {
    doc: "The address with its host bits cleared.",
    params: { addr: "std::ipv_any_interface" },
    returns: "string",
    pure: true,
  },
  ({ addr }) => {
    const parsed = parse(addr);
    return ip.formatAddress(parsed.version, parsed.address & ip.netmask(parsed));
  },
);

export const ip_address_from_interface = plugin(
  {
    doc: "The address without its prefix.",
    params: { ip_interface: "std::ipv_any_interface" },
    returns: "string",
    pure: true,
  },
  ({ ip_interface }) => {
    const { version, address } = parse(ip_interface);
    return ip.formatAddress(version, address);
  },
);

export const prefixlength_to_netmask = plugin(
  { doc: "The IPv4 mask of a prefix length.", params: { prefixlen: "int" }, returns: "string", pure: true },
  ({ prefixlen: prefixLength }) => {
    if (prefixLength < 0 || prefixLength > 32) refuse(`an IPv4 prefix is 0 to 32 bits long, not ${prefixLength}`);
    return ip.formatAddress(4, ip.netmask({ version: 4, prefixLength }));
  },
);

export const ipindex = plugin(
  {
    doc: "The address at a position in a network: 0 is its first and -1 its last. `keep_prefix` adds `/` and the length.",
    params: { addr: "std::ipv_any_network", position: exact("int"), keep_prefix: optional("bool", false) },
    returns: "string",
    pure: true,
  },
  ({ addr, position, keep_prefix }) => {
    const network = parse(addr);
    const size = ip.hostMask(network) + 1n;
    const offset = BigInt(position) + (position < 0 ? size : 0n);
    if (offset < 0n || offset >= size) refuse(`${addr} has ${size} addresses, so none at position ${position}`);
    return (
      ip.formatAddress(network.version, network.address + offset) + (keep_prefix ? `/${network.prefixLength}` : "")
    );
  },
);

export const add_to_ip = plugin(
  {
    doc: "The address `n` further on, or back if negative.",
    params: { addr: "std::ipv_any_address", n: exact("int") },
    returns: "string",
    pure: true,
  },
  ({ addr, n }) => {
    const { version, address } = parse(addr);
    const sum = address + BigInt(n);
    if (sum !== BigInt.asUintN(ip.bitsOf(version), sum))
      refuse(`${addr} plus ${n} is outside the IPv${version} addresses`);
    return ip.formatAddress(version, sum);
  },
);
